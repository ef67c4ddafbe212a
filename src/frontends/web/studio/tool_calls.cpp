// The calls that do what the commands `check`, `test`, `convert`, `export` and `help` do.

#include "api/api.h"
#include "base/concat.h"
#include "devtools/testing/discovery.h"
#include "devtools/testing/reports.h"
#include "devtools/testing/suite.h"
#include "devtools/writing/api_reference.h"
#include "devtools/writing/check.h"
#include "frontends/web/studio/calls.h"
#include "lang/token_count.h"
#include "session/cart_files.h"
#include "session/conversion.h"
#include "session/platform/paths.h"
#include "studio/files/exports.h"

namespace cantrip::web {
namespace {

const std::string project_root(Workbench::project_folder);

Result<Json> count_tokens(Workbench& bench, const Json& /*arguments*/) {
  const Result<cart::Cart> cart = bench.shell().editors()->read_cart();
  return Json{{"tokens", cart ? Json(lang::count_tokens(cart->source.text)) : Json()},
              {"limit", lang::token_limit}};
}

Result<Json> check(Workbench& bench, const Json& /*arguments*/) {
  const Result<cart::Cart> cart = bench.shell().editors()->read_cart();
  if (!cart) return cart.error();
  const devtools::CheckReport report = devtools::check_cart(*cart);
  std::string text;
  for (const Error& error : report.errors) text += error.describe() + '\n';
  return Json(text + devtools::describe(report));
}

// The page stands still while they run, so a test that never ends gets less time than usual.
Result<Json> run_tests(Workbench& bench, const Json& arguments) {
  constexpr int budget_seconds = 60;
  const Result<std::vector<std::string>> files =
      devtools::find_test_files(bench.page.fs, {project_root});
  if (!files) return files.error();
  const devtools::TestOptions options{
      .root = project_root, .update = arguments["update"], .budget_seconds = budget_seconds};
  const devtools::SuiteResults suite =
      devtools::run_suite(bench.page.platform, *files, options, nullptr);
  Json failures = Json::array();
  for (const devtools::TestResult& result : suite.results) {
    if (devtools::count_failures({&result, 1}) > 0 && devtools::is_lua_test(result.file)) {
      failures.push_back({{"path", result.file}, {"name", result.name}});
    }
  }
  return Json{
      {"count", suite.results.size()},
      {"failures", failures},
      {"text", devtools::result_list(suite.results, true) + devtools::totals_line(suite.results)}};
}

Status convert(Workbench& bench, const std::string& path, session::Minify minify) {
  const std::string& cart = bench.document().cart_path();
  Result<cart::CartFile> file = session::read_cart_file(bench.page.fs, cart);
  if (!file) return file.error();
  session::Backups backups(bench.page.platform, "");
  return session::convert_cart(bench.page.platform, {.in = cart, .out = path, .minify = minify},
                               std::move(*file),
                               session::Sandbox(bench.page.fs, cart, project_root), backups);
}

// Writes the game as one file, whose extension chooses its form, and gives what there is to say.
Result<Json> export_game(Workbench& bench, const Json& arguments) {
  const std::string path = arguments["path"];
  bench.page.fs.remove(path);
  if (Status made = bench.page.fs.make_folders(session::folder_of(path)); !made)
    return made.error();
  if (path.ends_with(".p8")) {
    const Status written =
        convert(bench, path, arguments["minify"] ? session::Minify::safely : session::Minify::no);
    return written ? Result<Json>(Json(bench.page.terminal.take())) : written.error();
  }
  const Result<std::vector<std::string>> warnings =
      studio::export_document(bench.page.platform, bench.document(), path, project_root,
                              bench.shell().data_folder(), arguments["others"]);
  if (!warnings) return warnings.error();
  std::string text;
  for (const std::string& warning : *warnings) text += concat("warning: ", warning, '\n');
  return Json(text);
}

Result<Json> api_help(Workbench& /*bench*/, const Json& /*arguments*/) {
  Json entries = Json::array();
  for (const std::string_view name : api::callback_names) {
    entries.push_back({{"name", name},
                       {"forms", {concat("function ", name, "()")}},
                       {"help", devtools::callback_help(name)},
                       {"example", ""}});
  }
  for (const api::ApiFunction& function : api::api_globals()) {
    if (function.group == api::ApiGroup::internal) continue;
    Json forms = Json::array();
    for (const std::string_view form : function.forms())
      forms.push_back(concat(function.name, '(', form, ')'));
    entries.push_back({{"name", function.name},
                       {"forms", forms},
                       {"help", function.help},
                       {"example", function.example}});
  }
  return entries;
}

}  // namespace

Calls tool_calls() {
  return {{"count_tokens", count_tokens},
          {"check", check},
          {"run_tests", run_tests},
          {"export_game", export_game},
          {"api_help", api_help}};
}

}  // namespace cantrip::web
