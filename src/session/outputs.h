#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "session/platform/platform.h"

// The files that the user asks a command to write.
namespace cantrip {

struct Output {
  enum class Content {
    text,
    binary,  // no other output may share its stream
    serial,  // whatever the cart sends, which may well be code
  };

  std::string path;  // empty if it was not asked for
  Content content = Content::text;
  // An input that this output brings up to date, as --save-state does that of --load-state.
  std::string successor_of;
};

// Whether the file is a cart or a listing, by its name or by what it holds.
bool holds_code(FileSystem& fs, const std::string& path);

// Finds a mistake before the work begins, and not when an hour's play is to be written. No output
// may replace another, one of the `inputs` that are read, or any cart or code: that is what
// `--junit game_test.lua` names when the flag's own file has been forgotten. Folders that are
// missing are made. If an output needs standard output to itself, the terminal's output is
// diverted.
Status prepare_outputs(const Platform& platform, const std::vector<Output>& outputs,
                       const std::vector<std::string>& inputs = {});

}  // namespace cantrip
