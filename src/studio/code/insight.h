#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "devtools/language/analysis.h"
#include "studio/editor/document.h"

namespace cantrip::studio {

// What the language tools know about a document's code. Analysing a large cart takes several times
// as long as all else that a key does, so it waits until typing pauses, or an answer is asked for.
class Insight {
 public:
  using Diagnostic = devtools::language::Diagnostic;

  static constexpr int steps_in_a_pause = 12;

  // `root` is what --root says, or empty.
  Insight(Document& document, std::string root);

  // Call it at each step. It returns whether it has just analysed the code again.
  bool step();
  bool is_current() const { return analysed_version_ == document_.version(); }
  // Returns the analysis of the code as it is now.
  const devtools::language::Analysis& analysis();
  // Returns the offset in that analysis of a file's cursor, or nothing if that is not in code.
  std::optional<int> cursor_in(const CodeFile& file);

  // These are as of the last analysis. Errors come before warnings.
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  const std::unordered_set<std::string>& function_names() const { return function_names_; }
  int tokens() const { return analysis_->tokens().total(); }
  int characters() const { return static_cast<int>(analysis_->source().text.size()); }

 private:
  Document& document_;
  std::string root_;
  std::unique_ptr<devtools::language::Analysis> analysis_;
  int64_t analysed_version_ = -1;
  int64_t seen_version_ = -1;
  int steps_since_change_ = 0;

  std::vector<Diagnostic> diagnostics_;
  std::unordered_set<std::string> function_names_;
};

}  // namespace cantrip::studio
