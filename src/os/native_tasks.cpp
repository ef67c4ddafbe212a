// The rest of NativeTasks is in process_posix.cpp and process_windows.cpp.

#include "os/native_tasks.h"

#include <atomic>
#include <random>
#include <thread>
#include <vector>

#include "base/text.h"
#include "os/native_path.h"
#include "os/system_failure.h"

namespace cantrip::os {
namespace {

class ThreadJob final : public session::Job {
 public:
  explicit ThreadJob(const std::function<void()>& work)
      : thread_([this, work] {
          work();
          is_done_ = true;
        }) {}
  ~ThreadJob() override { thread_.join(); }
  ThreadJob(const ThreadJob&) = delete;
  ThreadJob& operator=(const ThreadJob&) = delete;

  bool is_done() const override { return is_done_; }

 private:
  std::atomic<bool> is_done_ = false;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<session::Job> NativeTasks::start(const std::function<void()>& work) {
  return std::make_unique<ThreadJob>(work);
}

void NativeTasks::run_in_parallel(int threads, const std::function<void()>& worker) {
  std::vector<std::thread> others;
  while (std::ssize(others) + 1 < threads) others.emplace_back(worker);
  worker();
  for (std::thread& thread : others) thread.join();
}

Result<std::string> NativeTasks::make_temporary_folder() {
  std::error_code error;
  const stdfs::path parent = stdfs::temp_directory_path(error);
  while (!error) {
    const stdfs::path folder = parent / ("cantrip-" + to_hex(std::random_device()(), 8));
    if (stdfs::create_directory(folder, error)) return utf8_path(folder);
  }
  return system_failure("", "make a temporary folder", error);
}

}  // namespace cantrip::os
