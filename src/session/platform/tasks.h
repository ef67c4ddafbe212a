#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/result.h"

namespace cantrip::session {

// A command that the system's shell runs with no input. Destroying this object ends the command
// and all that it has started.
class Process {
 public:
  enum class Stream { output, errors };

  virtual ~Process() = default;

  // Returns some of what the command has written since the last call, without waiting.
  virtual std::string read(Stream stream) = 0;
  // Returns no value while the command runs.
  virtual std::optional<int> exit_status() = 0;
};

// Work that goes on in the background. Destroying this object waits for the work to end. The base
// class stands for work that is already done.
class Job {
 public:
  virtual ~Job() = default;

  // Once this is true, all that the work has written may be read.
  virtual bool is_done() const { return true; }
};

// Threads and processes. This base class is for a platform that has neither.
class Tasks {
 public:
  virtual ~Tasks() = default;

  // Calls `worker` once on each of up to `threads` threads, and returns when all calls have.
  virtual void run_in_parallel(int /*threads*/, const std::function<void()>& worker) { worker(); }
  // Calls `work` on a thread of its own, or at once if there are no threads.
  virtual std::unique_ptr<Job> start(const std::function<void()>& work) {
    work();
    return std::make_unique<Job>();
  }

  virtual Result<std::unique_ptr<Process>> start_process(const std::string& /*command*/) {
    return no_processes();
  }
  // Makes an empty folder for files that a process is to read. The caller removes it.
  virtual Result<std::string> make_temporary_folder() { return no_processes(); }
  // Returns `word` as it must be typed for the shell to pass it on unchanged.
  virtual std::string shell_quoted(const std::string& word) const { return word; }

 private:
  static Error no_processes() { return {{}, "this build of cantrip cannot run other programs"}; }
};

}  // namespace cantrip::session
