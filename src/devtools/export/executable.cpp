#include "devtools/export/executable.h"

#include "base/concat.h"
#include "base/text.h"
#include "devtools/export/bundle_json.h"

namespace cantrip::devtools {
namespace {

constexpr std::string_view mark = "\ncantrip game 1\n";
constexpr int size_digits = 8;
constexpr size_t trailer_size = size_digits + mark.size();
constexpr size_t max_program_size = 1 << 30;

}  // namespace

Status write_executable(const session::Platform& platform, const std::string& path,
                        const console::Bundle& bundle) {
  if (platform.fs.real_path(path) == platform.fs.real_path(platform.program_path)) {
    return Error{{path}, "refused: writing it would replace cantrip itself"};
  }
  const Result<std::string> program = platform.fs.read(platform.program_path, max_program_size);
  if (!program) return program.error();
  const std::string json = bundle_to_json(bundle);
  const std::string size = to_hex(static_cast<uint32_t>(json.size()), size_digits);
  const Status status = platform.fs.replace(path, concat(*program, json, size, mark));
  return status && !platform.fs.is_stream(path) ? platform.fs.make_executable(path) : status;
}

Result<std::optional<console::Bundle>> attached_bundle(session::FileSystem& fs,
                                                       const std::string& path,
                                                       const ReadEnd& read_end) {
  const std::string trailer = read_end(trailer_size);
  if (!trailer.ends_with(mark)) return std::optional<console::Bundle>();

  const auto size =
      static_cast<size_t>(parse_integer(trailer.substr(0, size_digits), 16).value_or(0));
  if (size <= max_program_size) {
    const std::string json = read_end(size + trailer_size).substr(0, size);
    if (std::optional<console::Bundle> bundle = bundle_from_json(json)) return bundle;
  }
  return Error{{fs.real_path(path)}, "the game in this program is damaged"};
}

}  // namespace cantrip::devtools
