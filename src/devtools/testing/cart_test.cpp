#include "devtools/testing/cart_test.h"

#include <algorithm>

#include "base/text.h"
#include "devtools/shared/quiet_host.h"
#include "devtools/testing/tap_reader.h"
#include "session/cart_files.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

// Each function here feeds the reader and returns how the run ended, for TapReader::finish().
namespace cantrip::devtools {
namespace {

// Some carts and emulators never quit. They get this long after the plan to say anything more.
constexpr int grace_milliseconds = 1000;
constexpr int poll_milliseconds = 5;

Error run_in_process(const session::Platform& platform, const std::string& path,
                     const TestOptions& options, Coverage* coverage, TapReader& reader) {
  QuietHost host(platform, options.root, [&reader](std::string_view text) { reader.read(text); });
  Result<cart::Cart> cart = host.open_cart(path);
  if (!cart) return cart.error();
  console::Console console(std::move(*cart), host);
  const CoverageRecorder recorder(console, coverage);
  int grace_steps = grace_milliseconds * console::steps_per_second / 1000;
  for (int steps = options.budget_seconds * console::steps_per_second; steps > 0; --steps) {
    console.step({});
    if (console.error()) return *console.error();
    if (console.ended() || (reader.is_done() && --grace_steps == 0) ||
        platform.terminal.interrupted()) {
      return {{path}, "the cart ended"};
    }
  }
  return {{path},
          session::format_text("it did not end within {} seconds of virtual time",
                               options.budget_seconds)};
}

std::string command_for(const session::Platform& platform, const std::string& runner,
                        const std::string& cart) {
  const bool has_blank = runner.find("{}") != std::string::npos;
  return replace_all(has_blank ? runner : runner + " {}", "{}", platform.tasks.shell_quoted(cart));
}

std::string follow(const session::Platform& platform, session::Process& process, int seconds,
                   TapReader& reader) {
  int64_t deadline = platform.clock.milliseconds() + int64_t{seconds} * 1000;
  while (platform.clock.milliseconds() < deadline && !platform.terminal.interrupted()) {
    const std::optional<int> status = process.exit_status();
    const std::string output = process.read(session::Process::Stream::output);
    const std::string errors = process.read(session::Process::Stream::errors);
    reader.read(output);
    reader.add_other_output(errors);
    if (reader.is_done()) {
      deadline = std::min(deadline, platform.clock.milliseconds() + grace_milliseconds);
    }
    if (!output.empty() || !errors.empty()) continue;
    if (status) return session::format_text("the runner exited with status {}", *status);
    platform.clock.sleep(poll_milliseconds);
  }
  return session::format_text("the runner was stopped at the time limit of {} s", seconds);
}

// The runner gets a copy with its #include files pasted in: not every emulator reads those, and
// PICO-8 writes over a cart that calls cstore().
Error run_on_runner(const session::Platform& platform, const std::string& path,
                    const std::string& copy, const TestOptions& options, TapReader& reader) {
  const Result<cart::Cart> cart = session::read_cart(platform.fs, path, options.root);
  if (!cart) return cart.error();
  const Status written = session::write_cart_file(platform.fs, copy,
                                                  {.rom = cart->rom,
                                                   .code = cart->source.text,
                                                   .label = cart->label,
                                                   .typed = cart->source.typed});
  if (!written) return written.error();
  const auto process = platform.tasks.start_process(command_for(platform, options.runner, copy));
  if (!process) return process.error();
  const std::string ending = follow(platform, **process, options.runner_seconds, reader);
  return {{path}, ending};
}

}  // namespace

std::vector<TestResult> run_cart_test(const session::Platform& platform, const std::string& path,
                                      const TestOptions& options, Coverage* coverage) {
  TapReader reader(path);
  if (options.runner.empty()) {
    return reader.finish(run_in_process(platform, path, options, coverage, reader));
  }

  const Result<std::string> folder = platform.tasks.make_temporary_folder();
  if (!folder) return reader.finish(folder.error());
  const std::string copy = session::join_path(*folder, cart::cart_stem(path) + ".p8");
  const Error ending = run_on_runner(platform, path, copy, options, reader);
  platform.fs.remove(*folder);
  return reader.finish(ending);
}

}  // namespace cantrip::devtools
