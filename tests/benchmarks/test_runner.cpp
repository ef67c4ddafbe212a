// A thousand small tests in one file, from reading it to the last result.

#include <benchmark/benchmark.h>

#include "../support/disk.h"
#include "base/concat.h"
#include "devtools/testing/reports.h"
#include "devtools/testing/suite.h"
#include "session/platform/paths.h"

namespace cantrip {
namespace {

constexpr size_t test_count = 1000;

void thousand_tests(benchmark::State& state, std::string code, const char* play) {
  for (size_t n = 0; n < test_count; ++n) {
    code += concat("test('", n, "',function() ", play, " expect(abs(-", n, "),", n, ") end)\n");
  }
  const Result<std::string> folder = real_platform().tasks.make_temporary_folder();
  if (!folder) return state.SkipWithError(folder.error().describe().c_str());
  const std::string path = session::join_path(*folder, "thousand_test.lua");
  bool passed = static_cast<bool>(disk().replace(path, code));

  const devtools::TestOptions options{.jobs = static_cast<int>(state.range(0)),
                                      .root = CANTRIP_SOURCE_DIR};
  while (state.KeepRunning()) {
    const devtools::SuiteResults suite =
        devtools::run_suite(real_platform(), {path}, options, nullptr);
    passed = passed && suite.results.size() == test_count &&
             devtools::count_failures(suite.results) == 0;
  }
  if (!passed) state.SkipWithError("the tests did not all pass");
  disk().remove(*folder);
}

void by_jobs(benchmark::internal::Benchmark* runs) {
  runs->ArgName("jobs")->Arg(1)->Arg(2);
  runs->UseRealTime()->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(thousand_tests, no_cart, "", "")->Apply(by_jobs);
BENCHMARK_CAPTURE(thousand_tests, five_frames_of_the_demo,
                  "cart('" CANTRIP_SOURCE_DIR "/carts/wizard.p8')\n", "hold('right') frames(5)")
    ->Apply(by_jobs);

}  // namespace
}  // namespace cantrip
