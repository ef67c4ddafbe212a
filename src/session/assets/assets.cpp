#include "session/assets/assets.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "cart/png.h"
#include "cart/rom_layout.h"
#include "session/assets/map_file.h"
#include "session/assets/tiled.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

constexpr int upper_map_rows = cart::rom_layout::map.size / map_width;

Picture sheet_of(const cart::Rom& rom) {
  Picture sheet;
  for (size_t i = 0; i < sheet.size(); ++i) sheet[i] = rom[i / 2] >> i % 2 * 4 & 15;
  return sheet;
}

void put_sheet(const Picture& sheet, cart::Rom& rom) {
  for (size_t i = 0; i < sheet.size(); i += 2) {
    rom[i / 2] = static_cast<uint8_t>(sheet[i] | sheet[i + 1] << 4);
  }
}

int map_address(int x, int y) {
  const int row = y < upper_map_rows
                      ? cart::rom_layout::map.address + y * map_width
                      : cart::rom_layout::lower_map.address + (y - upper_map_rows) * map_width;
  return row + x;
}

Status check_room(const std::string& path, const char* what, cart::ImageSize size, Placement at,
                  cart::ImageSize whole) {
  const cart::ImageSize room{std::max<int64_t>(whole.width - at.x, 0),
                             std::max<int64_t>(whole.height - at.y, 0)};
  if (size.width <= room.width && size.height <= room.height) return {};
  return Error{{path},
               format_text("the {} is {}x{}, and there is room for {}x{}{}", what, size.width,
                           size.height, room.width, room.height,
                           at.x != 0 || at.y != 0 ? format_text(" at {},{}", at.x, at.y) : "")};
}

// Returns whether the image is made of squares of one colour, `scale` pixels on a side.
bool is_enlarged_by(const cart::Image& image, int scale) {
  if (image.width % scale != 0 || image.height % scale != 0) return false;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const cart::Rgba pixel = image.at(x, y);
      const cart::Rgba corner = image.at(x - x % scale, y - y % scale);
      if (pixel != corner && (pixel.a != 0 || corner.a != 0)) return false;
    }
  }
  return true;
}

// Returns the factor by which to reduce the image. `wanted` has the meaning of Placement::scale.
Result<int> find_scale(const std::string& path, const cart::Image& image, int wanted) {
  if (wanted > 0) {
    if (is_enlarged_by(image, wanted)) return wanted;
    return Error{{path},
                 format_text("the picture is {}x{}, and is not made of {}x{} squares of one colour",
                             image.width, image.height, wanted, wanted)};
  }
  const int least = (std::max(image.width, image.height) + screen_size - 1) / screen_size;
  for (int scale = least; scale <= std::min(image.width, image.height); ++scale) {
    if (is_enlarged_by(image, scale)) return scale;
  }
  return Error{
      {path},
      format_text(
          "the picture is {}x{}, and there is room for {}x{}; a larger one must be enlarged by a "
          "whole number, with no smoothing",
          image.width, image.height, screen_size, screen_size)};
}

// Transparent pixels become colour 0, which is the transparent one unless a cart says otherwise.
Result<ImportNotes> paint(FileSystem& fs, const std::string& path, int colors, Placement at,
                          Picture& picture) {
  const Result<std::string> bytes = fs.read(path, cart::max_cart_file_size);
  if (!bytes) return bytes.error();
  const Result<cart::Image> image = cart::decode_png(path, *bytes);
  if (!image) return image.error();
  const Result<int> scale = find_scale(path, *image, at.scale);
  if (!scale) return scale.error();
  const int width = image->width / *scale;
  const int height = image->height / *scale;
  const Status fits = check_room(path, *scale > 1 ? "reduced picture" : "picture", {width, height},
                                 at, {screen_size, screen_size});
  if (!fits) return fits.error();

  int inexact = 0;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const cart::Rgba pixel = image->at(x * *scale, y * *scale);
      const uint8_t color = pixel.a < 128 ? 0 : cart::nearest_color(pixel, colors);
      inexact += pixel.a != 0 && pixel != cart::Rgba::opaque(palette[color]) ? 1 : 0;
      picture[(at.y + y) * screen_size + at.x + x] = color;
    }
  }
  return ImportNotes{format_text("{}x{} pixels{}; {} {} not exact in the palette", width, height,
                                 *scale > 1 ? format_text(", enlarged {} times", *scale) : "",
                                 inexact, inexact == 1 ? "was" : "were")};
}

// A map that is 64 rows high but empty below row 31 is not meant to wipe the sprites there.
Result<ImportNotes> import_map(const Platform& platform, const std::string& path, Placement at,
                               cart::Rom& rom) {
  const Result<std::string> bytes = platform.fs.read(path, max_map_file_size);
  if (!bytes) return bytes.error();
  Result<MapFile> map = decode_map_file(platform.fs, path, *bytes);
  if (!map) return map.error();
  const Status fits =
      check_room(path, "map", {map->width, map->height}, at, {map_width, map_height});
  if (!fits) return fits.error();
  for (const Error& warning : map->warnings) platform.terminal.report_warning(warning);
  ImportNotes notes = std::move(map->notes);
  notes.insert(notes.begin(), format_text("{}x{} cells", map->width, map->height));

  const int upper_rows = std::clamp(upper_map_rows - at.y, 0, map->height);
  const auto lower = map->cells.begin() + std::ptrdiff_t{map->width} * upper_rows;
  const bool uses_lower =
      std::any_of(lower, map->cells.end(), [](uint8_t cell) { return cell != 0; });
  bool collides = false;
  for (int y = 0; y < map->height; ++y) {
    for (int x = 0; x < map->width; ++x) {
      uint8_t& old = rom[map_address(at.x + x, at.y + y)];
      const uint8_t cell = map->cells[y * map->width + x];
      collides |= y >= upper_rows && old != 0 && old != cell;
      if (y < upper_rows || uses_lower) old = cell;
    }
  }
  if (collides) {
    notes.emplace_back(
        uses_lower
            ? "rows 32-63 share their memory with sprites 128-255, which have changed too"
            : "rows 32-63 are empty, so sprites 128-255, which share their memory, are kept");
  }
  return notes;
}

std::string map_as_csv(const cart::Rom& rom) {
  std::string csv;
  for (int y = 0; y < map_height; ++y) {
    for (int x = 0; x < map_width; ++x) {
      csv += concat(rom[map_address(x, y)], x + 1 < map_width ? ',' : '\n');
    }
  }
  return csv;
}

std::string map_as_tmx(FileSystem& fs, const cart::Rom& rom, const std::string& path,
                       const std::string& sheet_path) {
  MapFile map{map_width, map_height};
  for (int y = 0; y < map_height; ++y) {
    for (int x = 0; x < map_width; ++x) map.cells.push_back(rom[map_address(x, y)]);
  }
  if (sheet_path.empty() || fs.is_stream(sheet_path)) return encode_tmx(map, "", sheet_of(rom));
  const std::string folder = fs.real_path(folder_of(path));
  return encode_tmx(map, relative_path(fs.real_path(sheet_path), folder), sheet_of(rom));
}

}  // namespace

Result<ImportNotes> import_asset(const Platform& platform, Asset asset, const std::string& path,
                                 cart::CartFile& cart, Placement placement) {
  if (asset == Asset::map) return import_map(platform, path, placement, cart.rom);
  const bool sprites = asset == Asset::sprites;
  Picture picture = sprites ? sheet_of(cart.rom) : cart.label.value_or(Picture{});
  Result<ImportNotes> notes =
      paint(platform.fs, path, sprites ? 16 : int{palette.size()}, placement, picture);
  if (notes && sprites) put_sheet(picture, cart.rom);
  if (notes && !sprites) cart.label = picture;
  return notes;
}

Status export_asset(FileSystem& fs, Asset asset, const cart::CartFile& cart,
                    const std::string& path, const std::string& sheet_path) {
  const std::string name = to_lower(path);
  if (asset == Asset::map) {
    if (name.ends_with(".tmx")) return fs.replace(path, map_as_tmx(fs, cart.rom, path, sheet_path));
    for (const char* other : {".png", ".tmj", ".json"}) {
      if (name.ends_with(other)) {
        return Error{{path}, "the map is written as CSV or for Tiled; name a .csv or .tmx file"};
      }
    }
    return fs.replace(path, map_as_csv(cart.rom));
  }
  const std::optional<Picture> picture = asset == Asset::sprites ? sheet_of(cart.rom) : cart.label;
  if (!picture) return Error{{path}, "not written: the cart has no label"};
  return fs.replace(path, cart::encode_png(cart::Image::from_picture(*picture)));
}

}  // namespace cantrip::session
