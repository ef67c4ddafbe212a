#include "devtools/dap/inspection.h"

#include <algorithm>
#include <array>

#include "base/base64.h"
#include "base/concat.h"
#include "base/text.h"
#include "cart/png.h"
#include "console/inspector.h"
#include "machine/addresses.h"
#include "session/format_text.h"

namespace cantrip::devtools::dap {
namespace {

constexpr int memory_size = 0x10000;
constexpr debug::FrameId outside_any_call{debug::main_thread, INT32_MAX};

// An editor opens its view of memory from a variable, so the scope "Memory" has one for each
// region.
constexpr debug::Reference memory_scope = 1 << 30;

struct MemoryRegion {
  std::string_view name;
  int begin;
  int end;
};

constexpr auto memory_regions = [] {
  using namespace machine::addr;
  return std::to_array<MemoryRegion>({{"sprites", sheet, map},
                                      {"map", map, sprite_flags},
                                      {"flags", sprite_flags, music},
                                      {"music", music, sfx},
                                      {"sounds", sfx, rom_end},
                                      {"general use", rom_end, font},
                                      {"font", font, cart_data},
                                      {"cartdata", cart_data, registers},
                                      {"registers", registers, screen},
                                      {"screen", screen, memory_size / 2},
                                      {"upper memory", memory_size / 2, memory_size}});
}();

std::string address_text(int64_t address) { return session::format_text("{:#06x}", address); }

Json encode_regions() {
  Json list = Json::array();
  for (const MemoryRegion& region : memory_regions) {
    Json& json = list.emplace_back();
    json["name"] = region.name;
    json["value"] = concat(address_text(region.begin), '-', address_text(region.end - 1));
    json["memoryReference"] = address_text(region.begin);
    json["variablesReference"] = 0;
    json["presentationHint"]["attributes"].push_back("readOnly");
  }
  return list;
}

int read_address(Arguments& arguments, const char* name) {
  const std::string text = to_lower(trim(arguments.text(name)));
  const bool is_hex = text.starts_with("0x");
  const int64_t address = parse_integer(text.substr(is_hex ? 2 : 0), is_hex ? 16 : 10).value_or(-1);
  if (address >= 0 && address < memory_size) return static_cast<int>(address);
  arguments.refuse(name, "an address from 0 to 0xffff");
  return 0;
}

bool wants_hex(const Arguments& arguments) {
  return lsp::member(arguments["format"], {"hex"}) == true;
}

// Returns a line to stand for a cart that is between frames: the head of the callback that it will
// call next, or else its first line.
Place place_between_frames(console::Console& console) {
  const console::Inspector inspector(console);
  const script::SharedProgram& program = inspector.program();
  if (program == nullptr) return {};
  for (const std::string_view name : {"_update60", "_update", "_draw"}) {
    const auto* callback = script::function_of(script::raw_field(inspector.globals(), name));
    for (const script::Function& function : program->functions) {
      if (&function == callback) return program->source.place(function.line);
    }
  }
  return program->source.place(1);
}

}  // namespace

void Inspection::forget_frames() {
  first_frame_id_ += static_cast<int>(frames_.size());
  frames_.clear();
  long_lists_.clear();
}

Result<Json> Inspection::threads(Arguments& /*arguments*/) {
  Json body;
  for (const debug::Thread& thread : debugger_.threads()) {
    Json& json = body["threads"].emplace_back();
    json["id"] = thread.id;
    json["name"] = thread.name;
  }
  return body;
}

// VS Code shows no variables unless there is a frame with a source. So where none of the cart's
// code is running, one frame stands for the whole cart.
std::vector<debug::Frame> Inspection::frames_of(int64_t thread) {
  std::vector<debug::Frame> frames = debugger_.stack(thread);
  if (!frames.empty() || thread != debug::main_thread) return frames;
  if (const std::optional<Error>& error = console_.error(); error && error->place.line > 0) {
    return {{outside_any_call, "top level", {error->place.file, error->place.line}}};
  }
  const Place place = place_between_frames(console_);
  return {{outside_any_call, concat("after frame ", console_.frame()), {place.file, place.line}}};
}

Json Inspection::encode_frame(const debug::Frame& frame) {
  // A frame is given no end, since VS Code would select up to that, and a fix would type over it.
  Json json;
  if (frame.location.line > 0) {
    json = sources_.encode_place(frame.location);
  } else {
    json["line"] = json["column"] = 0;
  }
  json["id"] = first_frame_id_ + static_cast<int>(frames_.size());
  frames_.push_back(frame.id);
  json["name"] = concat(frame.name, frame.begins_coroutine ? " (coroutine)" : "");
  return json;
}

Result<Json> Inspection::stack_trace(Arguments& arguments) {
  if (!arguments.has("threadId")) arguments.refuse("threadId", "a whole number");
  const int64_t thread = arguments.integer_or("threadId", 0);
  const size_t first = arguments.optional_number("startFrame").value_or(0);
  const size_t levels = arguments.optional_number("levels").value_or(0);
  if (!arguments) return arguments.error();
  const std::vector<debug::Frame> frames = frames_of(thread);
  if (frames.empty()) return Error{{}, "there is no such thread"};
  Json body;
  body["totalFrames"] = frames.size();
  Json& list = body["stackFrames"] = Json::array();
  const size_t end = levels == 0 ? frames.size() : std::min(frames.size(), first + levels);
  for (size_t i = first; i < end; ++i) list.push_back(encode_frame(frames[i]));
  return body;
}

debug::FrameId Inspection::read_frame(Arguments& arguments) const {
  const std::optional<int> id = arguments.optional_number("frameId");
  if (!id) return outside_any_call;
  const int index = *id - first_frame_id_;
  if (index >= 0 && index < std::ssize(frames_)) return frames_[index];
  arguments.refuse("frameId", "the id of a frame of this stop");
  return outside_any_call;
}

Result<Json> Inspection::scopes(Arguments& arguments) {
  if (!arguments.has("frameId")) arguments.refuse("frameId", "the id of a frame of this stop");
  const debug::FrameId frame = read_frame(arguments);
  if (!arguments) return arguments.error();
  std::vector<debug::Scope> scopes = debugger_.scopes(frame);
  scopes.push_back({"Memory", memory_scope});
  Json body;
  for (const debug::Scope& scope : scopes) {
    Json& json = body["scopes"].emplace_back();
    json["name"] = scope.name;
    json["variablesReference"] = scope.variables;
    json["expensive"] = false;
    if (scope.name == "Locals") json["presentationHint"] = "locals";
  }
  return body;
}

Json Inspection::encode_value(const debug::Variable& variable, const char* key, bool in_hex) {
  constexpr int longest_whole_list = 100;
  Json json;
  json[key] = in_hex && !variable.hex.empty() ? variable.hex : variable.value;
  json["type"] = variable.type;
  json["variablesReference"] = variable.children;
  if (variable.child_count > longest_whole_list) {
    json["indexedVariables"] = variable.child_count;
    long_lists_.insert(variable.children);
  }
  return json;
}

Result<Json> Inspection::variables(Arguments& arguments) {
  const debug::Reference reference = arguments.number("variablesReference");
  const std::string filter = arguments.text_or("filter");
  const size_t first = arguments.optional_number("start").value_or(0);
  const size_t count = arguments.optional_number("count").value_or(0);
  if (!arguments) return arguments.error();
  Json body;
  Json& list = body["variables"] = Json::array();
  if (filter == (long_lists_.contains(reference) ? "named" : "indexed")) return body;
  if (reference == memory_scope) {
    list = encode_regions();
    return body;
  }
  for (const debug::Variable& variable :
       debugger_.variables(reference, first, count == 0 ? SIZE_MAX : count)) {
    Json& json = list.emplace_back(encode_value(variable, "value", wants_hex(arguments)));
    json["name"] = variable.name;
    if (!variable.expression.empty()) json["evaluateName"] = variable.expression;
  }
  return body;
}

Result<Json> Inspection::set_variable(Arguments& arguments) {
  const debug::Reference reference = arguments.number("variablesReference");
  const std::string name = arguments.text("name");
  const std::string value = arguments.text("value");
  if (!arguments) return arguments.error();
  const Result<debug::Variable> variable = debugger_.set_variable(reference, name, value);
  if (!variable) return variable.error();
  return encode_value(*variable, "value", wants_hex(arguments));
}

Result<Json> Inspection::evaluate(Arguments& arguments) {
  const std::string expression = arguments.text("expression");
  const debug::FrameId frame = read_frame(arguments);
  if (!arguments) return arguments.error();
  const Result<debug::Variable> value = debugger_.evaluate(expression, frame);
  if (!value) return Error{{}, value.error().message};
  return encode_value(*value, "result", wants_hex(arguments));
}

Json Inspection::encode_outcome(const debug::Outcome& outcome) {
  if (outcome.values.size() == 1) return encode_value(outcome.values[0], "result", false);
  std::string text;
  for (const debug::Variable& each : outcome.values) {
    text += concat(text.empty() ? "" : ", ", each.value);
  }
  Json body;
  body["result"] = std::move(text);
  body["variablesReference"] = 0;
  return body;
}

Result<Json> Inspection::exception_info(Arguments& /*arguments*/) {
  using enum debug::Stop::Reason;
  const debug::Stop& stop = *debugger_.stop();
  if (stop.reason != error && stop.reason != caught_error && stop.reason != overflow) {
    return Error{{}, "the cart has not stopped at an error"};
  }
  Json body;
  body["exceptionId"] = stop.reason == overflow ? "overflow"
                        : stop.reason == error  ? "error"
                                                : "error in a coroutine";
  body["description"] = stop.message;
  body["breakMode"] = stop.reason == error ? "unhandled" : "always";
  return body;
}

Result<debug::Target> Inspection::read_target(Arguments& arguments) {
  const std::string name = arguments.text("name");
  const debug::Reference reference = arguments.optional_number("variablesReference").value_or(0);
  const int size = std::max(1, arguments.optional_number("bytes").value_or(1));
  if (arguments.flag("asAddress")) {
    const int address = read_address(arguments, "name");
    return debug::Target::memory(address, std::min(size, memory_size - address));
  }
  if (reference == 0) return debugger_.target_of(name, read_frame(arguments));
  for (const MemoryRegion& region : memory_regions) {
    if (reference != memory_scope || name != region.name) continue;
    return debug::Target::memory(region.begin, region.end - region.begin);
  }
  return debugger_.target_of(reference, name);
}

Result<Json> Inspection::read_memory(Arguments& arguments) {
  const int64_t address =
      read_address(arguments, "memoryReference") + arguments.integer_or("offset", 0);
  const int count = arguments.number("count");
  if (!arguments) return arguments.error();
  if (address < 0) return Error{{}, "the offset leads to before the start of memory"};
  std::vector<uint8_t> bytes;
  if (address < memory_size) {
    bytes = debugger_.read_memory(static_cast<int>(address), std::min(count, memory_size));
  }
  Json body;
  body["address"] = address_text(address);
  body["data"] = encode_base64(as_text(bytes));
  return body;
}

Result<Json> Inspection::write_memory(Arguments& arguments) {
  const int64_t address =
      read_address(arguments, "memoryReference") + arguments.integer_or("offset", 0);
  const std::optional<std::string> bytes = decode_base64(arguments.text("data"));
  if (!bytes) arguments.refuse("data", "base64");
  const bool allows_part = arguments.flag("allowPartial");
  if (!arguments) return arguments.error();
  if (address < 0 || address >= memory_size ||
      (address + std::ssize(*bytes) > memory_size && !allows_part)) {
    return Error{{}, "memory is from 0 to 0xffff"};
  }
  Json body;
  body["bytesWritten"] = debugger_.write_memory(static_cast<int>(address), as_bytes(*bytes));
  return body;
}

Result<Json> Inspection::screen(Arguments& /*arguments*/) {
  Json body;
  body["png"] = encode_base64(cart::encode_png(cart::Image::from_picture(debugger_.picture())));
  body["frame"] = console_.frame();
  return body;
}

}  // namespace cantrip::devtools::dap
