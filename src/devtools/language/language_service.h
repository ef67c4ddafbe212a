#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "devtools/language/answers.h"
#include "devtools/language/documents.h"
#include "devtools/language/workspace.h"

namespace cantrip::devtools::language {

// The language service answers an editor's questions about carts and the files that they include,
// while those are being typed. It knows no protocol: devtools/lsp is one thin layer over it.
//
// Every `file` is a path as FileSystem::real_path() gives it. A program is analysed when it is
// first asked about after a change, so any number of edits cost one analysis.
class LanguageService {
 public:
  // `root` is what --root says, or empty.
  explicit LanguageService(session::FileSystem& fs, std::string root = {})
      : documents_(fs), workspace_(documents_, std::move(root)) {}

  // While a file is open, the editor's text is used in place of the stored one.
  void open(const std::string& file, std::string text);
  // With no range, `text` replaces the whole file.
  void edit(const std::string& file, std::optional<Range> range, std::string_view text);
  void close(const std::string& file);
  bool is_open(const std::string& file) const { return documents_.is_open(file); }
  // Looks for carts again. Changes to files that are already known need no notice.
  void rescan() { workspace_.forget_folders(); }
  // Returns the open files, and the other text files of their programs.
  std::vector<std::string> files_in_use();

  std::vector<Diagnostic> diagnostics(const std::string& file);
  std::vector<QuickFix> quick_fixes(const std::string& file, Range range);
  Completions completions(const std::string& file, Position position);
  std::optional<SignatureHelp> signature_help(const std::string& file, Position position);
  std::optional<Hover> hover(const std::string& file, Position position);

  std::vector<Location> definitions(const std::string& file, Position position);
  // These two follow a name into every cart and test that shares a file in which it is mentioned.
  std::vector<Location> references(const std::string& file, Position position,
                                   bool with_definition);
  Result<Renaming> rename(const std::string& file, Position position, std::string_view name);
  // Returns the range of the name at a position, or the reason why it cannot be renamed.
  Result<Range> name_to_rename(const std::string& file, Position position);
  // Returns the mentions in this file alone.
  std::vector<Range> occurrences(const std::string& file, Position position);

  std::vector<OutlineItem> outline(const std::string& file);
  std::vector<Highlight> highlights(const std::string& file);
  std::vector<Note> notes(const std::string& file);
  ProgramSummary program(const std::string& file);
  std::vector<Swatch> swatches(const std::string& file);
  // `step` is one level of indentation.
  Result<std::vector<TextEdit>> format(const std::string& file, std::string_view step);

 private:
  struct Target {
    std::shared_ptr<const Analysis> analysis;
    const lang::Reference* mention = nullptr;
  };

  // The result lasts until the next call.
  const Analysis& analysis_of(const std::string& file);
  std::vector<Target> targets_at(const std::string& file, Position position);
  bool is_used_elsewhere(const Diagnostic& diagnostic, std::optional<bool>& is_shared);

  Documents documents_;
  Workspace workspace_;
};

}  // namespace cantrip::devtools::language
