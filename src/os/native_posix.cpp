#ifndef _WIN32

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "base/text.h"
#include "os/native.h"

namespace cantrip::os::native {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;

// The firmware and the memory cards that a libretro core meets often have no file locks.
#ifdef CANTRIP_LIBRETRO_ONLY
bool take_lock(int /*file*/, int /*flags*/) { return true; }
#else
bool take_lock(int file, int flags) { return flock(file, LOCK_EX | flags) == 0; }
#endif

}  // namespace

std::vector<std::string> start_program(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);
  // A closed standard stream gets /dev/null, so that no later file takes its number. It is opened
  // in the wrong direction, so using it still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

// The handler has no SA_RESTART, so that a signal also ends a wait for standard input.
void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupt_seen = 1; };
  for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) sigaction(signal, &action, nullptr);
  // SIGHUP stays ignored if the program was started under nohup.
  struct sigaction hang_up {};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

bool interrupted() { return interrupt_seen != 0; }

std::FILE* open_file(const std::string& path, const char* mode) {
  return std::fopen(path.c_str(), mode);
}

std::FILE* create_new_file(const std::string& path) { return open_file(path, "wbx"); }

std::FILE* open_lock_file(const std::string& path) {
  constexpr mode_t for_anyone = 0666;
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, for_anyone);
  if (file < 0) return nullptr;
  if (take_lock(file, LOCK_NB) || errno != EWOULDBLOCK) return fdopen(file, "r+");
  close(file);
  errno = EBUSY;
  return nullptr;
}

std::optional<int64_t> write_time(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
#ifdef __APPLE__
  const timespec time = status.st_mtimespec;
#else
  const timespec time = status.st_mtim;
#endif
  // Unsigned, so that a date centuries away wraps round.
  return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

bool may_write(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool copy_owner(const std::string& path, std::FILE* file) {
  struct stat theirs {};
  struct stat ours {};
  if (stat(path.c_str(), &theirs) != 0 || fstat(fileno(file), &ours) != 0) return true;
  return (ours.st_uid == theirs.st_uid && ours.st_gid == theirs.st_gid) ||
         fchown(fileno(file), theirs.st_uid, theirs.st_gid) == 0;
}

void lock_file(std::FILE* file) { take_lock(fileno(file), 0); }

std::optional<int> inherited_descriptor(const std::string& path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
    if (!path.starts_with(folder)) continue;
    const int64_t number = parse_integer(path.substr(folder.size())).value_or(-1);
    if (number >= 0 && number <= INT_MAX) return static_cast<int>(number);
  }
  struct stat named {};
  if (stat(path.c_str(), &named) != 0 || !S_ISREG(named.st_mode)) return std::nullopt;
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat held {};
    if (fstat(stream, &held) == 0 && held.st_dev == named.st_dev && held.st_ino == named.st_ino) {
      return stream;
    }
  }
  return std::nullopt;
}

std::FILE* open_descriptor(int descriptor) {
  const int flags = fcntl(descriptor, F_GETFL);
  if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
    errno = EBADF;
    return nullptr;
  }
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  return copy < 0 ? nullptr : fdopen(copy, "w");
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool errors_are_unseen() { return false; }

void show_error_box(const std::string& /*message*/) {}

void abandon_stalled_output() {
  constexpr int longest_wait = 1000;  // milliseconds
  pollfd output{STDOUT_FILENO, POLLOUT, 0};
  if (poll(&output, 1, longest_wait) > 0) return;
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere < 0) return;
  dup2(nowhere, STDOUT_FILENO);
  close(nowhere);
}

std::optional<size_t> read_ready_input(std::span<uint8_t> bytes) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (bytes.empty() || poll(&input, 1, 0) <= 0) return 0;
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return 0;
  return count > 0 ? std::optional<size_t>(count) : std::nullopt;
}

std::string program_path() {
#ifdef __APPLE__
  char path[4096] = "";
  uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
  return path;
#else
  return "/proc/self/exe";
#endif
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::optional<std::string> home_folder() { return environment("HOME"); }

std::optional<std::string> user_data_folder() {
  if (auto folder = environment("XDG_DATA_HOME")) return folder;
  const std::optional<std::string> home = home_folder();
  if (!home) return std::nullopt;
#ifdef __APPLE__
  return *home + "/Library/Application Support";
#else
  return *home + "/.local/share";
#endif
}

int utc_offset(int64_t unix_time) {
  const auto time = static_cast<std::time_t>(unix_time);
  std::tm local{};
  return localtime_r(&time, &local) != nullptr ? static_cast<int>(local.tm_gmtoff) : 0;
}

}  // namespace cantrip::os::native

#endif
