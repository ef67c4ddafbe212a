#include "frontends/sdl/window.h"

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/text.h"
#include "machine/display.h"
#include "session/format_text.h"

namespace cantrip::sdl {
namespace {

std::string file_url(std::string_view path) {
  std::string url = path.starts_with('/') ? "file://" : "file:///";
  for (const char character : path) {
    const auto byte = static_cast<unsigned char>(character);
    const bool plain = std::isalnum(byte) != 0 || character == '/' || character == ':';
    url += plain ? concat(character) : concat('%', to_hex(byte, 2));
  }
  return url;
}

}  // namespace

Window::~Window() {
  if (renderer_ != nullptr) sdl_.DestroyRenderer(renderer_);
  if (window_ != nullptr) sdl_.DestroyWindow(window_);
  sdl_.Quit();
}

Status Window::open(const studio::PlayerSettings& settings) {
  if (Status started = start_video(); !started) return started;

  const auto side = [&](int wanted, int other) {
    return std::max(screen_size, wanted > 0 ? wanted : other > 0 ? other : default_size());
  };
  Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  if (settings.full_screen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
  window_ = sdl_.CreateWindow("cantrip", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                              side(settings.width, settings.height),
                              side(settings.height, settings.width), flags);
  if (window_ == nullptr) return sdl_.failure("cannot open a window");
  if (settings.width == 0 && settings.height == 0) automatic_size_ = default_size();
  if (opens_wide_) widen();
  // SDL starts with it on.
  sdl_.StopTextInput();
  sdl_.SetWindowMinimumSize(window_, screen_size, screen_size);

  if (settings.vsync) renderer_ = sdl_.CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
  if (renderer_ == nullptr) renderer_ = sdl_.CreateRenderer(window_, -1, 0);
  if (renderer_ == nullptr) return sdl_.failure("cannot draw in the window");
  painter_.emplace(sdl_, renderer_);
  return {};
}

Status Window::start_video() {
  sdl_.SetMainReady();
  // Without this hint, SDL switches the desktop's compositor off while even a small window is open.
  sdl_.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  sdl_.SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  // With no display, SDL falls back on a driver that shows nothing.
  const auto invisible = [&] {
    const std::string_view driver = sdl_.GetCurrentVideoDriver();
    return (driver == "offscreen" || driver == "dummy") &&
           sdl_.getenv("SDL_VIDEODRIVER") == nullptr;
  };
  if (sdl_.Init(SDL_INIT_VIDEO) != 0 || invisible()) {
    return Error{.message = "there is no display to open a window on; --headless runs without one"};
  }
  return {};
}

// Returns the largest whole multiple of the screen's size that takes up to two thirds of the
// display.
int Window::default_size() const {
  SDL_Rect display{};
  sdl_.GetDisplayUsableBounds(0, &display);
  return studio::Viewport::fit(display.w * 2 / 3, display.h * 2 / 3, true).size;
}

void Window::show(const studio::View& view) {
  if (!stale_ && view == shown_) return;
  if (view.title != shown_.title) sdl_.SetWindowTitle(window_, view.title.c_str());
  if (view.pointer != shown_.pointer) {
    sdl_.SetRelativeMouseMode(view.pointer == studio::Pointer::locked ? SDL_TRUE : SDL_FALSE);
    sdl_.ShowCursor(view.pointer == studio::Pointer::shown ? SDL_ENABLE : SDL_DISABLE);
  }
  if (view.wants_text != shown_.wants_text) {
    view.wants_text ? sdl_.StartTextInput() : sdl_.StopTextInput();
  }
  if (view.is_playing != shown_.is_playing) {
    view.is_playing ? sdl_.DisableScreenSaver() : sdl_.EnableScreenSaver();
  }
  shown_ = view;
  stale_ = false;

  sdl_.RenderClear(renderer_);
  if (view.panel) draw(*view.panel);
  if (!view.panel || view.panel->screen) painter_->draw(view, viewport());
  sdl_.RenderPresent(renderer_);
}

void Window::draw(const studio::Panel& panel) {
  const auto& [width, height, colors] = panel.canvas;
  if (width != panel_size_.width || height != panel_size_.height) {
    if (panel_texture_ != nullptr) sdl_.DestroyTexture(panel_texture_);
    panel_texture_ = sdl_.CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, width, height);
    panel_size_ = {width, height};
  }
  std::vector<uint32_t> pixels(colors.size());
  machine::to_xrgb8888(colors, pixels, machine::Kernel::plain);
  sdl_.UpdateTexture(panel_texture_, nullptr, pixels.data(), width * int{sizeof pixels[0]});
  const SDL_Rect place{0, 0, width * panel.scale, height * panel.scale};
  sdl_.RenderCopy(renderer_, panel_texture_, nullptr, &place);
}

studio::Size Window::size() const {
  studio::Size size;
  sdl_.GetRendererOutputSize(renderer_, &size.width, &size.height);
  return size;
}

void Window::widen() {
  opens_wide_ = window_ == nullptr;
  if (opens_wide_) return;
  int width = 0;
  int height = 0;
  sdl_.GetWindowSize(window_, &width, &height);
  if (width != std::exchange(automatic_size_, 0) || height != width || full_screen()) return;
  const int index = sdl_.GetWindowDisplayIndex(window_);
  SDL_Rect display{};
  sdl_.GetDisplayUsableBounds(index, &display);
  sdl_.SetWindowSize(window_, std::max(width, std::min(2 * height, display.w * 15 / 16)), height);
  const auto centered = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(index));
  sdl_.SetWindowPosition(window_, centered, centered);
}

studio::Viewport Window::viewport() const {
  if (shown_.panel && shown_.panel->screen) return *shown_.panel->screen;
  const auto [width, height] = size();
  return studio::Viewport::fit(width, height, shown_.whole_pixels);
}

studio::Point Window::pixel_at(int x, int y) const {
  int points = 0;
  sdl_.GetWindowSize(window_, &points, nullptr);
  points = std::max(points, 1);
  const int pixels = size().width;
  return {x * pixels / points, y * pixels / points};
}

studio::Point Window::screen_point(studio::Point pixel) const {
  const studio::Viewport area = viewport();
  return {area.to_screen(pixel.x - area.x), area.to_screen(pixel.y - area.y)};
}

bool Window::full_screen() const {
  return (sdl_.GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Window::set_full_screen(bool on) {
  sdl_.SetWindowFullscreen(window_, on ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0);
  invalidate();
}

std::string Window::clipboard() const {
  char* text = sdl_.GetClipboardText();
  std::string copy = text != nullptr ? text : "";
  sdl_.free(text);
  return copy;
}

Status Window::set_clipboard(const std::string& text) {
  if (sdl_.SetClipboardText(text.c_str()) != 0) return sdl_.failure("cannot set the clipboard");
  return {};
}

Status Window::show_folder(const std::string& path) {
  if (sdl_.OpenURL(file_url(path).c_str()) != 0) {
    return sdl_.failure(session::format_text("cannot show {}", path));
  }
  return {};
}

}  // namespace cantrip::sdl
