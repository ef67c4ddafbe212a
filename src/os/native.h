#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <vector>

// The system calls that standard C++ lacks, for POSIX and for Windows. All text is UTF-8.
namespace cantrip::os::native {

// Makes the standard streams carry bytes as they are, and returns the arguments after the program's
// name. A write past a limit on file size fails from then on, instead of ending the program. A
// standard stream that is closed goes on failing, and no file that is opened takes its place.
std::vector<std::string> start_program(int argc, char** argv);

// From now on Ctrl-C, a request to terminate and a closed pipe only make interrupted() true.
void catch_interrupts();
bool interrupted();

// On failure each of these sets errno.
std::FILE* open_file(const std::string& path, const char* mode);
// Creates a file for writing, and fails if it exists.
std::FILE* create_new_file(const std::string& path);
// Creates the file if need be. Until it is closed or the program dies, any other call for it fails
// with EBUSY.
std::FILE* open_lock_file(const std::string& path);
// Returns when a file was last written, in nanoseconds since 1970. MinGW's std::filesystem gives
// whole seconds, which would hide the second of two quick saves.
std::optional<int64_t> write_time(const std::string& path);
bool may_write(const std::string& path);
// Returns when the disk has the data.
bool sync_file(std::FILE* file);

// Gives a new file the owner and group of the file at `path`. Returns false if that is not allowed.
bool copy_owner(const std::string& path, std::FILE* file);
// Waits until no other copy of cantrip has locked the file. Closing it unlocks it. POSIX only.
void lock_file(std::FILE* file);

inline constexpr int standard_output = 1;
// Returns the descriptor that `path` stands for, if the program was started with it: /dev/stdout,
// /dev/fd/3, or the file to which standard output or standard error is redirected. POSIX only.
std::optional<int> inherited_descriptor(const std::string& path);
// Opens a copy of the descriptor for writing, at its current position. Sets errno on failure.
std::FILE* open_descriptor(int descriptor);

bool is_terminal(std::FILE* stream);
// Whether standard error leads nowhere, as after a double click. Windows only.
bool errors_are_unseen();
// Shows a message in a window, and waits until that is closed. Windows only.
void show_error_box(const std::string& message);
// Redirects standard output to /dev/null if it accepts nothing for a second. POSIX only.
void abandon_stalled_output();
// Reads what standard input has ready, without waiting. Returns how many bytes that was, or no
// value at the end of the input.
std::optional<size_t> read_ready_input(std::span<uint8_t> bytes);

#ifdef _WIN32
// This is FileSystem::real_path(). MinGW's std::filesystem sees neither links nor network shares.
std::string real_path(const std::string& path);
#endif

// Returns the path of the running program.
std::string program_path();

std::optional<std::string> environment(const char* name);
std::optional<std::string> home_folder();
// Returns the folder in which programs keep a user's data, such as ~/.local/share.
std::optional<std::string> user_data_folder();

// Returns the seconds by which local time is ahead of UTC at that moment.
int utc_offset(int64_t unix_time);

}  // namespace cantrip::os::native
