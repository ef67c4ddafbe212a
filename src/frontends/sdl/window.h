#pragma once

#include <optional>

#include "frontends/sdl/screen_painter.h"
#include "frontends/sdl/sdl_library.h"
#include "studio/desktop.h"
#include "studio/settings/player_settings.h"
#include "studio/view.h"

namespace cantrip::sdl {

// SDL's window. It starts SDL and ends it, so it must outlive the speaker and the controllers.
class Window final : public studio::Desktop {
 public:
  explicit Window(const Sdl& sdl) : sdl_(sdl) {}
  ~Window() override;
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  Status open(const studio::PlayerSettings& settings);

  // Does nothing if the window already shows `view`.
  void show(const studio::View& view);
  // Makes the next show() draw, because the window has been uncovered or resized.
  void invalidate() { stale_ = true; }

  // On a dense display the window's points, in which events are given, are larger than its pixels.
  studio::Point pixel_at(int x, int y) const;
  // Returns the screen pixel at a pixel of the window, which may lie outside the screen.
  studio::Point screen_point(studio::Point pixel) const;

  studio::Size size() const override;
  void widen() override;
  bool full_screen() const override;
  void set_full_screen(bool on) override;
  std::string clipboard() const override;
  Status set_clipboard(const std::string& text) override;
  Status show_folder(const std::string& path) override;

 private:
  Status start_video();
  int default_size() const;
  studio::Viewport viewport() const;
  void draw(const studio::Panel& panel);

  const Sdl& sdl_;
  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  std::optional<ScreenPainter> painter_;
  SDL_Texture* panel_texture_ = nullptr;
  studio::Size panel_size_;
  int automatic_size_ = 0;   // of the window as it opened, unless the user chose that
  bool opens_wide_ = false;  // because widen() came before open()
  studio::View shown_;
  bool stale_ = true;
};

}  // namespace cantrip::sdl
