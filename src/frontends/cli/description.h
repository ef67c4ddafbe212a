#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "session/platform/platform.h"

// How a command describes itself to the parser, and what it gets back.
namespace cantrip::cli {

// The exit status.
enum class Exit { success = 0, cart_failed = 1, bad_input = 2 };

struct Range {
  int64_t least;
  int64_t most;
};

struct Option {
  // A flag:    "--json"; "--frames N"; "-o,--output FILE"; "--with FILE..." can be repeated.
  // An operand: "CART"; "[CART]" can be left out; "[PATH...]" stands for any number.
  std::string_view usage;
  std::string_view help;
  std::optional<Range> range;  // makes the value a whole number, within these bounds
};

// The values that the user gave, by each option's long name, such as "--output", "CART" or "PATH".
class Arguments {
 public:
  void set(std::string name, std::vector<std::string> values);

  bool has(std::string_view name) const;
  // Each returns an empty result if the option was not given.
  std::string text(std::string_view name) const;
  std::vector<std::string> texts(std::string_view name) const;
  // These two are for an option that has a range.
  std::optional<int64_t> number(std::string_view name) const;
  int number_or(std::string_view name, int otherwise) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<Option> options;
  Exit (*run)(const session::Platform& platform, const Arguments& arguments);
  std::string_view notes;  // shown at the end of its --help
};

}  // namespace cantrip::cli
