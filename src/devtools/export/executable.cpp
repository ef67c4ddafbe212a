#include "devtools/export/executable.h"

#include "base/concat.h"
#include "base/text.h"
#include "devtools/export/bundle_json.h"

namespace cantrip::devtools {
namespace {

constexpr std::string_view mark = "\ncantrip game 1\n";
constexpr int size_digits = 8;
constexpr size_t trailer_size = size_digits + mark.size();

}  // namespace

std::string attach_game(std::string_view program, const console::Bundle& bundle) {
  const std::string json = bundle_to_json(bundle);
  return concat(program, json, to_hex(static_cast<uint32_t>(json.size()), size_digits), mark);
}

bool has_game(std::string_view program) { return program.ends_with(mark); }

Result<std::optional<console::Bundle>> attached_bundle(session::FileSystem& fs,
                                                       const std::string& path,
                                                       const ReadEnd& read_end) {
  const std::string trailer = read_end(trailer_size);
  if (!has_game(trailer)) return std::optional<console::Bundle>();

  const auto size =
      static_cast<size_t>(parse_integer(trailer.substr(0, size_digits), 16).value_or(0));
  if (size <= max_program_size) {
    const std::string json = read_end(size + trailer_size).substr(0, size);
    if (std::optional<console::Bundle> bundle = bundle_from_json(json)) return bundle;
  }
  return Error{{fs.real_path(path)}, "the game in this program is damaged"};
}

}  // namespace cantrip::devtools
