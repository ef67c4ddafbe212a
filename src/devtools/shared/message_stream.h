#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "session/platform/terminal.h"

// The language server and the debug adapter frame their messages alike: a header with the length,
// a blank line, and JSON.
namespace cantrip::devtools {

class MessageReader {
 public:
  static constexpr int64_t max_size = 64 << 20;

  // Reads the JSON of the next message from standard input. It gives nothing at the end of the
  // input, or if it may not `wait` and the message has not all come. After a malformed header,
  // which is an error, the next call searches for the next `Content-Length`.
  std::optional<Result<std::string>> read(session::Terminal& terminal, bool wait);

 private:
  bool read_header(session::Terminal& terminal, bool wait);
  bool read_body(session::Terminal& terminal, bool wait);

  std::string line_;
  bool has_header_line_ = false;
  bool has_whole_header_ = false;
  std::optional<int64_t> length_;
  std::string body_;
};

void write_message(session::Terminal& terminal, std::string_view json);

}  // namespace cantrip::devtools
