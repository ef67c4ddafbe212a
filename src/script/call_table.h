#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "base/concat.h"
#include "base/result.h"
#include "script/plain_value.h"

namespace cantrip::script {

// The C++ functions that cantrip's own Lua can call by name: the studio's screens through host(),
// and the test API through ask().
//
//   calls.add("row", [this](int number) { return plain_values(rows_[number].name, true); });
//
// A parameter is an int, Fixed, bool or std::string, or an optional one that may be nil. A last
// parameter of PlainValues takes all the remaining arguments. A function returns nothing, one such
// value, PlainValues, a Status or a Result<PlainValues>. An unknown name or an argument of the
// wrong type is an error.
class CallTable {
 public:
  template <typename Function>
  void add(const std::string& name, Function function) {
    functions_[name] = typed(std::function(std::move(function)));
  }

  // `request` is the name and then the arguments.
  Result<PlainValues> call(const PlainValues& request) const;

 private:
  using Arguments = std::span<const PlainValue>;
  using Untyped = std::function<Result<PlainValues>(Arguments)>;

  // Each of these reads the first of `rest`, and returns false if that has the wrong type.
  static bool read(Arguments rest, int& value);
  static bool read(Arguments rest, Fixed& value);
  static bool read(Arguments rest, bool& value);
  static bool read(Arguments rest, std::string& value);
  static bool read(Arguments rest, PlainValues& values);
  template <typename T>
  static bool read(Arguments rest, std::optional<T>& value) {
    return rest.empty() || std::holds_alternative<std::monostate>(rest[0]) ||
           read(rest, value.emplace());
  }

  template <typename Answer>
  static Result<PlainValues> to_results(Answer answer) {
    if constexpr (std::is_same_v<Answer, Status>) {
      return answer ? Result<PlainValues>(PlainValues{}) : answer.error();
    } else if constexpr (std::is_convertible_v<Answer, Result<PlainValues>>) {
      return answer;
    } else {
      return plain_values(std::move(answer));
    }
  }

  template <typename Answer, typename... Parameters>
  static Untyped typed(std::function<Answer(Parameters...)> function) {
    return [function = std::move(function)](Arguments arguments) -> Result<PlainValues> {
      std::tuple<std::decay_t<Parameters>...> values;
      size_t count = 0;
      [[maybe_unused]] const auto next = [&] {
        return arguments.subspan(std::min(count++, arguments.size()));
      };
      if (!std::apply([&](auto&... each) { return (read(next(), each) && ...); }, values)) {
        return Error{{}, concat("argument ", count, " has the wrong type")};
      }
      if constexpr (std::is_void_v<Answer>) {
        std::apply(function, std::move(values));
        return PlainValues{};
      } else {
        return to_results(std::apply(function, std::move(values)));
      }
    };
  }

  std::map<std::string, Untyped, std::less<>> functions_;
};

}  // namespace cantrip::script
