#include "devtools/export/export.h"

#include <algorithm>

#include "base/text.h"
#include "devtools/export/executable.h"
#include "devtools/export/gather.h"
#include "devtools/export/web_page.h"
#include "devtools/export/zip.h"
#include "session/outputs.h"
#include "session/platform/paths.h"

namespace cantrip::devtools {
namespace {

enum class Form { page, zip, program };

#ifdef _WIN32
constexpr std::string_view program_extension = ".exe";
#else
constexpr std::string_view program_extension;
#endif

Result<Form> form_of(const ExportOptions& options) {
  const std::string name = to_lower(session::file_name_of(options.output));
  const std::string extension = name.substr(std::min(name.rfind('.'), name.size()));
  if (extension == ".html" || extension == ".htm") return Form::page;
  if (extension == ".zip") return Form::zip;
  if (options.library) return Error{{options.output}, "--library makes a .html or a .zip"};
  if (!name.empty() && (extension.empty() || extension == program_extension)) return Form::program;
  return Error{{options.output},
               "the name must end in .html or .zip, or have no extension for a program on this "
               "platform; `cantrip convert` writes carts"};
}

}  // namespace

Status export_game(const session::Platform& platform, const ExportOptions& options) {
  const Result<Form> form = form_of(options);
  if (!form) return form.error();
  std::string output = options.output;
  if (*form == Form::program && !to_lower(output).ends_with(program_extension)) {
    output += program_extension;
  }

  const Result<Gathered> gathered = gather_carts(platform.fs, options);
  if (!gathered) return gathered.error();
  for (const Error& warning : gathered->warnings) platform.terminal.report_warning(warning);
  Status prepared = session::prepare_outputs(platform, {{output, session::Output::Content::binary}},
                                             gathered->sources);
  if (!prepared) return prepared;

  if (*form == Form::program) return write_executable(platform, output, gathered->bundle);
  const Result<std::string> page =
      make_web_page(gathered->bundle, options.library ? PageKind::library : PageKind::game);
  if (!page) return page.error();
  return platform.fs.replace(output, *form == Form::zip ? make_zip("index.html", *page) : *page);
}

}  // namespace cantrip::devtools
