#include "devtools/dap/events.h"

#include <string_view>
#include <utility>

namespace cantrip::devtools::dap {
namespace {

// Returns the protocol's word for a reason, and what to show if the stop has no message.
std::pair<std::string_view, std::string_view> words_for(debug::Stop::Reason reason) {
  using enum debug::Stop::Reason;
  switch (reason) {
    case pause:
      return {"pause", ""};
    case step:
      return {"step", ""};
    case breakpoint:
      return {"breakpoint", ""};
    case write:
      return {"data breakpoint", ""};
    case pixel:
      return {"goto", ""};
    case overflow:
    case caught_error:
    case error:
      return {"exception", ""};
    case stop_call:
      return {"pause", "the cart has called stop()"};
    case ended:
      return {"pause", "the cart has ended"};
    case start_of_past:
      return {"entry", "there is nothing earlier"};
    case not_found:
      break;
  }
  return {"pause", "nothing was found"};
}

}  // namespace

Json capabilities() {
  constexpr std::string_view text = R"json({
    "exceptionBreakpointFilters": [
      {"filter": "errors", "label": "Errors", "default": true,
       "description": "Stop at an error that ends the cart"},
      {"filter": "caught", "label": "Errors in coroutines",
       "description": "Stop at an error that coresume() would hide"},
      {"filter": "overflow", "label": "Overflow",
       "description": "Stop at arithmetic whose result is outside -32768 to 32767.9999"}
    ],
    "supportsBreakpointLocationsRequest": true,
    "supportsConditionalBreakpoints": true,
    "supportsConfigurationDoneRequest": true,
    "supportsDataBreakpointBytes": true,
    "supportsDataBreakpoints": true,
    "supportsDelayedStackTraceLoading": true,
    "supportsEvaluateForHovers": true,
    "supportsExceptionInfoRequest": true,
    "supportsHitConditionalBreakpoints": true,
    "supportsLogPoints": true,
    "supportsReadMemoryRequest": true,
    "supportsSetVariable": true,
    "supportsStepBack": true,
    "supportsTerminateRequest": true,
    "supportsValueFormattingOptions": true,
    "supportsWriteMemoryRequest": true
  })json";
  return Json::parse(text, nullptr, false);
}

Json encode_stop(const debug::Stop& stop) {
  const auto [reason, description] = words_for(stop.reason);
  Json body;
  body["reason"] = reason;
  body["threadId"] = debug::main_thread;
  body["allThreadsStopped"] = true;
  if (!stop.message.empty()) {
    body["text"] = body["description"] = stop.message;
  } else if (!description.empty()) {
    body["description"] = description;
  }
  return body;
}

}  // namespace cantrip::devtools::dap
