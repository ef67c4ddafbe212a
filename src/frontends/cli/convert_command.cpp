#include <algorithm>

#include "base/text.h"
#include "frontends/cli/command.h"
#include "machine/sound/recording.h"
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

Status convert(const session::Platform& platform, const Arguments& arguments) {
  const std::string in = arguments.text("IN");
  const std::string out = arguments.text("OUT");
  const Result<std::string> bytes = platform.fs.read(in, cart::max_cart_file_size);
  if (!bytes) return bytes.error();
  Result<cart::CartFile> file = cart::decode_cart_file(in, *bytes);
  if (!file) return file.error();
  for (const Error& warning : file->warnings) platform.terminal.report_warning(warning);
  if (arguments.has("--sfx") || arguments.has("--music") || to_lower(out).ends_with(".wav")) {
    return export_sound(platform, arguments, file->rom);
  }

  const Result<session::Sandbox> sandbox =
      session::open_sandbox(platform.fs, in, arguments.text("--root"));
  if (!sandbox) return sandbox.error();
  session::Backups backups(platform, arguments.text("--data-dir"));
  const bool is_listing = cart::detect_format(in, *bytes) == cart::CartFormat::lua;
  return session::convert_cart(platform, {in, out, is_listing, arguments.has("--minify")},
                               std::move(*file), *sandbox, backups);
}

}  // namespace

Command convert_command() {
  return {
      "convert",
      "Write a cart in another format, with its #include files pasted in, or its sound",
      {
          {"IN", "A .p8, .p8.png, .p8.rom or .lua file"},
          {"OUT", "Its extension chooses the format; .lua takes the code alone"},
          {"--minify", "Drop comments and spacing, and shorten the names of locals"},
          {"--sfx N", "To a .wav file: 32 notes of this sfx", Range{0, 63}},
          {"--music N", "To a .wav file: the song from this pattern, once through", Range{0, 63}},
          backups_option,
          root_option,
      },
      [](const session::Platform& platform, const Arguments& arguments) {
        return conclude(platform, convert(platform, arguments));
      },
      "A .lua file replaces only the code of a cart that is there. A replaced file is kept in\n"
      "backups/ in the data folder."};
}

}  // namespace cantrip::cli
