#include "devtools/language/language_service.h"

#include <algorithm>
#include <set>

#include "devtools/language/features.h"
#include "lang/pedantic_lint.h"

namespace cantrip::devtools::language {
namespace {

const lang::Reference* mention_at(const Analysis& analysis, const std::string& file,
                                  Position position) {
  const std::optional<int> cursor = analysis.offset_of(file, position);
  return cursor ? analysis.index().reference_at(*cursor) : nullptr;
}

Error no_name_here() { return {{}, "there is no name here"}; }

// Whether the symbol is one of the test API's, which in a test hides a cart's name.
bool is_test_api(const Analysis& analysis, const lang::Symbol& symbol) {
  const int line = symbol.references.front()->span.line;
  return analysis.source().place(line).file == test_declarations_name;
}

}  // namespace

void LanguageService::open(const std::string& file, std::string text) {
  documents_.set_text(file, std::move(text));
  rescan();
}

void LanguageService::edit(const std::string& file, std::optional<Range> range,
                           std::string_view text) {
  if (range) {
    documents_.edit(file, *range, text);
  } else {
    documents_.set_text(file, std::string(text));
  }
}

void LanguageService::close(const std::string& file) {
  documents_.close(file);
  rescan();
}

std::vector<std::string> LanguageService::files_in_use() {
  std::set<std::string> files;
  for (const std::string& open : documents_.open_paths()) {
    files.insert(open);
    for (const auto& [file, text] : analysis_of(open).program().texts) files.insert(file);
  }
  return {files.begin(), files.end()};
}

const Analysis& LanguageService::analysis_of(const std::string& file) {
  return *workspace_.analysis(workspace_.main_program_of(file));
}

// One cart cannot tell whether a function in a shared file is unused. `is_shared` keeps the answer
// for the file between calls.
bool LanguageService::is_used_elsewhere(const Diagnostic& diagnostic,
                                        std::optional<bool>& is_shared) {
  if (diagnostic.kind != lang::unused_global && diagnostic.kind != lang::unused_function) {
    return false;
  }
  if (!is_shared) is_shared = workspace_.is_shared(diagnostic.location.file);
  return *is_shared;
}

std::vector<Diagnostic> LanguageService::diagnostics(const std::string& file) {
  std::vector<Diagnostic> found = diagnose(analysis_of(file), file);
  std::optional<bool> is_shared;
  std::erase_if(found, [&](const Diagnostic& each) { return is_used_elsewhere(each, is_shared); });
  return found;
}

std::vector<QuickFix> LanguageService::quick_fixes(const std::string& file, Range range) {
  std::vector<QuickFix> fixes = find_fixes(analysis_of(file), {file, range});
  std::optional<bool> is_shared;
  std::erase_if(
      fixes, [&](const QuickFix& each) { return is_used_elsewhere(each.diagnostic, is_shared); });
  return fixes;
}

Completions LanguageService::completions(const std::string& file, Position position) {
  const Analysis& analysis = analysis_of(file);
  const std::optional<int> cursor = analysis.offset_of(file, position);
  return cursor ? complete(analysis, *cursor) : Completions{};
}

std::optional<SignatureHelp> LanguageService::signature_help(const std::string& file,
                                                             Position position) {
  const Analysis& analysis = analysis_of(file);
  const std::optional<int> cursor = analysis.offset_of(file, position);
  return cursor ? help_with_call(analysis, *cursor) : std::nullopt;
}

std::optional<Hover> LanguageService::hover(const std::string& file, Position position) {
  const Analysis& analysis = analysis_of(file);
  if (const std::optional<int> cursor = analysis.offset_of(file, position)) {
    return describe_at(analysis, *cursor);
  }
  const Range heading = analysis.location_of(analysis.heading_of(file)).range;
  if (position.line != heading.begin.line) return std::nullopt;
  Hover hover = describe_cart(analysis);
  hover.range = heading;
  return hover;
}

std::vector<Location> LanguageService::definitions(const std::string& file, Position position) {
  const Analysis& analysis = analysis_of(file);
  const Program& program = analysis.program();
  const std::optional<int> cursor = analysis.offset_of(file, position);
  std::vector<Location> found =
      cursor ? find_definitions(analysis, *cursor) : std::vector<Location>{};
  for (const Program::Include& include : program.includes) {
    if (include.line == Place{file, position.line + 1}) found.push_back({include.file});
  }
  std::erase_if(found, [&](const Location& each) { return !program.texts.contains(each.file); });
  return found;
}

// Returns the symbol at a position in each program that it reaches. A name that a cart shares with
// an included file is also the name of that file's other carts, and so on from their files.
std::vector<LanguageService::Target> LanguageService::targets_at(const std::string& file,
                                                                 Position position) {
  std::vector<Target> targets;
  std::set<const lang::Symbol*> symbols_seen;
  std::set<std::string> files_seen;
  for (std::vector<Location> pending{{file, {position, position}}}; !pending.empty();) {
    const Location from = std::move(pending.back());
    pending.pop_back();
    for (const std::string& program : workspace_.programs_of(from.file)) {
      const std::shared_ptr<const Analysis> kept = workspace_.analysis(program);
      const Analysis& analysis = *kept;
      const lang::Reference* mention = mention_at(analysis, from.file, from.range.begin);
      if (mention == nullptr || !symbols_seen.insert(mention->symbol).second) continue;
      if (!targets.empty() && is_test_api(analysis, *mention->symbol)) continue;
      targets.push_back({kept, mention});
      for (const lang::Reference* each : find_mentions(analysis, *mention->symbol)) {
        Location location = analysis.location_of(each->span);
        if (analysis.program().texts.contains(location.file) &&
            files_seen.insert(location.file).second) {
          pending.push_back(std::move(location));
        }
      }
    }
  }
  return targets;
}

std::vector<Location> LanguageService::references(const std::string& file, Position position,
                                                  bool with_definition) {
  std::set<Location> found;
  for (const auto& [analysis, mention] : targets_at(file, position)) {
    const lang::Reference* left_out = with_definition ? nullptr : analysis->definition_of(*mention);
    for (const lang::Reference* each : find_mentions(*analysis, *mention->symbol)) {
      Location location = analysis->location_of(name_span(*analysis, *each));
      if (each != left_out && analysis->program().texts.contains(location.file)) {
        found.insert(std::move(location));
      }
    }
  }
  return {found.begin(), found.end()};
}

Result<Renaming> LanguageService::rename(const std::string& file, Position position,
                                         std::string_view name) {
  const std::vector<Target> targets = targets_at(file, position);
  if (targets.empty()) return no_name_here();
  Renaming whole;
  std::set<Location> edited;
  for (const auto& [analysis, mention] : targets) {
    Result<Renaming> part = rename_symbol(*analysis, *mention->symbol, name);
    if (!part) return part;
    for (TextEdit& edit : part->edits) {
      if (edited.insert(edit.location).second) whole.edits.push_back(std::move(edit));
    }
    if (whole.caution.empty()) whole.caution = std::move(part->caution);
  }
  return whole;
}

Result<Range> LanguageService::name_to_rename(const std::string& file, Position position) {
  const Analysis& analysis = analysis_of(file);
  const lang::Reference* mention = mention_at(analysis, file, position);
  if (mention == nullptr) return no_name_here();
  if (Status status = check_can_rename(analysis, *mention->symbol); !status) return status.error();
  return analysis.location_of(name_span(analysis, *mention)).range;
}

std::vector<Range> LanguageService::occurrences(const std::string& file, Position position) {
  const Analysis& analysis = analysis_of(file);
  const lang::Reference* mention = mention_at(analysis, file, position);
  if (mention == nullptr) return {};
  std::vector<Range> ranges;
  for (const lang::Reference* each : find_mentions(analysis, *mention->symbol)) {
    const Location location = analysis.location_of(name_span(analysis, *each));
    if (location.file == file) ranges.push_back(location.range);
  }
  return ranges;
}

std::vector<OutlineItem> LanguageService::outline(const std::string& file) {
  return outline_of(analysis_of(file), file);
}

std::vector<Highlight> LanguageService::highlights(const std::string& file) {
  return highlight(analysis_of(file), file);
}

std::vector<Note> LanguageService::notes(const std::string& file) {
  return token_notes(analysis_of(file), file);
}

ProgramSummary LanguageService::program(const std::string& file) {
  return summarize_program(analysis_of(file), file);
}

std::vector<Swatch> LanguageService::swatches(const std::string& file) {
  return find_swatches(analysis_of(file), file);
}

Result<std::vector<TextEdit>> LanguageService::format(const std::string& file,
                                                      std::string_view step) {
  return format_file(analysis_of(file), file, step);
}

}  // namespace cantrip::devtools::language
