// The target for the parser's error recovery, and for the tools that read its trees.
#include "support/tree_checks.h"
#include "targets.h"

namespace cantrip::fuzz {

void broken_code_target(std::string_view bytes) {
  const char* promise =
      testing::broken_promise_of_recovery(Source::from_file("fuzz.lua", std::string(bytes)));
  require(promise == nullptr, promise);
}

}  // namespace cantrip::fuzz
