#include <algorithm>
#include <array>
#include <set>

#include "base/ascii.h"
#include "base/concat.h"
#include "devtools/language/features.h"
#include "devtools/writing/check.h"
#include "lang/lint.h"
#include "lang/parser.h"
#include "lang/pedantic_lint.h"
#include "session/format_text.h"

namespace cantrip::devtools::language {
namespace {

Diagnostic diagnostic_of(const Analysis& analysis, const lang::SyntaxError& error) {
  return {
      analysis.location_of(error.span), true, {}, analysis.source().typed.restore(error.message)};
}

Diagnostic diagnostic_of(const Analysis& analysis, const lang::Warning& warning) {
  const bool is_unused = warning.kind == lang::unused_local ||
                         warning.kind == lang::unused_global ||
                         warning.kind == lang::unused_function;
  return {warning.span ? analysis.location_of(*warning.span) : analysis.location_of(warning.place),
          false, warning.kind, warning.message, is_unused};
}

// Returns a file's warnings, without those that may be mere effects of an error: part of broken
// code is not understood, and the names that it sets or reads are missed.
std::vector<const lang::Warning*> trusted_warnings(const Analysis& analysis,
                                                   const std::string& file) {
  const bool lacks_code = !analysis.program().errors.empty();
  const bool is_broken = lacks_code || !analysis.tree().errors.empty();
  std::set<int> broken_lines;
  for (const lang::SyntaxError& error : analysis.tree().errors) {
    broken_lines.insert(error.span.line);
  }

  std::vector<const lang::Warning*> trusted;
  for (const lang::Warning& warning : analysis.warnings()) {
    if (warning.place.file != file) continue;
    if (warning.span && broken_lines.contains(warning.span->line)) continue;
    if (is_broken && diagnostic_of(analysis, warning).is_unused_code) continue;
    if (lacks_code && warning.kind == lang::undefined_global) continue;
    trusted.push_back(&warning);
  }
  return trusted;
}

// Returns the ways to insert a token that a syntax error may be asking for.
std::vector<lang::Fix> insertions(const Analysis& analysis, const lang::SyntaxError& error,
                                  std::string_view token) {
  std::vector<lang::Fix> fixes;
  const auto insert_before = [&](int offset, const std::string& text) {
    const lang::Token* before = analysis.token_before(offset);
    if (before == nullptr) return;
    // An `end` goes on a line of its own, after any comment.
    const int at = token == "end" ? analysis.line_around(before->end).end : before->end;
    fixes.push_back({session::format_text("Insert '{}'", token), {at, at}, text});
  };
  const lang::Span line = analysis.line_around(error.span.begin);
  if (token == "end") {
    // The error is at the block's first word, and recovery has found where the block should stop.
    const std::string_view text = analysis.code(line);
    for (const lang::Node* node : analysis.tree().nodes) {
      if (node->span.begin != error.span.begin || node == analysis.tree().main) continue;
      insert_before(node->span.end,
                    concat('\n', text.substr(0, text.find_first_not_of(" \t")), token));
      break;
    }
  } else {
    const std::string text = concat(is_letter(token.front()) ? " " : "", token);
    insert_before(error.span.begin, text);
    insert_before(line.end, text);
  }
  return fixes;
}

// Tries the tokens that the error's message quotes, and returns the first insertion after which the
// code has fewer errors.
std::optional<lang::Fix> fix_for(const Analysis& analysis, const lang::SyntaxError& error) {
  constexpr auto tokens =
      std::to_array<std::string_view>({"end", "then", "do", ")", "]", "}", ","});
  for (const std::string_view token : tokens) {
    if (error.message.find(concat('\'', token, '\'')) == std::string::npos) continue;
    for (lang::Fix& fix : insertions(analysis, error, token)) {
      Source fixed = analysis.source();
      fixed.text.insert(fix.span.begin, fix.replacement);
      if (lang::parse_with_recovery(fixed).errors.size() < analysis.tree().errors.size()) {
        return fix;
      }
    }
  }
  return std::nullopt;
}

std::optional<lang::Fix> silencer_for(const Analysis& analysis, const lang::Warning& warning) {
  const std::optional<int> line = analysis.offset_of(warning.place.file, {warning.place.line - 1});
  if (!line) return std::nullopt;
  const int end = analysis.line_around(*line).end;
  const bool is_in_long_text =
      end < std::ssize(analysis.source().text) && analysis.is_in_text(end + 1);
  if (is_in_long_text) return std::nullopt;
  return lang::Fix{"Silence this line's warnings", {end, end}, " -- check: ok"};
}

}  // namespace

std::vector<Diagnostic> diagnose(const Analysis& analysis, const std::string& file) {
  const Program& program = analysis.program();
  std::vector<Diagnostic> found;
  for (const Error& error : program.errors) {
    found.push_back({analysis.location_of(error.place), true, {}, error.message});
  }
  for (const auto* errors : {&analysis.tree().errors, &analysis.tree().tolerated}) {
    for (const lang::SyntaxError& error : *errors) found.push_back(diagnostic_of(analysis, error));
  }
  if (!is_test_file(program.cart.name)) {
    for (const Error& excess : find_excesses(program.cart, analysis.tokens().total())) {
      found.push_back({analysis.location_of(Place{file}), true, {}, excess.message});
    }
  }
  for (const Error& doubt : program.cart.warnings) {
    found.push_back({analysis.location_of(doubt.place), false, "cart-file", doubt.message});
  }
  std::erase_if(found, [&](const Diagnostic& each) { return each.location.file != file; });
  for (const lang::Warning* warning : trusted_warnings(analysis, file)) {
    found.push_back(diagnostic_of(analysis, *warning));
  }
  return found;
}

std::vector<QuickFix> find_fixes(const Analysis& analysis, const Location& lines) {
  const auto is_wanted = [&](const Diagnostic& diagnostic) {
    const Location& at = diagnostic.location;
    return at.file == lines.file && at.range.begin.line <= lines.range.end.line &&
           at.range.end.line >= lines.range.begin.line;
  };
  std::vector<QuickFix> fixes;
  const auto offer = [&](const Diagnostic& diagnostic, const std::optional<lang::Fix>& fix) {
    if (!fix) return;
    TextEdit edit{analysis.location_of(fix->span), analysis.to_utf8(fix->replacement)};
    if (edit.location.file == lines.file) {
      fixes.push_back({fix->title, diagnostic, std::move(edit)});
    }
  };
  // Each fix for an error costs a parse, so only the first error in the range gets one.
  for (const lang::SyntaxError& error : analysis.tree().errors) {
    const Diagnostic diagnostic = diagnostic_of(analysis, error);
    if (!is_wanted(diagnostic)) continue;
    offer(diagnostic, fix_for(analysis, error));
    break;
  }
  std::set<int> silenceable_lines;
  for (const lang::Warning* warning : trusted_warnings(analysis, lines.file)) {
    const Diagnostic diagnostic = diagnostic_of(analysis, *warning);
    if (!is_wanted(diagnostic)) continue;
    offer(diagnostic, warning->fix);
    if (silenceable_lines.insert(warning->place.line).second) {
      offer(diagnostic, silencer_for(analysis, *warning));
    }
  }
  return fixes;
}

}  // namespace cantrip::devtools::language
