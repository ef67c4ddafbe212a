#ifndef _WIN32

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "base/ascii.h"
#include "os/native_tasks.h"
#include "os/system_failure.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h has it

namespace cantrip::os {
namespace {

class ShellProcess : public session::Process {
 public:
  ~ShellProcess() override {
    if (id_ != 0) {
      kill(-id_, SIGKILL);
      waitpid(id_, nullptr, 0);
    }
    for (const auto& ends : pipes_) {
      for (const int end : ends) {
        if (end >= 0) close(end);
      }
    }
  }

  // Returns an error number, or 0.
  int spawn(std::string command) {
    for (auto& ends : pipes_) {
      if (pipe(ends.data()) != 0) return errno;
      for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
      fcntl(ends[0], F_SETFL, O_NONBLOCK);
    }
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&streams, pipes_[0][1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, pipes_[1][1], STDERR_FILENO);
    // A process group of its own lets one signal reach all that the command starts.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    std::string shell = "/bin/sh";
    std::string flag = "-c";
    const std::array<char*, 4> words = {shell.data(), flag.data(), command.data(), nullptr};
    pid_t id = 0;
    const int error = posix_spawn(&id, shell.c_str(), &streams, &attributes, words.data(), environ);
    if (error == 0) id_ = id;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return error;
  }

  std::string read(Stream stream) override {
    std::string bytes(1 << 16, '\0');
    const ssize_t count = ::read(pipes_[static_cast<int>(stream)][0], bytes.data(), bytes.size());
    bytes.resize(std::max<ssize_t>(count, 0));
    return bytes;
  }

  // The shell is not reaped until the end, so that its number cannot pass to another group.
  std::optional<int> exit_status() override {
    siginfo_t end{};
    waitid(P_PID, id_, &end, WEXITED | WNOHANG | WNOWAIT);
    if (end.si_pid == 0) return std::nullopt;
    return end.si_code == CLD_EXITED ? end.si_status : 128 + end.si_status;
  }

 private:
  pid_t id_ = 0;
  std::array<std::array<int, 2>, 2> pipes_ = {{{-1, -1}, {-1, -1}}};
};

}  // namespace

Result<std::unique_ptr<session::Process>> NativeTasks::start_process(const std::string& command) {
  auto process = std::make_unique<ShellProcess>();
  if (const int error = process->spawn(command)) return system_failure(command, "start", error);
  return std::unique_ptr<session::Process>(std::move(process));
}

std::string NativeTasks::shell_quoted(const std::string& word) const {
  const auto is_plain = [](char c) {
    return digit_value(c) >= 0 || c == '/' || c == '.' || c == '_' || c == '-';
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace cantrip::os

#endif
