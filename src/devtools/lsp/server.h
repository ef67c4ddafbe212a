#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "session/platform/file_system.h"

namespace cantrip::devtools::lsp {

// The server speaks version 3.17 of the Language Server Protocol for a LanguageService. It takes
// and gives whole messages, so it can sit behind a stream or behind a call from a web page.
class Server {
 public:
  // `root` is what --root says, or empty.
  explicit Server(session::FileSystem& fs, std::string root = {});
  ~Server();

  // Takes the JSON of one message, however malformed, and returns the messages to send back.
  std::vector<std::string> handle(std::string_view message);
  // Returns the reply to a message that could not even be read.
  static std::string reject(std::string_view reason);

  bool has_exited() const;
  // Whether the client has asked for a shutdown, as it should before it leaves.
  bool was_shut_down() const;

 private:
  class Connection;  // It keeps the JSON library out of this header.

  std::unique_ptr<Connection> connection_;
};

}  // namespace cantrip::devtools::lsp
