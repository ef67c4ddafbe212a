#include "devtools/lsp/transport.h"

#include "devtools/shared/message_stream.h"

namespace cantrip::devtools::lsp {

void serve(Server& server, session::Terminal& terminal) {
  MessageReader reader;
  while (!server.has_exited()) {
    const std::optional<Result<std::string>> message = reader.read(terminal, true);
    if (!message) return;
    const std::vector<std::string> replies =
        *message ? server.handle(**message) : std::vector{Server::reject(message->error().message)};
    for (const std::string& reply : replies) write_message(terminal, reply);
    if (!terminal.flush_output()) return;
  }
}

}  // namespace cantrip::devtools::lsp
