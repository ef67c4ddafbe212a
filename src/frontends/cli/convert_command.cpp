#include <algorithm>

#include "base/text.h"
#include "cart/container.h"
#include "devtools/writing/verify.h"
#include "frontends/cli/command.h"
#include "machine/sound/recording.h"
#include "session/cart_container.h"
#include "session/cart_files.h"
#include "session/conversion.h"
#include "session/outputs.h"
#include "session/wav.h"

namespace cantrip::cli {
namespace {

Status export_sound(const session::Platform& platform, const Arguments& arguments,
                    const cart::Rom& rom) {
  const std::string out = arguments.text("OUT");
  if (!to_lower(out).ends_with(".wav")) {
    return Error{{out}, "--sfx and --music write a .wav file"};
  }
  if (arguments.has("--sfx") == arguments.has("--music")) {
    return Error{{out}, "a .wav file needs either --sfx N or --music N"};
  }
  machine::Ram ram;
  std::copy(rom.begin(), rom.end(), ram.bytes.begin());
  const Result<std::vector<int16_t>> samples =
      arguments.has("--sfx") ? machine::record_sfx(ram, arguments.number_or("--sfx", 0))
                             : machine::record_song(ram, arguments.number_or("--music", 0));
  if (!samples) return Error{{arguments.text("IN")}, samples.error().message};
  if (Status status = session::prepare_outputs(platform, {{out}}); !status) return status;
  return platform.fs.replace(
      out, session::wav_samples(*samples).insert(0, session::wav_header(samples->size())));
}

Result<session::Conversion> conversion_for(const session::Platform& platform,
                                           const Arguments& arguments) {
  session::Conversion conversion{arguments.text("IN"), arguments.text("OUT")};
  if (arguments.has("--minify")) conversion.minify = session::Minify::safely;
  if (arguments.has("--minify-all")) conversion.minify = session::Minify::all;
  if (!arguments.has("--verify")) {
    if (!arguments.has("--frames") && !arguments.has("--seed")) return conversion;
    return Error{{conversion.in}, "--frames and --seed need --verify"};
  }
  if (conversion.minify == session::Minify::no) {
    return Error{{conversion.in}, "--verify needs --minify or --minify-all"};
  }
  devtools::VerifyOptions options{.root = arguments.text("--root")};
  options.seed = static_cast<uint32_t>(arguments.number("--seed").value_or(options.seed));
  options.frames = arguments.number("--frames").value_or(options.frames);
  conversion.verify = [&platform, options](const cart::Cart& original, const cart::Cart& minified) {
    return devtools::verify_minified(platform, original, minified, options);
  };
  return conversion;
}

Status convert(const session::Platform& platform, const Arguments& arguments) {
  const std::string in = arguments.text("IN");
  const std::string out = arguments.text("OUT");
  Result<session::Conversion> conversion = conversion_for(platform, arguments);
  if (!conversion) return conversion.error();
  // The input may be a pipe, which can be read only once.
  const bool is_container = session::container_file(platform.fs, in).has_value();
  const Result<std::string> bytes =
      is_container ? std::string() : platform.fs.read(in, cart::max_cart_file_size);
  if (!bytes) return bytes.error();
  Result<cart::CartFile> file =
      is_container ? session::read_cart_file(platform.fs, in) : cart::decode_cart_file(in, *bytes);
  if (!file) return file.error();
  for (const Error& warning : file->warnings) platform.terminal.report_warning(warning);
  if (arguments.has("--sfx") || arguments.has("--music") || to_lower(out).ends_with(".wav")) {
    return export_sound(platform, arguments, file->rom);
  }

  const Result<session::Sandbox> sandbox =
      session::open_sandbox(platform.fs, in, arguments.text("--root"));
  if (!sandbox) return sandbox.error();
  session::Backups backups(platform, arguments.text("--data-dir"));
  if (cart::is_container_name(in) && is_container) {
    return session::convert_container(platform, *conversion, *sandbox, backups);
  }
  conversion->is_listing = cart::detect_format(in, *bytes) == cart::CartFormat::lua;
  return session::convert_cart(platform, *conversion, std::move(*file), *sandbox, backups);
}

}  // namespace

Command convert_command() {
  return {
      "convert",
      "Write a cart in another format, with its #include files pasted in, or its sound",
      {
          {"IN", "A .p8, .p8.png, .p8.rom or .lua file, a web export or a zip"},
          {"OUT", "Its extension chooses the format; .lua takes the code alone"},
          {"--minify", "Save tokens and bytes, without changing what the cart does"},
          {"--minify-all", "The same, and shorten the names of globals and fields too"},
          {"--verify", "Play the cart and the minified one on the same input, and compare them"},
          {"--frames N", "Frames for --verify to play. Default: 1800", Range{1, 1'000'000'000}},
          {"--seed N", "Chooses the input for --verify. Default: 1", Range{0, UINT32_MAX}},
          {"--sfx N", "To a .wav file: 32 notes of this sfx", Range{0, 63}},
          {"--music N", "To a .wav file: the song from this pattern, once through", Range{0, 63}},
          backups_option,
          root_option,
      },
      [](const session::Platform& platform, const Arguments& arguments) {
        return conclude(platform, convert(platform, arguments));
      },
      "A .lua file replaces only the code of a cart that is there. A replaced file is kept in\n"
      "backups/ in the data folder. The other carts of a web export or a zip are written beside "
      "OUT;\n"
      "game.zip/NAME.p8 takes one alone."};
}

}  // namespace cantrip::cli
