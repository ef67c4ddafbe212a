#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "console/inspector.h"
#include "lang/syntax.h"

namespace cantrip::devtools::debug {

// An expression that is worked out by reading the cart, with no code run. Running code means saving
// and loading a state around it, which is far too slow for a condition in an inner loop.
class PlainExpression {
 public:
  // The code is P8SCII.
  explicit PlainExpression(const std::string& code);

  // Returns nothing if it would take a call, a metamethod or a new object, or would fail. Of two
  // `locals` with one name, the later is meant.
  std::optional<lua::Value> value(const console::Inspector& inspector,
                                  const std::vector<script::Variable>& locals) const;

  // These return the code, and its tree if it is a single expression.
  const std::string& code() const { return code_; }
  const lang::Expression* root() const { return root_; }
  std::string code_of(const lang::Expression& part) const;

 private:
  std::string code_;
  std::shared_ptr<const lang::Tree> tree_;
  const lang::Expression* root_ = nullptr;
};

}  // namespace cantrip::devtools::debug
