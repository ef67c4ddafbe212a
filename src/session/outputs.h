#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "session/platform/platform.h"

// The files that the user asks a command to write.
namespace cantrip::session {

struct Output {
  enum class Content {
    text,
    binary,  // no other output may share its stream
    serial,  // whatever the cart sends, which may well be code
  };

  std::string path;  // empty if it was not asked for
  Content content = Content::text;
  // This names an input that the output may replace, as --save-state may replace the file of
  // --load-state.
  std::string successor_of;
};

// Returns whether the file is a cart or a listing, by its name or by what it holds.
bool holds_code(FileSystem& fs, const std::string& path);

// Checks the outputs before the work begins, so that a mistake does not cost an hour's play. No
// output may replace another output, one of the `inputs`, or any cart or code, as `--junit
// game_test.lua` would when the flag's own file has been forgotten. Missing folders are made. If an
// output needs standard output to itself, the terminal's output is diverted.
Status prepare_outputs(const Platform& platform, const std::vector<Output>& outputs,
                       const std::vector<std::string>& inputs = {});

}  // namespace cantrip::session
