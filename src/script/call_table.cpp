#include "script/call_table.h"

namespace cantrip::script {
namespace {

template <typename T>
bool read_first(std::span<const PlainValue> rest, T& value) {
  const T* given = rest.empty() ? nullptr : std::get_if<T>(rest.data());
  if (given != nullptr) value = *given;
  return given != nullptr;
}

}  // namespace

Result<PlainValues> CallTable::call(const PlainValues& request) const {
  std::string name;
  const auto found = read_first(request, name) ? functions_.find(name) : functions_.end();
  if (found == functions_.end()) return Error{{}, concat("there is no call named '", name, "'")};
  return found->second(Arguments(request).subspan(1));
}

bool CallTable::read(Arguments rest, int& value) {
  Fixed number;
  const bool is_number = read_first(rest, number);
  value = number.to_int();
  return is_number;
}

bool CallTable::read(Arguments rest, Fixed& value) { return read_first(rest, value); }
bool CallTable::read(Arguments rest, std::string& value) { return read_first(rest, value); }

// As in Lua, every value has a truth.
bool CallTable::read(Arguments rest, bool& value) {
  if (!read_first(rest, value)) {
    value = !rest.empty() && !std::holds_alternative<std::monostate>(rest[0]);
  }
  return true;
}

bool CallTable::read(Arguments rest, PlainValues& values) {
  values.assign(rest.begin(), rest.end());
  return true;
}

}  // namespace cantrip::script
