#pragma once

#include <optional>
#include <string>

#include "base/result.h"
#include "devtools/lsp/server.h"
#include "session/platform/terminal.h"

// On a stream, each message of the protocol is a header with its length, a blank line, and JSON.
namespace cantrip::devtools::lsp {

inline constexpr int64_t max_message_size = 64 << 20;

// Reads the JSON of the next message, or nothing at the end of the input. After a malformed header,
// which is an error, the next call searches for the next `Content-Length`.
Result<std::optional<std::string>> read_message(session::Terminal& terminal);

// Serves standard input and output until the client exits or the input ends.
void serve(Server& server, session::Terminal& terminal);

}  // namespace cantrip::devtools::lsp
