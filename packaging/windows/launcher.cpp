// This is cantrip.com, which runs the cantrip.exe beside it.
//
// Windows opens a console window for any console program that is double-clicked, and its shells do
// not wait for any other kind. So cantrip.exe is a program with windows, and this is a console
// program that waits for it. Shells look for .com before .exe, so typing `cantrip` runs this one.

#include <windows.h>

#include <cstdio>
#include <cwchar>

int main() {
  constexpr DWORD longest_path = 32768;
  static wchar_t path[longest_path];
  const DWORD length = GetModuleFileNameW(nullptr, path, longest_path);
  std::wmemcpy(path + length - 3, L"exe", 3);

  // The program gets Ctrl-C too, and decides when to end.
  SetConsoleCtrlHandler([](DWORD /*event*/) { return TRUE; }, TRUE);

  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION program{};
  if (!CreateProcessW(path, GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                      &startup, &program)) {
    std::fprintf(stderr,
                 "cantrip.exe: cannot start: Windows error %lu; it belongs beside "
                 "cantrip.com\n",
                 GetLastError());
    return 2;
  }

  // Ending this program ends that one, but not what that one has opened, such as a file manager.
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, program.hProcess);

  WaitForSingleObject(program.hProcess, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(program.hProcess, &status);
  return static_cast<int>(status);
}
