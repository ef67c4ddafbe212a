#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/result.h"

namespace cantrip {

// A command that the system's shell runs with no input. Whatever it has started ends with this
// object.
class Process {
 public:
  enum class Stream { output, errors };

  static Result<std::unique_ptr<Process>> start(const std::string& command);
  virtual ~Process() = default;

  // Some of what it has written since the last call, without waiting.
  virtual std::string read(Stream stream) = 0;
  // No value while it runs.
  virtual std::optional<int> exit_status() = 0;
};

// `word` as it must be typed for the system's shell to pass it on unchanged.
std::string shell_quoted(const std::string& word);

}  // namespace cantrip
