#include "devtools/dap/server.h"

#include <functional>
#include <map>
#include <utility>

#include "base/concat.h"
#include "base/fixed_text.h"
#include "base/text.h"
#include "devtools/dap/breakpoints.h"
#include "devtools/dap/events.h"
#include "devtools/dap/inspection.h"
#include "devtools/language/program.h"
#include "devtools/shared/message_stream.h"
#include "session/cart_files.h"
#include "session/format_text.h"

namespace cantrip::devtools::dap {

class Server::Connection {
 public:
  Connection(const session::Platform& platform, session::RunOptions defaults)
      : streams_(platform.terminal),
        platform_(platform.with_terminal(client_)),
        defaults_(std::move(defaults)) {}

  bool serve_without_window() {
    constexpr int idle_milliseconds = 4;
    while (!has_client_left_ && !awaits_window()) {
      step({});
      if (!debuggee_ || !debuggee_->has_started() ||
          debuggee_->debugger().activity() == debug::Activity::stopped) {
        platform_.clock.sleep(idle_milliseconds);
      }
    }
    return !has_client_left_;
  }

  void finish_launch(console::Host& window) {
    Result<session::Session> session = Debuggee::open_session(platform_, launch_, window);
    if (!session) return fail_launch(session.error());
    Debugger& debugger = debuggee_.emplace(launch_, std::move(*session)).debugger();
    inspection_.emplace(debugger, debuggee_->session().console(), sources_);
    has_launched_ = true;
    client_.respond(*std::exchange(unanswered_launch_, std::nullopt), Json());
    if (launch_.is_debugged) breakpoints_.attach(&debugger);
  }

  void end_window(const Status& opened) {
    if (awaits_window()) fail_launch(opened ? Error{{}, "the window was closed"} : opened.error());
    end_run();
  }

  void step(const console::Input& input) {
    // A request that moves the cart gets a step before the next is read, which may well ask where
    // the cart has stopped.
    for (has_moved_ = false; !has_moved_ && !has_client_left_ && !awaits_window();) {
      const std::optional<Result<std::string>> message = reader_.read(streams_, false);
      has_client_left_ = !message && streams_.has_input_ended();
      if (!message) break;
      *message ? handle(**message) : client_.respond({}, message->error());
    }
    if (debuggee_) step_debuggee(input);
    has_client_left_ |= !client_.flush_output() || streams_.interrupted();
    if (has_client_left_) end_run();
  }

  const Launch& launch() const { return launch_; }
  Debuggee* debuggee() { return debuggee_ ? &*debuggee_ : nullptr; }
  const session::Platform& platform() const { return platform_; }

 private:
  // A command needs the cart to be in one of these states, each of which implies those before it.
  enum class Needs { nothing, launch, no_search, stop };
  // A handler returns no value if it sends its own response, which may be later.
  using Reply = std::optional<Result<Json>>;
  struct Command {
    Needs needs;
    std::function<Reply(Connection&, Arguments&)> run;
  };

  static Command moving(debug::Move move, debug::Direction direction) {
    return {Needs::launch,
            [=](Connection& self, Arguments& given) { return self.go(given, move, direction); }};
  }
  static Command of(Result<Json> (Breakpoints::*run)(Arguments&)) {
    return {Needs::nothing,
            [run](Connection& self, Arguments& given) { return (self.breakpoints_.*run)(given); }};
  }
  static Command of(Needs needs, Result<Json> (Inspection::*run)(Arguments&)) {
    return {needs,
            [run](Connection& self, Arguments& given) { return (*self.inspection_.*run)(given); }};
  }

  static const Command* find_command(std::string_view name) {
    using debug::Move;
    using enum debug::Direction;
    static const std::map<std::string_view, Command> commands = {
        {"breakpointLocations", of(&Breakpoints::breakpoint_locations)},
        {"cantrip/allowOverflow", {Needs::stop, &Connection::allow_overflow}},
        {"cantrip/findPixel", {Needs::stop, &Connection::find_pixel}},
        {"cantrip/findWrite", {Needs::stop, &Connection::find_write}},
        {"cantrip/move", {Needs::launch, &Connection::move}},
        {"cantrip/screen", of(Needs::launch, &Inspection::screen)},
        {"configurationDone", {Needs::nothing, &Connection::configuration_done}},
        {"continue", moving(Move::run, forwards)},
        {"dataBreakpointInfo", {Needs::no_search, &Connection::data_breakpoint_info}},
        {"disconnect", {Needs::nothing, &Connection::disconnect}},
        {"evaluate", {Needs::no_search, &Connection::evaluate}},
        {"exceptionInfo", of(Needs::stop, &Inspection::exception_info)},
        {"initialize", {Needs::nothing, &Connection::initialize}},
        {"launch", {Needs::nothing, &Connection::begin_launch}},
        {"next", moving(Move::over, forwards)},
        {"pause", {Needs::launch, &Connection::pause}},
        {"readMemory", of(Needs::no_search, &Inspection::read_memory)},
        {"reverseContinue", moving(Move::run, backwards)},
        {"scopes", of(Needs::stop, &Inspection::scopes)},
        {"setBreakpoints", of(&Breakpoints::set_breakpoints)},
        {"setDataBreakpoints", of(&Breakpoints::set_data_breakpoints)},
        {"setExceptionBreakpoints", of(&Breakpoints::set_exception_breakpoints)},
        {"setVariable", of(Needs::stop, &Inspection::set_variable)},
        {"source", {Needs::launch, &Connection::source}},
        {"stackTrace", of(Needs::stop, &Inspection::stack_trace)},
        {"stepBack", moving(Move::over, backwards)},
        {"stepIn", moving(Move::in, forwards)},
        {"stepOut", moving(Move::out, forwards)},
        {"terminate", {Needs::nothing, &Connection::terminate}},
        {"threads", {Needs::nothing, &Connection::threads}},
        {"variables", of(Needs::no_search, &Inspection::variables)},
        {"writeMemory", of(Needs::no_search, &Inspection::write_memory)},
    };
    const auto found = commands.find(name);
    return found == commands.end() ? nullptr : &found->second;
  }

  void handle(std::string_view text) {
    const Json json = Json::parse(text, nullptr, false);
    if (json.is_discarded()) return client_.respond({}, Error{{}, "the message is not valid JSON"});
    Status status;
    Arguments message(json, status);
    if (message["type"] == "response" || message["type"] == "event") return;
    if (message["type"] != "request") message.refuse("type", "\"request\"");
    request_ = {message.number("seq"), message.text("command")};
    if (message.has("arguments")) message.object("arguments");
    if (!status) return client_.respond(request_, status.error());

    const Command* command = find_command(request_.command);
    if (status = check_can_run(command); !status) return client_.respond(request_, status.error());
    Arguments arguments(message["arguments"], status);
    if (Reply reply = command->run(*this, arguments)) client_.respond(request_, std::move(*reply));
  }

  Status check_can_run(const Command* command) {
    if (command == nullptr) {
      return Error{{}, session::format_text("there is no command {}", excerpt(request_.command))};
    }
    if (!is_initialized_ && request_.command != "initialize" && request_.command != "disconnect") {
      return Error{{}, "the first request must be 'initialize'"};
    }
    if (command->needs == Needs::nothing) return {};
    if (!debuggee_) return Error{{}, has_launched_ ? "the run has ended" : "no cart is launched"};
    const debug::Activity activity = debuggee_->debugger().activity();
    if (command->needs == Needs::launch || activity == debug::Activity::stopped) return {};
    if (command->needs == Needs::no_search && activity == debug::Activity::playing) return {};
    return Error{{}, "notStopped"};  // the protocol's own word for it
  }

  // The run's beginning and end

  Reply initialize(Arguments& arguments) {
    if (is_initialized_) return Error{{}, "the adapter has already been initialized"};
    sources_.configure(arguments);
    takes_invalidation_ = arguments.flag("supportsInvalidatedEvent");
    if (!arguments) return arguments.error();
    is_initialized_ = true;
    client_.respond(request_, capabilities());
    client_.send_event("initialized");
    return {};
  }

  Reply begin_launch(Arguments& arguments) {
    if (has_launched_) return Error{{}, "a cart has already been launched"};
    launch_ = read_launch(arguments);
    if (!arguments) return arguments.error();
    // A session that watches its files would wait for a cart that it cannot read to be mended.
    if (!launch_.test) {
      const auto cart = session::read_cart(platform_.fs, launch_.run.cart, launch_.run.root);
      if (!cart) return cart.error();
    }
    unanswered_launch_ = request_;
    if (launch_.run.headless) finish_launch(no_window_);
    return {};
  }

  Launch read_launch(Arguments& arguments) {
    Launch launch{defaults_};
    session::RunOptions& run = launch.run;
    run.cart = sources_.read_path(arguments, "program");
    if (arguments.has("input")) run.input = sources_.read_path(arguments, "input");
    run.headless = arguments.flag("headless");
    run.parameter = arguments.text_or("param");
    run.watch = session::CodeChange::swap;
    if (const Json& seed = arguments["seed"]; !seed.is_null()) {
      run.seed = parse_number(seed.is_number() ? seed.dump() : lsp::read_string(seed).value_or(""));
      if (!run.seed) arguments.refuse("seed", "a number");
    }
    if (arguments.has("test") || language::is_test_file(run.cart)) {
      launch.test = arguments.text_or("test");
    }
    launch.is_debugged = !arguments.flag("noDebug");
    launch.stops_on_entry = arguments.flag("stopOnEntry") && launch.is_debugged;
    return launch;
  }

  bool awaits_window() const { return unanswered_launch_.has_value(); }

  void fail_launch(const Error& error) {
    client_.respond(*std::exchange(unanswered_launch_, std::nullopt), error);
  }

  Reply configuration_done(Arguments& /*arguments*/) {
    has_moved_ = is_configured_ = true;
    return Json();
  }

  Reply terminate(Arguments& /*arguments*/) {
    client_.respond(request_, Json());
    debuggee_ ? end_run() : client_.send_event("terminated");
    return {};
  }

  // The run ends first, because an editor may kill the adapter as soon as it has the response.
  Reply disconnect(Arguments& /*arguments*/) {
    end_run();
    has_client_left_ = true;
    return Json();
  }

  void end_run() {
    if (!debuggee_) return;
    if (unanswered_code_) client_.respond(*unanswered_code_, Error{{}, "the run has ended"});
    const Status status = debuggee_->session().finish();
    if (!status) client_.report(status.error());
    breakpoints_.attach(nullptr);
    inspection_.reset();
    debuggee_.reset();
    Json body;
    body["exitCode"] = status ? 0 : status.error().kind == Error::Kind::cart ? 1 : 2;
    client_.send_event("exited", std::move(body));
    client_.send_event("terminated");
    has_client_left_ |= !client_.flush_output();
  }

  // Moving

  // Only the main thread is ever stopped at a statement, so any thread means that one.
  Reply go(Arguments& arguments, debug::Move move, debug::Direction direction) {
    arguments.integer_or("threadId", debug::main_thread);
    if (!arguments) return arguments.error();
    debuggee_->go(move, direction);
    has_moved_ = true;
    note_running();
    if (request_.command != "continue") return Json();
    Json body;
    body["allThreadsContinued"] = true;
    return body;
  }

  Reply pause(Arguments& /*arguments*/) {
    debuggee_->pause();
    has_moved_ = true;
    return Json();
  }

  static debug::Direction read_direction(Arguments& arguments) {
    return arguments.flag("backwards") ? debug::Direction::backwards : debug::Direction::forwards;
  }

  Reply move(Arguments& arguments) {
    static const std::map<std::string_view, debug::Move> moves = {{"in", debug::Move::in},
                                                                  {"over", debug::Move::over},
                                                                  {"out", debug::Move::out},
                                                                  {"frame", debug::Move::frame}};
    const auto found = moves.find(arguments.text("by"));
    if (found == moves.end()) arguments.refuse("by", "in, over, out or frame");
    const debug::Direction direction = read_direction(arguments);
    if (!arguments) return arguments.error();
    debuggee_->go(found->second, direction);
    return confirm_own_move();
  }

  Reply find_write(Arguments& arguments) {
    const Result<debug::Target> target = inspection_->read_target(arguments);
    const debug::Direction direction = read_direction(arguments);
    if (!arguments) return arguments.error();
    if (!target) return target.error();
    debuggee_->debugger().find_write(*target, direction);
    return confirm_own_move();
  }

  Reply find_pixel(Arguments& arguments) {
    const int x = arguments.number("x");
    const int y = arguments.number("y");
    if (!arguments) return arguments.error();
    if (x >= screen_size || y >= screen_size) return Error{{}, "the pixel is not on the screen"};
    debuggee_->find_pixel(x, y);
    return confirm_own_move();
  }

  // A client cannot know that cantrip's own requests move the cart. It is told before the response,
  // because VS Code loses the reason for a stop that comes straight after a `continued` event.
  Reply confirm_own_move() {
    has_moved_ = true;
    announce_running();
    return Json();
  }

  Reply allow_overflow(Arguments& /*arguments*/) {
    Debugger& debugger = debuggee_->debugger();
    const std::optional<debug::Location> at = debugger.stop()->location;
    if (!at) return Error{{}, "the cart has not stopped at a line"};
    debugger.allow_overflow(at->file, at->line);
    return Json();
  }

  // Looking

  Reply threads(Arguments& arguments) {
    if (debuggee_) return inspection_->threads(arguments);
    Json body;
    body["threads"] = Json::array();
    return body;
  }

  Reply source(Arguments& arguments) {
    return sources_.content(arguments, debuggee_->session().console().cart().source);
  }

  Reply data_breakpoint_info(Arguments& arguments) {
    const Result<debug::Target> target = inspection_->read_target(arguments);
    if (!arguments) return arguments.error();
    return breakpoints_.offer(target);
  }

  // Only what is typed at the editor's console may change the cart, or take long.
  Reply evaluate(Arguments& arguments) {
    if (arguments.text_or("context") != "repl") return inspection_->evaluate(arguments);
    const std::string code = arguments.text("expression");
    const debug::FrameId frame = inspection_->read_frame(arguments);
    if (!arguments) return arguments.error();
    debuggee_->debugger().execute(code, frame);
    unanswered_code_ = request_;
    answer_code();
    return {};
  }

  void answer_code() {
    const std::optional<Result<debug::Outcome>> outcome = debuggee_->debugger().take_outcome();
    if (!outcome || !unanswered_code_) return;
    client_.respond(*std::exchange(unanswered_code_, std::nullopt),
                    *outcome ? Result<Json>(inspection_->encode_outcome(**outcome))
                             : Error{{}, outcome->error().message});
    if (!*outcome || (*outcome)->has_changed_cart) invalidate_variables();
  }

  // Events

  void step_debuggee(const console::Input& input) {
    if (is_configured_ && !debuggee_->has_started()) {
      debuggee_->start(breakpoints_.has_any_on_lines());
    }
    if (debuggee_->watch_files()) breakpoints_.refresh();
    // A client expects its own steps to move the cart, but not a click in the window or a saved
    // fix.
    const debug::Activity activity = debuggee_->debugger().activity();
    if (activity == debug::Activity::playing || activity == debug::Activity::searching) {
      if (client_sees_stop_) return announce_running();
    }
    const std::optional<debug::Stop> stop = debuggee_->step(input);
    for (const debug::LogLine& line : debuggee_->debugger().take_log()) announce_log(line);
    answer_code();
    if (stop) announce_stop(*stop);
    if (debuggee_->is_over()) end_run();
  }

  void note_running() {
    client_sees_stop_ = false;
    inspection_->forget_frames();
  }

  void announce_running() {
    if (!client_sees_stop_) return;
    note_running();
    Json body;
    body["threadId"] = debug::main_thread;
    body["allThreadsContinued"] = true;
    client_.send_event("continued", std::move(body));
  }

  void announce_stop(const debug::Stop& stop) {
    if (!launch_.is_debugged) {
      if (const auto& error = debuggee_->session().console().error()) client_.report(*error);
      return;
    }
    breakpoints_.refresh();
    inspection_->forget_frames();
    client_sees_stop_ = true;
    // A search that finds nothing comes back to where it began, and would seem to have been
    // ignored.
    if (stop.reason == debug::Stop::Reason::not_found) announce_log({stop.message}, "important");
    Json body = encode_stop(stop);
    if (debuggee_->is_at_entry()) body["reason"] = "entry";
    if (!stop.breakpoints.empty()) {
      body["hitBreakpointIds"] = breakpoints_.client_ids(stop.breakpoints);
    }
    client_.send_event("stopped", std::move(body));
  }

  void announce_log(const debug::LogLine& line, std::string_view category = "console") {
    Json body = line.location ? sources_.encode_place(*line.location) : Json();
    body["category"] = category;
    body["output"] = concat(line.text, '\n');
    client_.send_event("output", std::move(body));
  }

  void invalidate_variables() {
    if (!takes_invalidation_ || !client_sees_stop_) return;
    Json body;
    body["areas"].push_back("variables");
    client_.send_event("invalidated", std::move(body));
  }

  session::Terminal& streams_;
  MessageReader reader_;
  Client client_{streams_};
  const session::Platform platform_;
  const session::RunOptions defaults_;
  Sources sources_{platform_.fs};
  Breakpoints breakpoints_{client_, sources_};
  session::NoWindow no_window_;

  Request request_;  // the one that is being handled
  std::optional<Request> unanswered_launch_;
  std::optional<Request> unanswered_code_;
  Launch launch_;
  std::optional<Debuggee> debuggee_;
  std::optional<Inspection> inspection_;

  bool is_initialized_ = false;
  bool takes_invalidation_ = false;
  bool is_configured_ = false;
  bool has_launched_ = false;
  bool has_moved_ = false;
  bool client_sees_stop_ = false;
  bool has_client_left_ = false;
};

Server::Server(const session::Platform& platform, session::RunOptions defaults)
    : connection_(std::make_unique<Connection>(platform, std::move(defaults))) {}
Server::~Server() = default;

bool Server::serve_without_window() { return connection_->serve_without_window(); }
const Launch& Server::launch() const { return connection_->launch(); }
void Server::use_window(console::Host& window) { connection_->finish_launch(window); }
void Server::end_window(const Status& opened) { connection_->end_window(opened); }
void Server::step(const console::Input& input) { connection_->step(input); }
Debuggee* Server::debuggee() { return connection_->debuggee(); }
const session::Platform& Server::platform() const { return connection_->platform(); }

}  // namespace cantrip::devtools::dap
