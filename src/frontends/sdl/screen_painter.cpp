#include "frontends/sdl/screen_painter.h"

#include <algorithm>
#include <array>

#include "machine/display.h"

namespace cantrip::sdl {

// At a size that is no whole multiple, the picture is enlarged to the multiple below and then
// blended the rest of the way, so that only the edges of its pixels blur. A tube blurs more along
// its lines.
void ScreenPainter::draw(const studio::View& view, const studio::Viewport& area) {
  const SDL_Rect screen{area.x, area.y, area.size, area.size};
  const int whole = std::max(area.size / screen_size, 1) * screen_size;
  const bool is_tube = view.filter == studio::Filter::crt && whole > screen_size;
  SDL_Texture* picture = upload(0, view.picture);
  if (is_tube || whole != area.size) {
    const int width = is_tube ? 2 * screen_size : whole;
    copy(enlarged(picture, {width, whole}), SDL_ScaleModeLinear, &screen);
  } else {
    copy(picture, SDL_ScaleModeNearest, &screen);
  }
  draw_mask(view.filter, screen);
  if (is_tube) draw_glow(picture, screen);

  sdl_.RenderSetClipRect(renderer_, &screen);
  size_t layer = 0;
  for (const studio::Inset& inset : view.insets) {
    const int size = area.to_window(inset.size);
    const SDL_Rect place{area.x + area.to_window(inset.x), area.y + area.to_window(inset.y), size,
                         size};
    // A small inset would lose rows, or have them of uneven height, if it were not blended.
    copy(upload(++layer, *inset.picture),
         size % screen_size == 0 ? SDL_ScaleModeNearest : SDL_ScaleModeLinear, &place);
  }
  sdl_.RenderSetClipRect(renderer_, nullptr);
}

SDL_Texture* ScreenPainter::upload(size_t layer, const Picture& picture) {
  if (layer == textures_.size()) {
    textures_.push_back(sdl_.CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888,
                                           SDL_TEXTUREACCESS_STREAMING, screen_size, screen_size));
  }
  std::array<uint32_t, std::tuple_size_v<Picture>> pixels;
  machine::to_xrgb8888(picture, pixels);
  sdl_.UpdateTexture(textures_[layer], nullptr, pixels.data(), screen_size * sizeof pixels[0]);
  return textures_[layer];
}

SDL_Texture* ScreenPainter::enlarged(SDL_Texture* picture, studio::Size size) {
  if (size.width != enlarged_size_.width || size.height != enlarged_size_.height) {
    if (enlarged_ != nullptr) sdl_.DestroyTexture(enlarged_);
    enlarged_ = sdl_.CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                   size.width, size.height);
    enlarged_size_ = size;
  }
  sdl_.SetRenderTarget(renderer_, enlarged_);
  copy(picture, SDL_ScaleModeNearest, nullptr);
  sdl_.SetRenderTarget(renderer_, nullptr);
  return enlarged_;
}

void ScreenPainter::copy(SDL_Texture* texture, SDL_ScaleMode mode, const SDL_Rect* place) const {
  sdl_.SetTextureScaleMode(texture, mode);
  sdl_.RenderCopy(renderer_, texture, nullptr, place);
}

void ScreenPainter::draw_mask(studio::Filter filter, const SDL_Rect& place) {
  if (filter == studio::Filter::sharp) return;
  if (filter != mask_filter_ || place.w != mask_size_) {
    const std::vector<uint32_t> pixels = studio::filter_mask(filter, place.w);
    if (pixels.empty()) return;
    if (mask_ != nullptr) sdl_.DestroyTexture(mask_);
    mask_ = sdl_.CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STATIC, place.w,
                               place.h);
    sdl_.UpdateTexture(mask_, nullptr, pixels.data(), place.w * int{sizeof pixels[0]});
    sdl_.SetTextureBlendMode(mask_, SDL_BLENDMODE_MOD);
    mask_filter_ = filter;
    mask_size_ = place.w;
  }
  copy(mask_, SDL_ScaleModeNearest, &place);
}

// A faint, blurred copy is added, which also gives back the light that the mask has taken.
void ScreenPainter::draw_glow(SDL_Texture* picture, const SDL_Rect& place) const {
  constexpr Uint8 glow = 52;
  constexpr Uint8 full = 255;
  sdl_.SetTextureBlendMode(picture, SDL_BLENDMODE_ADD);
  sdl_.SetTextureColorMod(picture, glow, glow, glow);
  copy(picture, SDL_ScaleModeLinear, &place);
  sdl_.SetTextureColorMod(picture, full, full, full);
  sdl_.SetTextureBlendMode(picture, SDL_BLENDMODE_NONE);
}

}  // namespace cantrip::sdl
