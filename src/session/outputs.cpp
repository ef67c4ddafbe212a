#include "session/outputs.h"

#include <algorithm>

#include "base/text.h"
#include "cart/container.h"
#include "cart/names.h"
#include "session/cart_files.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

bool needs_standard_output_alone(FileSystem& fs, const Output& output) {
  if (output.content == Output::Content::text) return output.path == "-";
  return output.content == Output::Content::binary && fs.is_standard_output(output.path);
}

bool collide(FileSystem& fs, const Output& a, const Output& b) {
  if (fs.is_standard_output(a.path) && fs.is_standard_output(b.path)) {
    return needs_standard_output_alone(fs, a) || needs_standard_output_alone(fs, b);
  }
  return !fs.is_stream(a.path) && !fs.is_stream(b.path) && fs.is_same_file(a.path, b.path);
}

Status check_nothing_is_destroyed(FileSystem& fs, const Output& output,
                                  const std::vector<std::string>& inputs) {
  const std::string& path = output.path;
  if (fs.is_stream(path)) return {};
  const auto is_output = [&](const std::string& input) {
    return !input.empty() && fs.is_same_file(input, path);
  };
  // An output may replace its `successor_of`, but not if another flag reads that file too.
  if (std::count_if(inputs.begin(), inputs.end(), is_output) >
      (is_output(output.successor_of) ? 1 : 0)) {
    const bool is_cart =
        holds_code(fs, path) && cart::format_from_name(path) != cart::CartFormat::lua;
    return Error{{path},
                 is_cart ? "refused: writing it would destroy the cart"
                         : "refused: this command reads it, and writing it would destroy it"};
  }
  if (output.content == Output::Content::serial || !holds_code(fs, path)) return {};
  return Error{{path}, "refused: writing it would destroy its code; name another file"};
}

}  // namespace

bool holds_code(FileSystem& fs, const std::string& path) {
  if (fs.kind(path) != FileKind::file) return false;
  const std::string name = to_lower(path);
  return cart::is_cart_name(name) || name.ends_with(".p8.rom") || name.ends_with(".lua") ||
         (!cart::is_page_name(name) && read_cart_file(fs, path));
}

Status prepare_outputs(const Platform& platform, const std::vector<Output>& outputs,
                       const std::vector<std::string>& inputs) {
  std::vector<Output> wanted;
  for (const Output& output : outputs) {
    if (output.path.empty()) continue;
    if (Status status = check_nothing_is_destroyed(platform.fs, output, inputs); !status) {
      return status;
    }
    for (const Output& earlier : wanted) {
      if (!collide(platform.fs, earlier, output)) continue;
      return Error{{output.path},
                   "refused: two flags name this file, and one would replace the other"};
    }
    wanted.push_back(output);
  }
  for (const Output& output : wanted) {
    if (Status status = platform.fs.make_folders(folder_of(output.path)); !status) return status;
    if (Status status = platform.fs.check_writable(output.path); !status) return status;
    if (needs_standard_output_alone(platform.fs, output)) platform.terminal.divert_output();
  }
  return {};
}

}  // namespace cantrip::session
