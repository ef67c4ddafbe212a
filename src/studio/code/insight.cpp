#include "studio/code/insight.h"

#include <utility>

#include "devtools/language/features.h"
#include "studio/code/tabs.h"

namespace cantrip::studio {

Insight::Insight(Document& document, std::string root)
    : document_(document), root_(std::move(root)) {
  analysis();
}

bool Insight::step() {
  if (std::exchange(seen_version_, document_.version()) != document_.version()) {
    steps_since_change_ = 0;
  }
  if (is_current() || ++steps_since_change_ < steps_in_a_pause) return false;
  analysis();
  return true;
}

const devtools::language::Analysis& Insight::analysis() {
  namespace language = devtools::language;
  if (is_current()) return *analysis_;
  document_.update_includes();
  analysed_version_ = document_.version();
  const std::vector<CodeFile*> files = document_.code_files();
  analysis_ = std::make_unique<language::Analysis>(language::load_program(
      language::Documents(document_.edited_files()), files.front()->path(), root_));

  diagnostics_.clear();
  for (const CodeFile* file : files) {
    for (Diagnostic& found : language::diagnose(*analysis_, file->path())) {
      diagnostics_.push_back(std::move(found));
    }
  }
  std::stable_sort(
      diagnostics_.begin(), diagnostics_.end(),
      [](const Diagnostic& a, const Diagnostic& b) { return a.is_error && !b.is_error; });

  function_names_.clear();
  for (const lang::Symbol& symbol : analysis_->index().symbols()) {
    if (language::function_of(symbol.definition()) != nullptr) {
      function_names_.insert(analysis_->to_utf8(symbol.name));
    }
  }
  return *analysis_;
}

std::optional<int> Insight::cursor_in(const CodeFile& file) {
  return analysis().offset_of(file.path(), position_in(file, file.text().selection().cursor));
}

}  // namespace cantrip::studio
