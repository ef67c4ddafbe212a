#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

// shellapi.h must come after windows.h.
#include <shellapi.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <ctime>

#include "os/native.h"
#include "os/native_path.h"

namespace cantrip::os::native {
namespace {

std::atomic<bool> interrupt_seen = false;

BOOL WINAPI on_interrupt(DWORD /*event*/) {
  interrupt_seen = true;
  return TRUE;
}

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

std::string to_utf8(const wchar_t* text) {
  const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, nullptr, 0, nullptr, nullptr);
  std::string utf8(std::max(size, 1) - 1, '\0');
  WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8.data(), size, nullptr, nullptr);
  return utf8;
}

// Calls a function that fills a buffer and returns the length, or no less than the buffer's size if
// that is too small.
template <typename Function>
std::wstring text_from(Function fill) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
    const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return text.substr(0, length);
  }
}

// Returns the path of an existing file with its links and junctions followed, or else nothing.
std::wstring final_path(const std::wstring& path) {
  HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) return {};
  std::wstring found = text_from([&](wchar_t* buffer, DWORD size) {
    return GetFinalPathNameByHandleW(file, buffer, size, 0);
  });
  CloseHandle(file);
  constexpr std::wstring_view share = LR"(\\?\UNC\)";
  constexpr std::wstring_view drive = LR"(\\?\)";
  if (found.starts_with(share)) return LR"(\\)" + found.substr(share.size());
  return found.starts_with(drive) ? found.substr(drive.size()) : found;
}

// Set if the program was started with no standard error, as by a double click.
bool has_no_error_stream = false;

// Windows gives a console only to console programs, and cantrip.exe is not one. So it joins that of
// whatever started it, if there is one. A stream that leads nowhere takes everything.
void connect_standard_streams() {
  const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (_fileno(stream) >= 0 && GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN) continue;
    const char* console = stream == stdin ? "CONIN$" : "CONOUT$";
    std::freopen(has_console ? console : "NUL", "r+b", stream);
    if (stream == stderr) has_no_error_stream = !has_console;
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);
}

}  // namespace

// main()'s own arguments have lost whatever the code page cannot spell.
std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
  connect_standard_streams();
  SetConsoleOutputCP(CP_UTF8);
  for (std::FILE* stream : {stdin, stdout}) _setmode(_fileno(stream), _O_BINARY);
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(to_utf8(wide[i]));
  LocalFree(wide);
  return arguments;
}

void catch_interrupts() { SetConsoleCtrlHandler(on_interrupt, TRUE); }

bool interrupted() { return interrupt_seen; }

// A file cannot be opened at the moment when another program is replacing it.
std::FILE* open_file(const std::string& path, const char* mode) {
  constexpr int most_tries = 50;
  constexpr int milliseconds_between = 10;
  for (int tries = 1;; ++tries) {
    std::FILE* file = _wfopen(native_path(path).c_str(), native_path(mode).c_str());
    if (file != nullptr || errno != EACCES || tries == most_tries) return file;
    Sleep(milliseconds_between);
  }
}

std::FILE* create_new_file(const std::string& path) {
  const int file = _wopen(native_path(path).c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY,
                          _S_IREAD | _S_IWRITE);
  return file < 0 ? nullptr : _fdopen(file, "wb");
}

std::FILE* open_lock_file(const std::string& path) {
  std::FILE* file = _wfsopen(native_path(path).c_str(), L"abN", _SH_DENYRW);
  if (file == nullptr && _doserrno == ERROR_SHARING_VIOLATION) errno = EBUSY;
  return file;
}

std::optional<int64_t> write_time(const std::string& path) {
  constexpr uint64_t ticks_before_1970 = 116'444'736'000'000'000;
  constexpr int nanoseconds_per_tick = 100;
  WIN32_FILE_ATTRIBUTE_DATA data{};
  if (!GetFileAttributesExW(native_path(path).c_str(), GetFileExInfoStandard, &data)) {
    return std::nullopt;
  }
  const FILETIME time = data.ftLastWriteTime;
  const uint64_t ticks = uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
  return static_cast<int64_t>((ticks - ticks_before_1970) * nanoseconds_per_tick);
}

bool may_write(const std::string& path) { return _waccess(native_path(path).c_str(), W_OK) == 0; }

bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }

// A new file inherits its folder's access rights, which is what Windows users expect.
bool copy_owner(const std::string& /*path*/, std::FILE* /*file*/) { return true; }

void lock_file(std::FILE* /*file*/) {}

std::optional<int> inherited_descriptor(const std::string& /*path*/) { return std::nullopt; }

std::FILE* open_descriptor(int descriptor) {
  const int copy = _dup(descriptor);
  return copy < 0 ? nullptr : _fdopen(copy, "wb");
}

// _isatty() is true of NUL as well.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool errors_are_unseen() { return has_no_error_stream; }

void show_error_box(const std::string& message) {
  MessageBoxW(nullptr, native_path(message).c_str(), L"cantrip", MB_ICONERROR);
}

void abandon_stalled_output() {}

std::optional<size_t> read_ready_input(std::span<uint8_t> bytes) {
  HANDLE input = handle_of(stdin);
  auto ready = static_cast<DWORD>(bytes.size());
  if (GetFileType(input) != FILE_TYPE_DISK) {
    DWORD waiting = 0;
    if (PeekNamedPipe(input, nullptr, 0, nullptr, &waiting, nullptr) == 0) return std::nullopt;
    ready = std::min(ready, waiting);
  }
  DWORD count = 0;
  if (ready > 0) ReadFile(input, bytes.data(), ready, &count, nullptr);
  return ready > 0 && count == 0 ? std::nullopt : std::optional<size_t>(count);
}

// The part of the path that exists is spelt as the disk spells it, so that real paths can be
// compared.
std::string real_path(const std::string& path) {
  const std::wstring whole = text_from([&](wchar_t* buffer, DWORD size) {
    return GetFullPathNameW(native_path(path.empty() ? "." : path).c_str(), size, buffer, nullptr);
  });
  if (whole.empty()) return path;
  std::wstring real = whole;
  for (size_t end = whole.size(); end != std::wstring::npos && end > 0;
       end = whole.rfind(L'\\', end - 1)) {
    const std::wstring found = final_path(whole.substr(0, std::max<size_t>(end, 3)));
    if (found.empty()) continue;
    real = found + whole.substr(found.ends_with(L'\\') ? std::min(end + 1, whole.size()) : end);
    break;
  }
  if (real.size() > 3 && real.ends_with(L'\\')) real.pop_back();
  std::replace(real.begin(), real.end(), L'\\', L'/');
  return to_utf8(real.c_str());
}

std::string program_path() {
  const auto ask = [](wchar_t* buffer, DWORD size) {
    return GetModuleFileNameW(nullptr, buffer, size);
  };
  return to_utf8(text_from(ask).c_str());
}

std::optional<std::string> environment(const char* name) {
  const wchar_t* value = _wgetenv(native_path(name).c_str());
  if (value == nullptr || *value == L'\0') return std::nullopt;
  return to_utf8(value);
}

std::optional<std::string> home_folder() { return environment("USERPROFILE"); }

std::optional<std::string> user_data_folder() { return environment("APPDATA"); }

int utc_offset(int64_t unix_time) {
  const auto time = static_cast<std::time_t>(unix_time);
  std::tm local{};
  return localtime_s(&local, &time) == 0 ? static_cast<int>(_mkgmtime(&local) - time) : 0;
}

}  // namespace cantrip::os::native

#endif
