#include "devtools/testing/test_run.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "base/embedded.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "console/clock.h"
#include "console/inspector.h"
#include "console/tool_script.h"
#include "devtools/testing/golden.h"
#include "devtools/testing/test_console.h"
#include "machine/sound/sound_data.h"
#include "script/call_table.h"
#include "session/cart_files.h"
#include "session/format_text.h"

namespace cantrip::devtools {

EmbeddedFiles test_api_files();

namespace {

using Answer = Result<script::PlainValues>;

// Each call from the test API costs this much virtual time, so that an endless loop of such calls
// also runs out of its budget.
constexpr int question_cycles = 1000;
constexpr int file_cycles = console::Clock::cycles_per_second / console::steps_per_second;

// These bound the memory that a test file can take outside its heap.
constexpr size_t max_tests_in_file = INT16_MAX;  // the most that a Lua number can count
constexpr size_t max_name_size = 500;
constexpr size_t max_message_size = 4000;
constexpr size_t max_typed_size = INT16_MAX;

std::string shortened(std::string_view text, size_t limit) {
  return concat(text.substr(0, limit), text.size() > limit ? "..." : "");
}

// The test API is compiled as a prelude, so that it calls the real API whatever the cart replaces,
// and stays out of tracebacks.
const script::SharedProgram& test_api() {
  const EmbeddedFile file = test_api_files().files.front();
  static const script::SharedProgram program =
      *script::compile(Source::from_file(std::string(file.path), std::string(file.bytes)),
                       {.kind = script::ProgramKind::prelude});
  return program;
}

Answer answer_with(const Status& status) {
  return status ? Answer(script::PlainValues{}) : status.error();
}

// A file that a test names is at fault as a whole, so the failure is placed at the test's line.
Error naming_file(std::string_view action, const Error& error) {
  if (error.place.line != 0) return error;
  return {{}, session::format_text("cannot {} {}", action, error.describe())};
}

// One pass through a test file on a fresh console.
class TestRun {
 public:
  // If `wanted` is null, the run only lists the file's tests.
  TestRun(const LuaTestFile& file, const TestLocation* wanted, Fixed seed, Coverage* coverage,
          bool keeps_past = false)
      : file_(file), wanted_(wanted), seed_(seed), subject_(file, seed, coverage, keeps_past) {
    add_calls();
  }

  // A run that asks for another cart or seed ends there, to be started again with it.
  struct {
    std::optional<std::string> cart;
    std::optional<Fixed> seed;
    std::string parameter;
  } request;
  std::vector<std::string> names;
  std::vector<int> lines;  // as locate_tests() takes them

  int64_t turns = 0;  // how often the test's code has been run on from a question

  // With `last_turn`, the console takes that turn as a step of its own, and the run ends there.
  Status run(std::optional<int64_t> last_turn = std::nullopt) {
    if (Status status = subject_.start_up(); !status) return status;
    const script::SharedProgram& program = wanted_ != nullptr ? wanted_->program : file_.program;
    console::ToolScript& script =
        script_.emplace(subject_.console(), std::array{test_api(), program});
    while (!request.cart && !request.seed) {
      if (++turns == last_turn) {
        script.run_as_cart();
        subject_.timeline().note_edit();
        subject_.step();
        break;
      }
      int64_t cycles = console::Clock::cycles_per_second;
      const console::ToolScript::State state = script.run(cycles);
      subject_.timeline().note_edit();
      if (state == console::ToolScript::State::finished) break;
      if (state == console::ToolScript::State::failed) return script.error();
      subject_.spend(console::Clock::cycles_per_second - cycles + question_cycles);

      const Answer answer = respond(state, script.question());
      if (!answer) return located(answer.error());
      script.answer(*answer);
    }
    return {};
  }

  session::Timeline& timeline() { return subject_.timeline(); }
  const std::string& output() const { return subject_.output(); }

  // Adds the test's current line and its callers to an error.
  Error located(Error error) const {
    constexpr size_t most_calls = 8;
    if (!error.detail.empty() && !error.detail.ends_with('\n')) error.detail += '\n';
    for (const script::StackFrame& frame : calls(most_calls)) {
      if (error.place.file.empty()) {
        error.place = frame.place();
        error.detail.insert(0, frame.program().source.show_line(frame.line()));
      } else {
        error.detail +=
            session::format_text("  called from {}:{}\n", frame.place().file, frame.place().line);
      }
    }
    if (error.place.file.empty()) error.place.file = file_.path;
    return error;
  }

 private:
  std::vector<script::StackFrame> calls(size_t most) const {
    return script_ ? script_->call_stack(most) : std::vector<script::StackFrame>{};
  }

  Answer respond(console::ToolScript::State state, const script::PlainValues& question) {
    if (Status status = subject_.check_budget(); !status) return status.error();
    if (state == console::ToolScript::State::waiting) return answer_with(subject_.run_frames(1));
    if (state == console::ToolScript::State::out_of_cycles) return script::PlainValues{};
    return calls_.call(question);
  }

  // These are what the test API can ask().
  void add_calls() {
    using Text = const std::string&;
    calls_.add("wanted", [this] { return wanted_number(); });
    calls_.add("name", [this](Text name) { return add_name(name); });
    calls_.add("fail", [this](Text message) { return Status(failure(message)); });
    calls_.add("budget", [this](int seconds) { subject_.set_budget(seconds); });
    calls_.add("cart", [this](Text path, std::optional<Fixed> seed, Text parameter) {
      if (!file_.names_cart) request = {path, seed, parameter};
    });

    calls_.add("frames", [this](int count, bool expects_error) {
      return after_playing(subject_.run_frames(count), expects_error);
    });
    calls_.add("script",
               [this](Text name, bool expects_error) { return play_script(name, expects_error); });
    calls_.add("button", [this](Text name, bool down) { return set_button(name, down); });
    calls_.add("type", [this](Text glyphs) { return type(glyphs); });
    calls_.add("wheel", [this](int amount) { subject_.input().wheel = amount; });
    calls_.add("mouse", [this](int x, int y) {
      subject_.input().mouse_x = x;
      subject_.input().mouse_y = y;
    });
    calls_.add("release_all", [this] {
      console::Input& input = subject_.input();
      input.buttons = {};
      input.mouse_buttons = 0;
      input.keys.reset();
    });

    calls_.add("error",
               [this](Text message, Text expected) { return check_error(message, expected); });
    calls_.add("screen", [this](Text name) { return check_screen(name); });
    calls_.add("sounds", [this] { return sounds_started(); });
    calls_.add("printed", [this](Text wanted) { return find_printed(wanted); });
    calls_.add("cpu", [this] { return peak_cpu(); });
  }

  Error failure(std::string_view p8scii) const {
    return {{}, file_.readable(shortened(p8scii, max_message_size))};
  }

  script::PlainValues wanted_number() const {
    return wanted_ != nullptr ? script::PlainValues{Fixed::from_int(wanted_->index + 1)}
                              : script::PlainValues{};
  }

  Status add_name(std::string_view name) {
    if (names.size() == max_tests_in_file) {
      return Error{
          {}, session::format_text("too many tests: the limit is {} in a file", max_tests_in_file)};
    }
    names.push_back(file_.readable(shortened(name, max_name_size)));
    const std::vector<script::StackFrame> callers = calls(1);
    const bool is_top_level =
        !callers.empty() && &callers.front().function() == &file_.program->functions.front();
    lines.push_back(is_top_level ? callers.front().line() : 0);
    return {};
  }

  Status type(std::string_view glyphs) {
    std::string& typed = subject_.input().typed;
    typed += glyphs;
    if (typed.size() <= max_typed_size) return {};
    return Error{
        {}, session::format_text("too much is typed: the limit is {} in a frame", max_typed_size)};
  }

  // Inside expect_error, the cart's error is the answer.
  Answer after_playing(const Status& status, bool expects_error) {
    if (status || !expects_error || !subject_.console().error()) return answer_with(status);
    return script::PlainValues{utf8_to_p8scii(status.error().message)};
  }

  Answer play_script(const std::string& name, bool expects_error) {
    subject_.spend(file_cycles);
    const Result<std::string> path = file_.resolve_input(name);
    const Result<std::string> bytes =
        path ? file_.platform.fs.read(*path, console::max_input_script_size) : path;
    if (!bytes) return naming_file("play", bytes.error());
    const Result<console::InputScript> script = console::parse_input_script(*path, *bytes);
    if (!script) return script.error();
    const bool is_first = !std::exchange(has_played_script_, true);
    if (wanted_ != nullptr && is_first && !file_.seed && script->seed.value_or(seed_) != seed_) {
      request.seed = script->seed;
      return script::PlainValues{};
    }
    return after_playing(subject_.play(*script), expects_error);
  }

  Status set_button(const std::string& name, bool down) {
    const Result<console::InputScript> script =
        console::parse_input_script("", "1 " + file_.readable(name));
    if (!script) return Error{{}, script.error().message, {}, script.error().detail};
    const console::Input named = script->at(1);
    const auto apply = [down]<typename Bits>(Bits& held, const Bits& bits) {
      held = static_cast<Bits>(down ? held | bits : held & ~bits);
    };
    console::Input& input = subject_.input();
    for (int player = 0; player < console::player_count; ++player) {
      apply(input.buttons[player], named.buttons[player]);
    }
    apply(input.mouse_buttons, named.mouse_buttons);
    apply(input.keys, named.keys);
    return {};
  }

  Status check_error(std::string_view message, const std::string& expected) const {
    // coresume begins with a place that is not the file's.
    if (const size_t end = message.find(": "); end != message.npos && message.starts_with('[')) {
      message.remove_prefix(end + 2);
    }
    if (message.find(expected) != message.npos) return {};
    return failure(
        session::format_text("expected an error with \"{}\", found \"{}\"", expected, message));
  }

  Status check_screen(std::string_view name) {
    constexpr std::string_view extension = ".png";
    subject_.spend(file_cycles);
    const Result<std::string> path =
        file_.resolve(concat(name, name.ends_with(extension) ? "" : extension));
    if (!path) return naming_file("use", path.error());
    return check_golden(file_.platform.fs, path->substr(0, path->size() - extension.size()),
                        subject_.screen(), file_.options.update);
  }

  script::PlainValues sounds_started() {
    script::PlainValues numbers;
    const uint64_t started = subject_.read_sounds_started();
    for (int number = 0; number < machine::sfx_count; ++number) {
      if ((started >> number & 1) != 0) numbers.emplace_back(Fixed::from_int(number));
    }
    return numbers;
  }

  // Returns whether the text has been printed, and the end of what has been.
  script::PlainValues find_printed(const std::string& wanted) {
    constexpr size_t shown = 200;
    const std::string printed = utf8_to_p8scii(subject_.read_printed());
    subject_.spend(static_cast<int64_t>(printed.size()));
    return {printed.find(wanted) != std::string::npos,
            printed.substr(printed.size() - std::min(printed.size(), shown))};
  }

  script::PlainValues peak_cpu() {
    const std::optional<Fixed> peak = subject_.read_peak_cpu();
    return peak ? script::PlainValues{*peak} : script::PlainValues{};
  }

  const LuaTestFile& file_;
  const TestLocation* wanted_;
  Fixed seed_;
  TestConsole subject_;
  std::optional<console::ToolScript> script_;
  script::CallTable calls_;
  bool has_played_script_ = false;
};

}  // namespace

// The first pass is on a blank console, and gets only as far as cart() if the file calls that.
Status list_tests(session::FileSystem& fs, LuaTestFile& file) {
  TestRun pass(file, nullptr, file.seed.value_or(Fixed{}), nullptr);
  Status status = pass.run();
  file.names = pass.names;
  if (!pass.request.cart) {
    file.locations = locate_tests(file.program, pass.lines);
    return status;
  }

  const Result<std::string> path = file.resolve_input(*pass.request.cart);
  status = file.set_cart(path ? session::read_cart(file.platform.fs, *path, file.options.root)
                              : path.error());
  if (!status) return pass.located(naming_file("load", status.error()));
  file.names_cart = true;
  file.seed = pass.request.seed;
  file.parameter = pass.request.parameter;
  return list_tests(fs, file);
}

TestResult run_test(const LuaTestFile& file, size_t index, Coverage* coverage) {
  TestResult result{file.path, file.names[index]};
  std::optional<Fixed> seed = file.seed.value_or(Fixed{});
  for (int attempt = 0; seed && attempt < 2; ++attempt) {
    TestRun run(file, &file.locations[index], *seed, coverage);
    if (const Status status = run.run(); !status) result.failure = status.error();
    result.output = run.output();
    seed = run.request.seed;
  }
  if (result.failure) {
    result.failure->message = shortened(result.failure->message, max_message_size);
  }
  if (seed) result.failure = Error{{file.path}, "its input script changes with the seed"};
  return result;
}

// The first run finds where the test fails. If that is in its own code, the second has the console
// run the last of that code, so that it is part of the past and its frames are the console's.
Status record_test(const LuaTestFile& file, size_t index, const RecordedTestUser& use) {
  const TestLocation* wanted = &file.locations[index];
  Fixed seed = file.seed.value_or(Fixed{});
  std::optional<TestRun> run(std::in_place, file, wanted, seed, nullptr, true);
  Status status = run->run();
  if (const std::optional<Fixed> requested = run->request.seed) {
    seed = *requested;
    status = run.emplace(file, wanted, seed, nullptr, true).run();
  }

  const std::optional<Error>& carts_error = run->timeline().console().error();
  if (!status && (!carts_error || carts_error->message != status.error().message)) {
    const int64_t last_turn = run->turns;
    static_cast<void>(run.emplace(file, wanted, seed, nullptr, true).run(last_turn));
    console::Inspector(run->timeline().console()).fail(status.error());
    run->timeline().note_edit();
  }
  return use(run->timeline(), TestConsole::settings_for(file, seed));
}

}  // namespace cantrip::devtools
