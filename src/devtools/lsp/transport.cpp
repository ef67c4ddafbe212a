#include "devtools/lsp/transport.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "base/text.h"
#include "session/format_text.h"

namespace cantrip::devtools::lsp {
namespace {

// Returns the next line, trimmed and in lower case, or no value at the end of the input. Only the
// tail of a long line is kept: after a malformed message, a header follows the rest of its body.
std::optional<std::string> read_header_line(session::Terminal& terminal) {
  constexpr size_t kept = 256;
  std::string line;
  for (std::array<uint8_t, 1> byte{}; terminal.read_input(byte, true) == 1;) {
    if (byte[0] == '\n') return to_lower(trim(line));
    if (line.size() == 2 * kept) line.erase(0, kept);
    line += static_cast<char>(byte[0]);
  }
  return std::nullopt;
}

// The body is read in pieces, so that a false length takes no more memory than the bytes that come.
std::optional<std::string> read_body(session::Terminal& terminal, size_t length) {
  std::string body;
  std::array<uint8_t, 16384> buffer{};
  while (body.size() < length) {
    const auto piece = std::span(buffer).first(std::min(buffer.size(), length - body.size()));
    const size_t count = terminal.read_input(piece, true);
    if (count == 0) return std::nullopt;
    body += as_text(piece.first(count));
  }
  return body;
}

}  // namespace

Result<std::optional<std::string>> read_message(session::Terminal& terminal) {
  constexpr std::string_view field = "content-length:";
  std::optional<int64_t> length;
  for (bool has_header = false;;) {
    const std::optional<std::string> line = read_header_line(terminal);
    if (!line) return std::optional<std::string>{};
    if (line->empty() && has_header) break;
    has_header |= !line->empty();
    if (const size_t at = line->rfind(field); at != std::string::npos) {
      length = parse_integer(trim(std::string_view(*line).substr(at + field.size())));
    }
  }
  if (!length || *length < 0) return Error{{}, "the header has no valid Content-Length"};
  if (*length > max_message_size) {
    return Error{{},
                 session::format_text("the limit for a message is {} MiB", max_message_size >> 20)};
  }
  return read_body(terminal, static_cast<size_t>(*length));
}

void serve(Server& server, session::Terminal& terminal) {
  while (!server.has_exited()) {
    const Result<std::optional<std::string>> message = read_message(terminal);
    std::vector<std::string> replies;
    if (!message) {
      replies = {Server::reject(message.error().message)};
    } else if (const std::optional<std::string>& json = *message) {
      replies = server.handle(*json);
    } else {
      return;
    }
    for (const std::string& reply : replies) {
      terminal.write_output(concat("Content-Length: ", reply.size(), "\r\n\r\n", reply));
    }
    if (!terminal.flush_output()) return;
  }
}

}  // namespace cantrip::devtools::lsp
