#include "script/convert.h"

#include "base/concat.h"
#include "base/text.h"

namespace cantrip::script {

std::string to_text(Value value) {
  if (value.is_string()) return std::string(value.text());
  if (value.is_number()) return to_string(value.number());
  if (value.is_boolean()) return value.is_true() ? "true" : "false";
  return concat("[", type_name(value), "]");
}

std::string to_lua_text(Value value) {
  if (value.is_nil()) return "nil";
  if (value.is_string() || value.is_number() || value.is_boolean()) return to_text(value);
  // Serial numbers stand in for addresses. Those of natives are kept apart from objects'.
  const uint32_t address = value.is_object() ? serial_of(value) : ~uint32_t{value.native_number()};
  return concat(type_name(value), ": 0x", to_hex(address, 8));
}

PlainValue to_plain(Value value) {
  if (value.is_nil()) return {};
  if (value.is_boolean()) return value.is_true();
  if (value.is_number()) return value.number();
  return to_text(value);
}

Value from_plain(Heap& heap, const PlainValue& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return Value::boolean(*truth);
  if (const auto* number = std::get_if<Fixed>(&value)) return *number;
  if (const auto* text = std::get_if<std::string>(&value)) return heap.string(*text);
  return {};
}

}  // namespace cantrip::script
