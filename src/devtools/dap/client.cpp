#include "devtools/dap/client.h"

#include <utility>

#include "base/concat.h"
#include "devtools/shared/message_stream.h"

namespace cantrip::devtools::dap {

void Client::respond(const Request& request, Result<Json> body) {
  Json message;
  message["type"] = "response";
  message["request_seq"] = request.number;
  message["command"] = request.command;
  message["success"] = static_cast<bool>(body);
  if (!body) {
    message["message"] = body.error().describe();
    message["body"] = Json::object();
  } else if (!body->is_null()) {
    message["body"] = std::move(*body);
  }
  send(std::move(message));
}

void Client::send_event(std::string_view name, Json body) {
  Json message;
  message["type"] = "event";
  message["event"] = name;
  if (!body.is_null()) message["body"] = std::move(body);
  send(std::move(message));
}

Status Client::flush_output() {
  send_gathered();
  return streams_.flush_output();
}

void Client::write_error_line(std::string_view line) { gather("console", concat(line, '\n')); }

void Client::gather(std::string_view category, std::string_view text) {
  if (category != category_) send_gathered();
  category_ = category;
  gathered_ += text;
}

void Client::send_gathered() {
  if (gathered_.empty()) return;
  Json body;
  body["category"] = category_;
  body["output"] = std::exchange(gathered_, {});
  send_event("output", std::move(body));
}

void Client::send(Json message) {
  send_gathered();
  message["seq"] = ++messages_sent_;
  // A file's name, or what a cart sends by serial(), need not be UTF-8.
  write_message(streams_, message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace cantrip::devtools::dap
