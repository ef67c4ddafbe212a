#pragma once

#include "session/platform/tasks.h"

namespace cantrip::os {

// The operating system's threads and processes.
class NativeTasks final : public session::Tasks {
 public:
  void run_in_parallel(int threads, const std::function<void()>& worker) override;
  std::unique_ptr<session::Job> start(const std::function<void()>& work) override;
  Result<std::unique_ptr<session::Process>> start_process(const std::string& command) override;
  Result<std::string> make_temporary_folder() override;
  std::string shell_quoted(const std::string& word) const override;
};

}  // namespace cantrip::os
