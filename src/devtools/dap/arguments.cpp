#include "devtools/dap/arguments.h"

#include <algorithm>

#include "session/format_text.h"

namespace cantrip::devtools::dap {

std::string Arguments::text(const char* name) {
  const std::optional<std::string> text = lsp::read_string((*this)[name]);
  if (!text) refuse(name, "a string");
  return text.value_or("");
}

std::string Arguments::text_or(const char* name, const std::string& otherwise) {
  return has(name) ? text(name) : otherwise;
}

int Arguments::number(const char* name) {
  const std::optional<int> number = lsp::read_count((*this)[name]);
  if (!number) refuse(name, "a whole number, and not negative");
  return number.value_or(0);
}

std::optional<int> Arguments::optional_number(const char* name) {
  return has(name) ? std::optional(number(name)) : std::nullopt;
}

int64_t Arguments::integer_or(const char* name, int64_t otherwise) {
  constexpr double largest = 0x1p53;  // as in JavaScript
  const Json& json = (*this)[name];
  if (json.is_number_integer()) {
    return static_cast<int64_t>(std::clamp(json.get<double>(), -largest, largest));
  }
  if (has(name)) refuse(name, "a whole number");
  return otherwise;
}

bool Arguments::flag(const char* name, bool otherwise) {
  if ((*this)[name].is_boolean()) return (*this)[name].get<bool>();
  if (has(name)) refuse(name, "true or false");
  return otherwise;
}

Arguments Arguments::object(const char* name) {
  if (!(*this)[name].is_object()) refuse(name, "an object");
  return {(*this)[name], status_};
}

std::vector<Arguments> Arguments::objects(const char* name) {
  std::vector<Arguments> objects;
  const Json& list = (*this)[name];
  for (const Json& item : list) {
    if (!list.is_array() || !item.is_object()) refuse(name, "a list of objects");
    objects.emplace_back(item, status_);
  }
  return objects;
}

std::vector<std::string> Arguments::texts(const char* name) {
  std::vector<std::string> texts;
  const Json& list = (*this)[name];
  for (const Json& item : list) {
    if (!list.is_array() || !item.is_string()) refuse(name, "a list of strings");
    texts.push_back(lsp::read_string(item).value_or(""));
  }
  return texts;
}

void Arguments::refuse(const char* name, std::string_view expected) {
  if (status_) status_ = Error{{}, session::format_text("'{}' must be {}", name, expected)};
}

}  // namespace cantrip::devtools::dap
