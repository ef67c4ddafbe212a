#ifdef _WIN32

#include <windows.h>

#include <array>

#include "base/concat.h"
#include "os/native_path.h"
#include "os/native_tasks.h"
#include "session/format_text.h"

namespace cantrip::os {
namespace {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

class ShellProcess : public session::Process {
 public:
  ~ShellProcess() override { TerminateJobObject(job_.get(), 1); }

  bool spawn(const std::string& command) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    for (Pipe& pipe : pipes_) {
      HANDLE reader = nullptr;
      HANDLE writer = nullptr;
      if (!CreatePipe(&reader, &writer, &inherited, 1 << 16)) return false;
      pipe = {Handle(reader), Handle(writer)};
    }
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdOutput = pipes_[0].writer.get();
    startup.hStdError = pipes_[1].writer.get();

    std::wstring line = native_path(concat("cmd.exe /d /s /c \"", command, '"')).native();
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                        CREATE_SUSPENDED | CREATE_NO_WINDOW, nullptr, nullptr, &startup,
                        &started)) {
      return false;
    }
    process_.reset(started.hProcess);
    const Handle thread(started.hThread);
    // The process starts suspended until it is in the job, so that the job also holds all its
    // children.
    AssignProcessToJobObject(job_.get(), process_.get());
    ResumeThread(thread.get());
    return true;
  }

  std::string read(Stream stream) override {
    HANDLE reader = pipes_[static_cast<int>(stream)].reader.get();
    DWORD count = 0;
    PeekNamedPipe(reader, nullptr, 0, nullptr, &count, nullptr);
    std::string bytes(count, '\0');
    if (count > 0) ReadFile(reader, bytes.data(), count, &count, nullptr);
    bytes.resize(count);
    return bytes;
  }

  std::optional<int> exit_status() override {
    if (WaitForSingleObject(process_.get(), 0) == WAIT_TIMEOUT) return std::nullopt;
    DWORD status = 0;
    GetExitCodeProcess(process_.get(), &status);
    return static_cast<int>(status);
  }

 private:
  struct Pipe {
    Handle reader;
    Handle writer;
  };

  Handle job_{CreateJobObjectW(nullptr, nullptr)};
  Handle process_;
  std::array<Pipe, 2> pipes_;
};

}  // namespace

Result<std::unique_ptr<session::Process>> NativeTasks::start_process(const std::string& command) {
  auto process = std::make_unique<ShellProcess>();
  if (!process->spawn(command)) {
    return Error{{command}, session::format_text("cannot start: Windows error {}", GetLastError())};
  }
  return std::unique_ptr<session::Process>(std::move(process));
}

// Double quotes need no escaping, since no file's name can hold one on Windows.
std::string NativeTasks::shell_quoted(const std::string& word) const {
  const bool is_plain = !word.empty() && word.find_first_of(" &()^;,=") == std::string::npos;
  return is_plain ? word : concat('"', word, '"');
}

}  // namespace cantrip::os

#endif
