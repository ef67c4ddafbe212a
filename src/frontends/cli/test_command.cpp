#include <algorithm>
#include <thread>

#include "base/text.h"
#include "devtools/testing/discovery.h"
#include "devtools/testing/reports.h"
#include "devtools/testing/suite.h"
#include "frontends/cli/command.h"
#include "os/native.h"
#include "session/format_text.h"
#include "session/outputs.h"

namespace cantrip::cli {
namespace {

constexpr int max_shards = 1'000'000;
constexpr int max_seconds = 32767;

Status read_shard(std::string_view text, devtools::TestOptions& options) {
  const size_t slash = text.find('/');
  const std::optional<int64_t> shard = parse_integer(text.substr(0, slash));
  const std::optional<int64_t> count = parse_integer(text.substr(slash + 1));
  if (slash == text.npos || !shard || !count || *shard < 1 || *shard > *count ||
      *count > max_shards) {
    return Error{
        {}, session::format_text("--shard takes I/N with I from 1 to N, not {}", excerpt(text))};
  }
  options.shard = static_cast<int>(*shard - 1);
  options.shard_count = static_cast<int>(*count);
  return {};
}

Result<devtools::TestOptions> test_options(const Arguments& arguments) {
  devtools::TestOptions options;
  options.filter = arguments.text("--filter");
  options.jobs =
      arguments.number_or("--jobs", std::max<int>(1, std::thread::hardware_concurrency()));
  options.root = arguments.text("--root");
  options.update = arguments.has("--update");
  options.budget_seconds = arguments.number_or("--budget", options.budget_seconds);
  options.runner = arguments.text("--runner");
  options.runner_seconds = arguments.number_or("--timeout", options.runner_seconds);
  if (arguments.has("--shard")) {
    if (Status status = read_shard(arguments.text("--shard"), options); !status) {
      return status.error();
    }
  }
  if (arguments.has("--runner") && (options.runner.empty() || arguments.has("--coverage"))) {
    return Error{{}, "--runner takes a command, and cannot be used with --coverage"};
  }
  return options;
}

// Drops the unverified assertions, since another emulator may well be right where PICO-8's
// behaviour is not known.
std::vector<devtools::TestResult> without_unverified(std::vector<devtools::TestResult> results) {
  std::erase_if(results, [](const devtools::TestResult& result) { return result.unverified(); });
  return results;
}

std::string text_report(const Arguments& arguments, devtools::TestResults all,
                        devtools::TestResults counted, const devtools::Coverage& coverage) {
  const bool verbose = arguments.has("--verbose");
  std::string text = devtools::result_list(verbose ? all : counted, verbose);
  if (arguments.has("--runner")) text += devtools::subject_table(all);
  if (arguments.has("--coverage")) text += session::format_text("covered {}\n", coverage.summary());
  return text + devtools::totals_line(counted);
}

Status write_reports(const session::Platform& platform, const Arguments& arguments,
                     devtools::TestResults all, devtools::TestResults counted,
                     const devtools::Coverage& coverage) {
  platform.terminal.write_output(arguments.has("--tap")
                                     ? devtools::tap_report(counted)
                                     : text_report(arguments, all, counted, coverage));
  if (arguments.has("--junit")) {
    Status status = platform.fs.replace(arguments.text("--junit"), devtools::junit_report(counted));
    if (!status) return status;
  }
  if (!arguments.has("--coverage")) return {};
  return platform.fs.replace(arguments.text("--coverage"), coverage.lcov());
}

Error no_tests_error(const devtools::TestOptions& options) {
  const char* reason = !options.filter.empty()  ? "none matches the filter"
                       : options.runner.empty() ? "tests are in files named *_test.lua or *_test.p8"
                                                : "--runner takes carts named *_test.p8, such as "
                                                  "those in tests/conformance of cantrip's source";
  return {{}, session::format_text("no tests were found; {}", reason), Error::Kind::cart};
}

Exit test(const session::Platform& platform, const Arguments& arguments) {
  const Result<devtools::TestOptions> options = test_options(arguments);
  if (!options) return conclude(platform, options.error());
  const auto files = devtools::find_test_files(platform.fs, arguments.texts("PATH"));
  if (!files) return conclude(platform, files.error());
  const Status prepared = session::prepare_outputs(
      platform, {{arguments.text("--junit")}, {arguments.text("--coverage")}});
  if (!prepared) return conclude(platform, prepared);

  os::native::catch_interrupts();
  devtools::Coverage coverage(platform.fs);
  const auto [all, other_shards_have_tests] = devtools::run_suite(
      platform, *files, *options, arguments.has("--coverage") ? &coverage : nullptr);
  if (platform.terminal.interrupted()) {
    return conclude(platform, Error{{}, "interrupted", Error::Kind::cart});
  }

  const bool found_none = all.empty() && !other_shards_have_tests;
  if (found_none) platform.terminal.report(no_tests_error(*options));
  const std::vector<devtools::TestResult> counted =
      options->runner.empty() ? all : without_unverified(all);
  const Exit written =
      conclude(platform, write_reports(platform, arguments, all, counted, coverage));
  if (written != Exit::success) return written;
  return found_none || devtools::count_failures(counted) > 0 ? Exit::cart_failed : Exit::success;
}

}  // namespace

Command test_command() {
  return {"test",
          "Run the tests in *_test.lua files, and carts named *_test.p8 that print TAP",
          {
              {"[PATH...]", "Test files, or folders to search. Default: the working directory"},
              {"--filter TEXT", "Run only the tests whose \"file: name\" contains TEXT"},
              {"--update", "Write the pictures that expect_screen compares with"},
              {"-v,--verbose", "List the tests that pass too, with what they printed"},
              {"-j,--jobs N", "Run N tests at once. Default: one for each core", Range{1, 1024}},
              {"--shard I/N", "Run the I-th of N shares of the tests, counting from 1"},
              {"--budget SECONDS", "Virtual time that a test may take. Default: 300",
               Range{1, max_seconds}},
              {"--tap", "Report in the Test Anything Protocol"},
              {"--junit FILE", "Also write a JUnit XML report"},
              {"--coverage FILE", "Write the lines that ran, in LCOV form"},
              {"--runner COMMAND", "Run the carts on another emulator; {} stands for the cart"},
              {"--timeout SECONDS", "Real time that the runner has for each cart. Default: 30",
               Range{1, max_seconds}},
              root_option,
          },
          test,
          "A test file:\n"
          "  cart(\"game.p8\")\n"
          "  test(\"walks right\", function()\n"
          "    hold(\"right\")\n"
          "    frames(20)\n"
          "    expect(player.x, 54)\n"
          "  end)\n"
          "docs/testing.md describes the test API."};
}

}  // namespace cantrip::cli
