#include "devtools/export/export.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "devtools/export/executable.h"
#include "devtools/export/gather.h"
#include "devtools/export/player.h"
#include "devtools/export/web_page.h"
#include "devtools/export/zip.h"
#include "session/format_text.h"
#include "session/outputs.h"
#include "session/platform/paths.h"

namespace cantrip::devtools {
namespace {

constexpr size_t max_template_size = 16 << 20;

std::string output_extension(const ExportOptions& options) {
  const std::string name = to_lower(session::file_name_of(options.output));
  return name.substr(std::min(name.rfind('.'), name.size()));
}

// Reads the carts, and checks that `output` can be written without destroying them or `inputs`.
Result<console::Bundle> prepare_game(const session::Platform& platform,
                                     const ExportOptions& options, const std::string& output,
                                     std::vector<std::string> inputs = {}) {
  Result<Gathered> gathered = gather_carts(platform.fs, options);
  if (!gathered) return gathered.error();
  for (const Error& warning : gathered->warnings) platform.terminal.report_warning(warning);
  inputs.insert(inputs.end(), gathered->sources.begin(), gathered->sources.end());
  const Status prepared =
      session::prepare_outputs(platform, {{output, session::Output::Content::binary}}, inputs);
  if (!prepared) return prepared.error();
  return std::move(gathered->bundle);
}

Status export_page(const session::Platform& platform, const ExportOptions& options, bool as_zip) {
  if (!options.player.empty()) {
    return Error{{options.output}, "--player makes a program or a .zip, and not a web page"};
  }
  const std::string& own_page = options.page_template;
  if (options.library && !own_page.empty()) {
    return Error{{own_page}, "a template holds one game, and cannot be used with --library"};
  }
  const Result<std::string> form =
      own_page.empty() ? std::string() : platform.fs.read(own_page, max_template_size);
  if (!form) return form.error();
  const Result<console::Bundle> game = prepare_game(platform, options, options.output, {own_page});
  if (!game) return game.error();
  const Result<std::string> page =
      own_page.empty() ? make_web_page(*game, options.library ? PageKind::library : PageKind::game)
                       : fill_template(*game, own_page, *form);
  if (!page) return page.error();
  if (as_zip) return platform.fs.replace(options.output, make_zip({{"index.html", *page}}));
  return platform.fs.replace(options.output, *page);
}

Status export_zipped_program(const session::Platform& platform, const ExportOptions& options,
                             const Player& player) {
  Result<std::vector<ZipEntry>> files = companion_files(platform.fs, player);
  if (!files) return files.error();
  const Result<console::Bundle> game =
      prepare_game(platform, options, options.output, {player.path});
  if (!game) return game.error();
  std::string name = session::file_name_of(options.output);
  name.replace(name.rfind('.'), std::string::npos, player.extension);
  if (name == player.extension) name.insert(0, "game");
  files->insert(files->begin(), {name, attach_game(player.bytes, *game), true});
  return platform.fs.replace(options.output, make_zip(*files));
}

// A library that is there already is left alone, since another program may depend on it.
void put_sdl_beside(const session::Platform& platform, const Player& player,
                    const std::string& program) {
  const std::string name(player.sdl_library);
  const std::string path = session::join_path(session::folder_of(program), name);
  if (name.empty() || platform.fs.kind(path) != session::FileKind::missing) return;
  const Result<std::string> library = read_sdl_library(platform.fs, player);
  const Status copied = library ? platform.fs.replace(path, *library) : Status(library.error());
  if (!copied) platform.terminal.report_warning(copied.error());
  platform.terminal.report_warning(
      {{program},
       copied ? session::format_text("{} has been put beside it; hand out both", name)
              : session::format_text("it needs {} beside it", name)});
}

Status export_program(const session::Platform& platform, const ExportOptions& options,
                      const Player& player) {
  const std::string extension = output_extension(options);
  if (extension == ".exe" && player.extension != ".exe") {
    return Error{{options.output},
                 "a program for Windows needs --player with the path of a cantrip.exe"};
  }
  if (session::file_name_of(options.output).empty() ||
      !(extension.empty() || extension == player.extension)) {
    return Error{{options.output},
                 "the name must end in .html or .zip, or have no extension for a program; `cantrip "
                 "convert` writes carts"};
  }
  const std::string output = concat(options.output, extension.empty() ? player.extension : "");
  if (platform.fs.real_path(output) == platform.fs.real_path(platform.program_path)) {
    return Error{{output}, "refused: writing it would replace cantrip itself"};
  }
  const Result<console::Bundle> game = prepare_game(platform, options, output, {player.path});
  if (!game) return game.error();
  Status status = platform.fs.replace(output, attach_game(player.bytes, *game));
  if (!status || platform.fs.is_stream(output)) return status;

  put_sdl_beside(platform, player, output);
  return platform.fs.make_executable(output);
}

}  // namespace

Status export_game(const session::Platform& platform, const ExportOptions& options) {
  const std::string extension = output_extension(options);
  const bool is_zip = extension == ".zip";
  if (extension == ".html" || extension == ".htm" || (is_zip && options.player.empty())) {
    return export_page(platform, options, is_zip);
  }
  if (options.library) return Error{{options.output}, "--library makes a .html or a .zip of one"};
  if (!options.page_template.empty()) {
    return Error{{options.output}, "--template makes a .html or a .zip of one"};
  }
  const Result<Player> player =
      read_player(platform.fs, options.player.empty() ? platform.program_path : options.player);
  if (!player) return player.error();
  return is_zip ? export_zipped_program(platform, options, *player)
                : export_program(platform, options, *player);
}

}  // namespace cantrip::devtools
