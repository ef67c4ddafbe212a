#include "devtools/export/executable.h"

#include "base/concat.h"
#include "base/text.h"
#include "devtools/export/bundle_json.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/platform.h"

namespace cantrip {
namespace {

constexpr std::string_view mark = "\ncantrip game 1\n";
constexpr int size_digits = 8;
constexpr size_t trailer_size = size_digits + mark.size();
constexpr size_t max_program_size = 1 << 30;

// Empty if the file is shorter than `size`.
std::string read_end(std::FILE* file, size_t size) {
  if (std::fseek(file, -static_cast<long>(size), SEEK_END) != 0) return {};
  std::string bytes(size, '\0');
  return std::fread(bytes.data(), 1, size, file) == size ? bytes : "";
}

}  // namespace

Status write_executable(const std::string& path, const Bundle& bundle) {
  if (real_path(path) == real_path(platform::program_path())) {
    return Error{{path}, "refused: writing it would replace cantrip itself"};
  }
  const Result<std::string> program = read_file(platform::program_path(), max_program_size);
  if (!program) return program.error();
  const std::string json = bundle_to_json(bundle);
  const std::string size = to_hex(static_cast<uint32_t>(json.size()), size_digits);
  const Status status = write_file(path, concat(*program, json, size, mark));
  return status && !is_stream(path) ? make_executable(path) : status;
}

Result<std::optional<Bundle>> attached_bundle() {
  const Result<FileHandle> program = open_for_reading(platform::program_path());
  const std::string trailer = program ? read_end(program->get(), trailer_size) : "";
  if (!trailer.ends_with(mark)) return std::optional<Bundle>();

  const auto size =
      static_cast<size_t>(parse_integer(trailer.substr(0, size_digits), 16).value_or(0));
  if (size <= max_program_size) {
    const std::string json = read_end(program->get(), size + trailer_size).substr(0, size);
    if (std::optional<Bundle> bundle = bundle_from_json(json)) return bundle;
  }
  return Error{{real_path(platform::program_path())}, "the game in this program is damaged"};
}

}  // namespace cantrip
