#include "base/text.h"
#include "devtools/shared/progress_line.h"
#include "frontends/cli/command.h"
#include "os/native.h"
#include "session/download/cart_downloader.h"
#include "session/platform/paths.h"
#include "studio/settings/player_settings.h"

namespace cantrip::cli {
namespace {

// A line with a mistake may be the one that names another host, so any mistake is an error.
Result<std::string> host_in_settings(session::FileSystem& fs, const std::string& data_folder) {
  const std::string path = session::join_path(data_folder, "settings.txt");
  const bool exists = !data_folder.empty() && fs.kind(path) != session::FileKind::missing;
  const Result<std::string> bytes =
      exists ? fs.read_regular(path, studio::max_settings_size) : std::string();
  if (!bytes) return bytes.error();
  const studio::ParsedSettings parsed = studio::parse_settings(path, *bytes);
  if (!parsed.mistakes.empty()) return parsed.mistakes.front();
  return parsed.settings.download_from;
}

Result<session::DownloadOptions> download_options(const session::Platform& platform,
                                                  const Arguments& arguments) {
  session::DownloadOptions options;
  options.data_folder =
      arguments.has("--data-dir") ? arguments.text("--data-dir") : platform.default_data_folder;
  options.max_parts = arguments.number_or("--parts", options.max_parts);
  options.max_seconds = arguments.number_or("--timeout", options.max_seconds);
  const Result<std::string> host = arguments.has("--from")
                                       ? arguments.text("--from")
                                       : host_in_settings(platform.fs, options.data_folder);
  if (!host) return host.error();
  options.host = *host;
  return options;
}

// Returns nothing if the user has pressed Ctrl-C.
std::optional<session::CartDownloader::Outcome> next_outcome(const session::Platform& platform,
                                                             session::CartDownloader& downloader) {
  constexpr int wait = 100;  // milliseconds
  devtools::ProgressLine progress(platform);
  while (!platform.terminal.interrupted()) {
    if (auto outcome = downloader.advance(wait)) return outcome;
    progress.show("downloading " + downloader.progress());
  }
  return std::nullopt;
}

Exit get_carts(const session::Platform& platform, const Arguments& arguments) {
  const Result<session::DownloadOptions> options = download_options(platform, arguments);
  if (!options) return conclude(platform, options.error());
  std::vector<std::string> ids = arguments.texts("ID");
  if (ids.empty()) {
    return conclude(platform, Error{{}, "name a cart by its id; a shell needs quotes around a #"});
  }
  for (std::string& id : ids) {
    id = to_lower(trim(id));
    if (id.starts_with('#')) id.erase(0, 1);
    const Result<std::string> address = session::cart_address(options->host, id);
    if (!address) return conclude(platform, address.error());
  }

  os::native::catch_interrupts();
  Exit exit = Exit::success;
  for (const std::string& id : ids) {
    for (session::CartDownloader downloader(platform, *options, id); !downloader.is_done();) {
      const auto outcome = next_outcome(platform, downloader);
      if (!outcome) return conclude(platform, Error{{'#' + id}, "the download was interrupted"});
      if (outcome->path) {
        platform.terminal.write_output(*outcome->path + '\n');
      } else if (outcome->is_guess) {
        platform.terminal.report_warning(outcome->path.error());
      } else {
        exit = conclude(platform, outcome->path.error());
      }
    }
  }
  return exit;
}

}  // namespace

Command get_command() {
  return {
      "get",
      "Download carts from the PICO-8 BBS, with their other parts",
      {
          {"[ID...]", "A cart's id on the BBS, with or without its #"},
          {"--from URL", "Another host. Default: the setting download_from"},
          {"--parts N", "The most other carts to download for each. Default: 32", Range{0, 1000}},
          {"--timeout N", "Seconds to wait for each cart. Default: 30", Range{1, 3600}},
          {"--data-dir DIR", "Carts go to carts/ in this folder. Default: the usual place"},
      },
      get_carts,
      "The path of each file is printed as it is written."};
}

}  // namespace cantrip::cli
