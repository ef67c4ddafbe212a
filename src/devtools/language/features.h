#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "devtools/language/analysis.h"
#include "devtools/language/answers.h"

// What an editor can ask about one program. LanguageService finds the program for a file, and joins
// the answers where a file is part of several.
namespace cantrip::devtools::language {

// diagnostics.cpp
std::vector<Diagnostic> diagnose(const Analysis& analysis, const std::string& file);
// Returns the fixes for the diagnostics on the lines of a range.
std::vector<QuickFix> find_fixes(const Analysis& analysis, const Location& lines);

// completion.cpp
Completions complete(const Analysis& analysis, int cursor);

// signatures.cpp
std::vector<Signature> signatures_of(const api::ApiFunction& function);
// Returns the signature of a definition that assigns a function.
Signature signature_of(const Analysis& analysis, const lang::Reference& definition);
// Returns the comment on the lines above a definition, or else the one at the end of its line.
std::string comment_on(const Analysis& analysis, const lang::Reference& definition);
std::optional<SignatureHelp> help_with_call(const Analysis& analysis, int cursor);

// hover.cpp
std::optional<Hover> describe_at(const Analysis& analysis, int cursor);
// Describes the size of the whole cart. It compresses the code, and so is slower than the rest.
Hover describe_cart(const Analysis& analysis);

// console_values.cpp
// Explains the sprite, colour or address that the code at the cursor stands for.
std::optional<Hover> describe_value_at(const Analysis& analysis, int cursor);
std::vector<Swatch> find_swatches(const Analysis& analysis, const std::string& file);
// Returns the number of the colour that is closest to 0xRRGGBB, among the usual 16 unless another
// is an exact match.
int nearest_color_number(uint32_t rgb);

// navigation.cpp
std::vector<Location> find_definitions(const Analysis& analysis, int cursor);
// Returns every mention of a symbol, and of any that is the same variable by way of _ENV.
std::vector<const lang::Reference*> find_mentions(const Analysis& analysis,
                                                  const lang::Symbol& symbol);
// Returns where a mention's name is, which leaves out the quotes of `t["name"]`.
lang::Span name_span(const Analysis& analysis, const lang::Reference& mention);

// rename.cpp
Status check_can_rename(const Analysis& analysis, const lang::Symbol& symbol);
// Fails if the new name, which is UTF-8, would change what the code does.
Result<Renaming> rename_symbol(const Analysis& analysis, const lang::Symbol& symbol,
                               std::string_view name);

// outline.cpp
std::vector<OutlineItem> outline_of(const Analysis& analysis, const std::string& file);
// Returns the tokens of the cart, and of each tab and function in the file.
std::vector<Note> token_notes(const Analysis& analysis, const std::string& file);
ProgramSummary summarize_program(const Analysis& analysis, const std::string& file);
std::string describe_tokens(int count);

// highlights.cpp
std::vector<Highlight> highlight(const Analysis& analysis, const std::string& file);

// formatting.cpp
// Indents each line of a file by `step` for each level. It fails if the code has an error.
Result<std::vector<TextEdit>> format_file(const Analysis& analysis, const std::string& file,
                                          std::string_view step);

}  // namespace cantrip::devtools::language
