#include "devtools/testing/suite.h"

#include <algorithm>
#include <atomic>

#include <functional>
#include <iterator>

#include "base/concat.h"
#include "devtools/shared/progress_line.h"
#include "devtools/testing/cart_test.h"
#include "devtools/testing/discovery.h"
#include "devtools/testing/tap_reader.h"
#include "devtools/testing/test_run.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

// A job is the unit that shards and threads share out: one test of a Lua file, or a whole
// self-checking cart.
using Job = std::function<std::vector<TestResult>()>;

// Calls `work` for each of 0 to count - 1 in parallel, and joins the results in that order.
template <typename Item>
std::vector<Item> parallel_map(const session::Platform& platform, size_t count, int thread_count,
                               const std::function<std::vector<Item>(size_t)>& work) {
  std::vector<std::vector<Item>> parts(count);
  std::atomic<size_t> next = 0;
  const auto worker = [&] {
    for (size_t index = next++; index < count && !platform.terminal.interrupted(); index = next++) {
      parts[index] = work(index);
    }
  };
  platform.tasks.run_in_parallel(static_cast<int>(std::min<size_t>(thread_count, count)), worker);

  std::vector<Item> items;
  for (auto& part : parts) std::move(part.begin(), part.end(), std::back_inserter(items));
  return items;
}

bool matches(const TestOptions& options, const std::string& file, const std::string& name) {
  return concat(file, ": ", name).find(options.filter) != std::string::npos;
}

// The filter is applied after the cart has run, because its assertions have no names until then.
Job cart_job(const session::Platform& platform, const std::string& path, const TestOptions& options,
             Coverage* coverage) {
  return [&platform, &path, &options, coverage] {
    std::vector<TestResult> results = run_cart_test(platform, path, options, coverage);
    std::erase_if(results, [&](const TestResult& result) {
      return result.name != unfinished_cart_test && !matches(options, path, result.name);
    });
    return results;
  };
}

std::vector<Job> jobs_of(const session::Platform& platform, const std::string& path,
                         const TestOptions& options, Coverage* coverage) {
  if (!is_lua_test(path)) return {cart_job(platform, path, options, coverage)};
  if (!options.runner.empty()) return {};

  Result<LuaTestFile> loaded = LuaTestFile::load(platform, path, options);
  if (!loaded) {
    return {[failure = TestResult{path, "loads", loaded.error()}] { return std::vector{failure}; }};
  }
  if (coverage != nullptr) coverage->ignore(path);
  const auto file = std::make_shared<const LuaTestFile>(std::move(*loaded));
  std::vector<Job> jobs;
  for (size_t index = 0; index < file->names.size(); ++index) {
    if (!matches(options, path, file->names[index])) continue;
    jobs.emplace_back([=] { return std::vector{run_test(*file, index, coverage)}; });
  }
  return jobs;
}

std::vector<TestResult> run_timed(const session::Platform& platform, const Job& job) {
  const int64_t start = platform.clock.microseconds();
  std::vector<TestResult> results = job();
  const double seconds = static_cast<double>(platform.clock.microseconds() - start) / 1e6;
  for (TestResult& result : results) {
    result.seconds = seconds / static_cast<double>(results.size());
  }
  return results;
}

}  // namespace

SuiteResults run_suite(const session::Platform& platform, const std::vector<std::string>& files,
                       const TestOptions& options, Coverage* coverage) {
  const std::vector<Job> all =
      parallel_map<Job>(platform, files.size(), options.jobs,
                        [&](size_t i) { return jobs_of(platform, files[i], options, coverage); });
  std::vector<const Job*> ours;
  for (size_t i = options.shard; i < all.size(); i += options.shard_count) ours.push_back(&all[i]);

  ProgressLine progress(platform);
  const auto run = [&](size_t i) {
    progress.show(session::format_text("running {} of {}", i + 1, ours.size()));
    return run_timed(platform, *ours[i]);
  };
  return {parallel_map<TestResult>(platform, ours.size(), options.jobs, run),
          ours.size() < all.size()};
}

}  // namespace cantrip::devtools
