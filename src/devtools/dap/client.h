#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/result.h"
#include "devtools/dap/arguments.h"
#include "session/platform/terminal.h"

namespace cantrip::devtools::dap {

// What a response must repeat of its request.
struct Request {
  int64_t number = 0;
  std::string command;
};

// The editor, as something to send messages to. The protocol has the standard streams, so this is
// also the cart's terminal: what is written to it becomes `output` events, and it has no input.
class Client final : public session::Terminal {
 public:
  explicit Client(session::Terminal& streams) : streams_(streams) {}

  // A body that is null is left out.
  void respond(const Request& request, Result<Json> body);
  void send_event(std::string_view name, Json body = nullptr);
  // Sends the output that has gathered since the last message. Fails if the editor has gone.
  Status flush_output() override;

  void write_output(std::string_view bytes) override { gather("stdout", bytes); }
  bool interrupted() const override { return streams_.interrupted(); }

 private:
  void write_error_line(std::string_view line) override;
  void gather(std::string_view category, std::string_view text);
  void send_gathered();
  void send(Json message);

  session::Terminal& streams_;
  int64_t messages_sent_ = 0;
  std::string category_;
  std::string gathered_;
};

}  // namespace cantrip::devtools::dap
