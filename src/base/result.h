#pragma once

#include <optional>
#include <string>
#include <utility>

namespace cantrip {

// A spot in a file that the user edits. Lines count from 1; 0 means the file as a whole.
struct Place {
  std::string file;
  int line = 0;

  bool operator==(const Place&) const = default;
};

struct Error {
  // The kind decides the exit status: 2 for input that cannot be used, 1 for a cart that fails.
  enum class Kind { input, cart };

  Place place;
  std::string message;  // UTF-8, one line
  Kind kind = Kind::input;
  std::string detail;  // further whole lines: the source line, a traceback

  // Returns "file:line: message" and then the detail, with no newline at the end.
  std::string describe() const;
};

// A value, or the reason why there is none.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

// Success, written `return {};`, or an error.
class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_.has_value(); }
  const Error& error() const { return *error_; }

 private:
  std::optional<Error> error_;
};

}  // namespace cantrip
