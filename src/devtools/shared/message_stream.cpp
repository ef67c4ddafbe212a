#include "devtools/shared/message_stream.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/concat.h"
#include "base/text.h"
#include "session/format_text.h"

namespace cantrip::devtools {

std::optional<Result<std::string>> MessageReader::read(session::Terminal& terminal, bool wait) {
  if (!read_header(terminal, wait)) return std::nullopt;
  const int64_t length = length_.value_or(-1);
  if (length >= 0 && length <= max_size && !read_body(terminal, wait)) return std::nullopt;
  std::string body = std::exchange(*this, {}).body_;
  if (length < 0) return Error{{}, "the header has no valid Content-Length"};
  if (length > max_size) {
    return Error{{}, session::format_text("the limit for a message is {} MiB", max_size >> 20)};
  }
  return body;
}

// Only the tail of a long line is kept: after a malformed message, a header follows the rest of its
// body.
bool MessageReader::read_header(session::Terminal& terminal, bool wait) {
  constexpr std::string_view field = "content-length:";
  constexpr size_t kept = 256;
  for (std::array<uint8_t, 1> byte{}; !has_whole_header_ && terminal.read_input(byte, wait) == 1;) {
    if (byte[0] != '\n') {
      if (line_.size() == 2 * kept) line_.erase(0, kept);
      line_ += static_cast<char>(byte[0]);
      continue;
    }
    const std::string line = to_lower(trim(std::exchange(line_, {})));
    has_whole_header_ = line.empty() && has_header_line_;
    has_header_line_ |= !line.empty();
    if (const size_t at = line.rfind(field); at != std::string::npos) {
      length_ = parse_integer(trim(std::string_view(line).substr(at + field.size())));
    }
  }
  return has_whole_header_;
}

// The body is read in pieces, so that a false length takes no more memory than the bytes that come.
bool MessageReader::read_body(session::Terminal& terminal, bool wait) {
  const auto length = static_cast<size_t>(*length_);
  std::array<uint8_t, 16384> buffer{};
  while (body_.size() < length) {
    const auto piece = std::span(buffer).first(std::min(buffer.size(), length - body_.size()));
    const size_t count = terminal.read_input(piece, wait);
    if (count == 0) return false;
    body_ += as_text(piece.first(count));
  }
  return true;
}

void write_message(session::Terminal& terminal, std::string_view json) {
  terminal.write_output(concat("Content-Length: ", json.size(), "\r\n\r\n", json));
}

}  // namespace cantrip::devtools
