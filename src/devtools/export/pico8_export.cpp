#include "devtools/export/pico8_export.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "devtools/export/export.h"
#include "devtools/export/prompt_line.h"
#include "machine/sound/recording.h"
#include "session/assets/assets.h"
#include "session/cart_files.h"
#include "session/conversion.h"
#include "session/format_text.h"
#include "session/outputs.h"
#include "session/wav.h"

namespace cantrip::devtools {
namespace {

#if defined(_WIN32)
constexpr std::string_view platform_folder = "windows";
#elif defined(__APPLE__)
constexpr std::string_view platform_folder = "macos";
#else
constexpr std::string_view platform_folder = "linux";
#endif

// These flags take a value. They are for icons, extra files and page templates.
constexpr std::string_view export_flags_with_values = "iscep";

class Pico8Export {
 public:
  Pico8Export(const session::Platform& platform, const WorkingCart& cart, const std::string& line,
              const ExportPlaces& places)
      : platform_(platform), cart_(cart), line_(line, export_flags_with_values), places_(places) {}

  Status run() {
    if (line_.files.empty()) return Error{{}, "export needs the name of a file"};
    Status status = write(line_.files.front());
    if (!status) return status;
    for (const auto& [letter, value] : line_.flags) {
      platform_.terminal.report(session::format_text(
          "cantrip: note: the flag -{} of PICO-8's export is ignored", letter));
    }
    return {};
  }

 private:
  bool take_flag(char letter) { return line_.flags.erase(letter) > 0; }

  Status write(const std::string& name) {
    const auto ends_with = [lower = to_lower(name)](const char* end) {
      return lower.ends_with(end);
    };
    const std::string stem = name.substr(0, name.rfind('.'));
    if (ends_with(".html")) return write_game(take_flag('f') ? stem + "_html/index.html" : name);
    if (ends_with(".bin")) {
      return write_game(concat(name, '/', platform_folder, '/', cart::last_part(stem)));
    }
    if (line_.files.size() > 1) return Error{{name}, "only a .html or a .bin bundles other carts"};
    if (ends_with(".map.png") || ends_with(".lua.png")) {
      return Error{{name}, "cantrip makes no picture of a map or of code"};
    }
    if (take_flag('t')) return Error{{name}, "cantrip makes no tiny ROM, which -t asks for"};
    if (ends_with(".p8") || ends_with(".p8.png") || ends_with(".p8.rom")) return write_cart(name);
    if (ends_with(".png")) {
      const bool is_label = take_flag('l') || ends_with(".label.png");
      return write_picture(is_label ? session::Asset::label : session::Asset::sprites, name);
    }
    if (ends_with(".wav")) return write_sounds(name);
    return Error{{name}, "the name must end in .p8, .p8.png, .p8.rom, .png, .wav, .html or .bin"};
  }

  // Returns the path for an output that is not a cart, and refuses one that would replace a cart.
  Result<std::string> prepare(const std::string& name) const {
    Result<std::string> path = places_.output(name);
    if (!path) return path;
    const Status status = session::prepare_outputs(
        platform_, {{*path, session::Output::Content::binary}}, {cart_.path});
    return status ? path : status.error();
  }

  Status write_cart(const std::string& name) const {
    const Result<std::string> path = places_.output(name);
    if (!path) return path.error();
    const Result<session::Sandbox> sandbox =
        session::open_sandbox(platform_.fs, cart_.path, places_.root);
    if (!sandbox) return sandbox.error();
    const bool is_listing =
        !cart_.is_changed && cart::format_from_name(cart_.path) == cart::CartFormat::lua;
    return session::convert_cart(platform_, {cart_.path, *path, is_listing}, cart_.file, *sandbox,
                                 places_.backups);
  }

  Status write_picture(session::Asset asset, const std::string& name) const {
    const Result<std::string> path = prepare(name);
    return path ? session::export_asset(platform_.fs, asset, cart_.file, *path) : path.error();
  }

  // Writes every sfx if the name has "%d" in it, and otherwise the song from pattern 0.
  Status write_sounds(const std::string& name) const {
    machine::Ram ram;
    std::copy(cart_.file.rom.begin(), cart_.file.rom.end(), ram.bytes.begin());
    const size_t mark = to_lower(name).find("%d");
    if (mark == std::string::npos) {
      const Result<std::vector<int16_t>> song = machine::record_song(ram, 0);
      return song ? write_sound(name, *song) : Error{{cart_.path}, song.error().message};
    }
    constexpr int sfx_count = 64;
    for (int number = 0; number < sfx_count; ++number) {
      const std::string numbered = concat(name.substr(0, mark), number, name.substr(mark + 2));
      if (Status status = write_sound(numbered, machine::record_sfx(ram, number)); !status) {
        return status;
      }
    }
    return {};
  }

  Status write_sound(const std::string& name, std::span<const int16_t> samples) const {
    const Result<std::string> path = prepare(name);
    if (!path) return path.error();
    return platform_.fs.replace(
        *path, session::wav_header(samples.size()) + session::wav_samples(samples));
  }

  Status write_game(const std::string& name) const {
    ExportOptions options{.carts = {cart_.path}, .root = places_.root};
    for (const std::string& other : std::span(line_.files).subspan(1)) {
      const Result<std::string> path = places_.input(other);
      if (!path) return path.error();
      options.carts.push_back(*path);
    }
    if (cart_.is_changed) {
      const Result<std::string> bytes =
          cart::encode_cart_file(cart_.path, cart_.file, cart::CartFormat::p8);
      if (!bytes) return bytes.error();
      options.first_cart_bytes = *bytes;
    }
    const Result<std::string> path = places_.output(name);
    if (!path) return path.error();
    options.output = *path;
    return export_game(platform_, options);
  }

  const session::Platform& platform_;
  const WorkingCart& cart_;
  PromptLine line_;
  const ExportPlaces& places_;
};

}  // namespace

Status export_as_pico8(const session::Platform& platform, const WorkingCart& cart,
                       const std::string& line, const ExportPlaces& places) {
  return Pico8Export(platform, cart, line, places).run();
}

}  // namespace cantrip::devtools
