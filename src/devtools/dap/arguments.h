#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "devtools/lsp/json.h"

namespace cantrip::devtools::dap {

using lsp::Json;

// Reads the arguments of a request. One that is missing or malformed reads as empty and sets
// `status`, so a handler reads all that it needs and then checks once:
//
//   const int line = arguments.number("line");
//   const std::optional<int> column = arguments.optional_number("column");
//   if (!arguments) return arguments.error();
class Arguments {
 public:
  // Both must outlive this object, and any that it gives.
  Arguments(const Json& json, Status& status) : json_(json), status_(status) {}

  explicit operator bool() const { return static_cast<bool>(status_); }
  const Error& error() const { return status_.error(); }

  const Json& operator[](const char* name) const { return lsp::member(json_, {name}); }
  bool has(const char* name) const { return !(*this)[name].is_null(); }

  std::string text(const char* name);
  std::string text_or(const char* name, const std::string& otherwise = {});
  // A number is whole and not negative, and one that is huge is cut down to leave room to add to.
  int number(const char* name);
  std::optional<int> optional_number(const char* name);
  int64_t integer_or(const char* name, int64_t otherwise);
  bool flag(const char* name, bool otherwise = false);
  Arguments object(const char* name);
  // Each gives an empty list if there is none.
  std::vector<Arguments> objects(const char* name);
  std::vector<std::string> texts(const char* name);

  // Records that an argument is not what it should be, such as "a string".
  void refuse(const char* name, std::string_view expected);

 private:
  const Json& json_;
  Status& status_;
};

}  // namespace cantrip::devtools::dap
