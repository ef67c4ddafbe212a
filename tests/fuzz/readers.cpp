// The targets that read a file. What is accepted must also survive being written and read again.
#include "base/concat.h"
#include "cart/compression.h"
#include "cart/load.h"
#include "cart/p8_png.h"
#include "cart/p8_text.h"
#include "console/input/input_script.h"
#include "studio/settings/player_settings.h"
#include "targets.h"

namespace cantrip::fuzz {
namespace {

void decompress(std::string_view magic, std::string_view bytes) {
  const Result<std::string> code = cart::decompress_code(concat(magic, bytes));
  constexpr size_t quick_to_compress = 1000;
  if (!code || code->size() > quick_to_compress) return;
  const Result<std::string> again = cart::decompress_code(cart::compress_code(*code));
  require(again && *again == *code, "compressed code reads back");
}

}  // namespace

void p8_target(std::string_view bytes) {
  const auto itself = [bytes](const std::string& path) -> Result<cart::IncludedFile> {
    return cart::IncludedFile{path, std::string(bytes)};
  };
  (void)cart::load_cart("fuzz.p8", bytes, itself);

  Result<cart::CartFile> file = cart::decode_p8("fuzz.p8", bytes);
  if (!file) return;
  const auto check_holds_file = [&file](const Result<std::string>& written) {
    if (!written) return;
    const Result<cart::CartFile> again = cart::decode_p8("fuzz.p8", *written);
    require(again && again->rom == file->rom && again->label == file->label, "a .p8 reads back");
  };
  check_holds_file(cart::encode_p8("fuzz.p8", *file));
  file->rom[bytes.size() * 64 % 0x3100] ^= 1;
  check_holds_file(cart::update_p8("fuzz.p8", bytes, *file));
}

void png_target(std::string_view bytes) { (void)cart::decode_p8_png("fuzz.p8.png", bytes); }

void pxa_target(std::string_view bytes) { decompress(cart::pxa_magic, bytes); }

void old_compression_target(std::string_view bytes) {
  decompress(cart::old_compression_magic, bytes);
}

void input_script_target(std::string_view bytes) {
  const Result<console::InputScript> script = console::parse_input_script("fuzz.input", bytes);
  if (!script) return;
  const Result<console::InputScript> again =
      console::parse_input_script("fuzz.input", console::write_input_script(*script));
  require(again && again->seed == script->seed, "an input script reads back");
  for (const console::InputScript::Change& change : script->changes) {
    require(again->at(change.frame) == change.input, "an input script keeps its input");
  }
}

void settings_target(std::string_view bytes) {
  if (!studio::parse_settings("settings.txt", bytes).mistakes.empty()) return;
  const studio::ParsedSettings changed =
      studio::parse_settings("settings.txt", studio::with_setting(bytes, "volume", "35"));
  require(changed.mistakes.empty() && changed.settings.volume == 35, "a setting can be changed");
}

}  // namespace cantrip::fuzz
