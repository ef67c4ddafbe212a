#pragma once

#include <vector>

#include "frontends/sdl/sdl_library.h"
#include "studio/view.h"

namespace cantrip::sdl {

// Draws the console's screen and its insets through a filter. Each filter is a few copies of
// textures, which any of SDL's renderers can make. The textures end with the renderer.
class ScreenPainter {
 public:
  ScreenPainter(const Sdl& sdl, SDL_Renderer* renderer) : sdl_(sdl), renderer_(renderer) {}

  void draw(const studio::View& view, const studio::Viewport& area);

 private:
  SDL_Texture* upload(size_t layer, const Picture& picture);
  SDL_Texture* enlarged(SDL_Texture* picture, studio::Size size);
  void copy(SDL_Texture* texture, SDL_ScaleMode mode, const SDL_Rect* place) const;
  void draw_mask(studio::Filter filter, const SDL_Rect& place);
  void draw_glow(SDL_Texture* picture, const SDL_Rect& place) const;

  const Sdl& sdl_;
  SDL_Renderer* renderer_;
  std::vector<SDL_Texture*> textures_;  // the screen's, then one for each inset
  SDL_Texture* enlarged_ = nullptr;
  studio::Size enlarged_size_;
  SDL_Texture* mask_ = nullptr;
  studio::Filter mask_filter_ = studio::Filter::sharp;
  int mask_size_ = 0;
};

}  // namespace cantrip::sdl
