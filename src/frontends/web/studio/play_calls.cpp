// The calls that play the game and work its debugger.

#include "base/p8scii.h"
#include "frontends/web/studio/calls.h"
#include "studio/overlay.h"

namespace cantrip::web {
namespace {

namespace debug = devtools::debug;

// The page asks for this at each refresh of the display, and for more when it has changed.
Result<Json> status(Workbench& bench, const Json& /*arguments*/) {
  studio::GameScreen* game = bench.game();
  const bool shows_art = game == nullptr || bench.shell().has_editors_in_front();
  const std::optional<studio::Desktop::Tool> tool =
      std::exchange(bench.desktop.wanted_tool, std::nullopt);
  Json state = {
      {"editor", shows_art ? bench.shell().editors()->editor().shown() : 0},
      {"notice", bench.shell().notice()},
      {"output", bench.page.terminal.take()},
      {"tool", !tool                                 ? ""
               : tool == studio::Desktop::Tool::code ? "code"
                                                     : "files"},
      {"isMuted", bench.shell().settings().mute},
      {"readsKeyboard", shows_art || game->reads_keyboard()},
      {"stop", nullptr},
      {"error", nullptr},
  };
  if (const Error* error = game != nullptr ? game->error() : nullptr) {
    state["error"] = {{"place", to_json(error->place)}, {"message", error->message}};
  }
  if (studio::GameScreen* stopped = bench.stopped_game()) {
    const studio::DebugSession& debugging = stopped->debugging();
    state["stop"] = {{"version", debugging.version()},
                     {"isBusy", stopped->prompt().prompt().is_busy()},
                     {"lines", stopped->prompt().prompt().transcript().count()}};
  }
  return state;
}

Json describe_rows(const studio::StopOutline& outline) {
  Json rows = Json::array();
  for (const studio::StopOutline::Row& row : outline.rows()) {
    rows.push_back({{"depth", row.depth},
                    {"label", row.label},
                    {"value", row.value},
                    {"about", row.about},
                    {"isChosen", row.color == studio::paint::yellow},
                    {"isVariable", row.is_variable()},
                    {"isOpen", row.path.empty() ? Json() : Json(row.is_open)}});
  }
  return rows;
}

Result<Json> describe_stop(Workbench& bench, const Json& /*arguments*/) {
  studio::GameScreen* game = bench.stopped_game();
  if (game == nullptr) return Json();
  studio::DebugSession& debugging = game->debugging();
  bench.outline.update(debugging);
  Json transcript = Json::array();
  for (const studio::Transcript::Line& line : game->prompt().prompt().transcript().lines()) {
    transcript.push_back({{"kind", line.kind}, {"text", p8scii_to_utf8(line.text)}});
  }
  Json statement;
  if (const std::optional<debug::Location> at = debugging.location()) {
    statement = {
        {"file", at->file}, {"line", at->line}, {"from", at->column}, {"to", at->end_column}};
  }
  const debug::History history = debugging.debugger().history();
  return Json{{"why", debugging.describe_stop()},
              {"statement", statement},
              {"rows", describe_rows(bench.outline)},
              {"transcript", transcript},
              {"frame", game->console().frame()},
              {"history", {history.begin, history.now, history.end}}};
}

Result<Json> show(Workbench& bench, const Json& arguments) {
  bench.show(arguments["editor"]);
  return Json();
}

Result<Json> restart(Workbench& bench, const Json& /*arguments*/) {
  bench.restart();
  return Json();
}

// Acts as the keys that are bound to a hotkey would.
Result<Json> hotkey(Workbench& bench, const Json& arguments) {
  const std::optional<studio::Action> action =
      studio::parse_action(arguments["name"].get<std::string>());
  if (action) bench.shell().controls().set_action(*action, arguments["down"]);
  return Json();
}

Result<Json> paste(Workbench& bench, const Json& arguments) {
  bench.desktop.pasted = arguments["text"];
  return Json();
}

// Stops the game, unless it is stopped already, and returns it.
studio::GameScreen* stop_game(Workbench& bench) {
  bench.show(0);
  studio::GameScreen* game = bench.game();
  if (game == nullptr || !game->prompt().prompt().has_cart()) return nullptr;
  if (!game->is_at_prompt()) game->open_prompt();
  return game;
}

// The debugger's buttons enter lines too. An empty line only stops whatever is running.
Result<Json> enter_line(Workbench& bench, const Json& arguments) {
  studio::GameScreen* game = stop_game(bench);
  if (game == nullptr) return Error{{}, "the code must be mended before it can be debugged"};
  studio::Prompt& prompt = game->prompt().prompt();
  prompt.interrupt();
  prompt.editor().clear();
  prompt.editor().type(utf8_to_p8scii(arguments["line"].get<std::string>()));
  if (arguments.value("completes", false)) {
    prompt.complete();
  } else {
    prompt.enter();
  }
  Json line = p8scii_to_utf8(prompt.editor().text());
  prompt.editor().clear();
  return line;
}

// Returns the debugger only while it can take an order.
studio::DebugSession* waiting_debugger(Workbench& bench) {
  studio::GameScreen* game = bench.stopped_game();
  return game != nullptr && game->debugging().stop() != nullptr ? &game->debugging() : nullptr;
}

Result<Json> seek(Workbench& bench, const Json& arguments) {
  if (studio::DebugSession* debugging = waiting_debugger(bench)) debugging->seek(arguments["step"]);
  return Json();
}

// With `write`, it looks for the last or the next write of the row's variable.
Result<Json> choose_row(Workbench& bench, const Json& arguments) {
  studio::DebugSession* debugging = waiting_debugger(bench);
  const size_t index = arguments["row"];
  Json wishes = Json::object();
  if (debugging == nullptr || index >= bench.outline.rows().size()) return wishes;
  const studio::StopOutline::Row& row = bench.outline.rows()[index];
  if (arguments.contains("write")) {
    studio::StopOutline::find_write(
        row, *debugging,
        arguments["write"] == "next" ? debug::Direction::forwards : debug::Direction::backwards);
    return wishes;
  }
  const studio::StopOutline::Requests requests = bench.outline.choose(row, *debugging);
  if (requests.prompt_line) wishes["line"] = *requests.prompt_line;
  if (requests.place) wishes["place"] = to_json(*requests.place);
  return wishes;
}

// Gives a file's breakpoints, each as its line and its trigger. With `set`, it replaces them first.
Result<Json> breakpoints(Workbench& bench, const Json& arguments) {
  const std::string path = arguments["path"];
  studio::DebugSetup& setup = bench.shell().debug_setup(bench.document().cart_path());
  if (arguments.contains("set")) {
    setup.breakpoints[path].clear();
    for (const Json& each : arguments["set"]) {
      const std::string trigger = each["trigger"];
      setup.set_breakpoint(
          path, {.line = each["line"],
                 .trigger = studio::parse_trigger(trigger).value_or(debug::Trigger{trigger})});
    }
    bench.outline.refresh();
  }
  Json all = Json::array();
  for (const debug::Breakpoint& breakpoint : setup.breakpoints[path]) {
    all.push_back(
        {{"line", breakpoint.line}, {"trigger", studio::describe_trigger(breakpoint.trigger)}});
  }
  return all;
}

Result<Json> debug_test(Workbench& bench, const Json& arguments) {
  const session::RunOptions run{.cart = arguments["path"],
                                .root = std::string(Workbench::project_folder)};
  const Status opened = bench.shell().debug(run, arguments["name"].get<std::string>());
  bench.outline.refresh();
  return no_value(opened);
}

}  // namespace

Calls play_calls() {
  return {{"status", status},
          {"describe_stop", describe_stop},
          {"show", show},
          {"restart", restart},
          {"hotkey", hotkey},
          {"paste", paste},
          {"enter_line", enter_line},
          {"seek", seek},
          {"choose_row", choose_row},
          {"breakpoints", breakpoints},
          {"debug_test", debug_test}};
}

}  // namespace cantrip::web
