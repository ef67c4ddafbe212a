#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "api/api.h"
#include "devtools/language/answers.h"
#include "devtools/language/program.h"
#include "lang/index.h"
#include "lang/source_map.h"
#include "lang/token_count.h"
#include "lang/warning.h"

namespace cantrip::devtools::language {

// A program as it is at one moment, parsed and indexed. The code may be broken. An offset or a
// cursor counts bytes of source().text.
class Analysis {
 public:
  explicit Analysis(Program program);
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  const Program& program() const { return program_; }
  const Source& source() const { return program_.cart.source; }
  const lang::Tree& tree() const { return tree_; }
  const lang::SymbolIndex& index() const { return index_; }
  const lang::TokenCounter& tokens() const { return tokens_; }
  const std::vector<lang::Warning>& warnings() const;

  // Returns nothing for a position outside the code, such as in a row of sprites.
  std::optional<int> offset_of(const std::string& file, Position position) const;
  // A span that runs on into another file is cut down to its start.
  Location location_of(lang::Span span) const;
  // Returns a line of a file without its indentation. Line 0 gives the file's heading.
  Location location_of(const Place& line) const;
  // Returns the line `__lua__` of a cart, or the first line of any other file.
  Place heading_of(const std::string& file) const;

  std::string_view code(lang::Span span) const;
  std::string to_utf8(std::string_view code) const { return source().typed.to_utf8(code); }
  // Returns the line around an offset, without its line break.
  lang::Span line_around(int offset) const;
  // Whether text that is typed at the cursor would become part of a string or a comment.
  bool is_in_text(int cursor) const;
  // Returns the last token that ends at or before the offset, or null.
  const lang::Token* token_before(int offset) const;

  // Returns the variable or field that holds the table `object`, as far as the code shows it. The
  // owner of `self` is the table that the method was defined in.
  const lang::Symbol* owner_of(const lang::Expression* object) const;
  // Returns the likeliest definition of what a reference names, or null. Of the fields with one
  // name, that is the one in a table with the same owner.
  const lang::Reference* definition_of(const lang::Reference& reference) const;

 private:
  const Program program_;
  const lang::Tree tree_;
  const lang::SymbolIndex index_;
  const lang::SourceMap map_;
  const lang::TokenCounter tokens_;
  std::unordered_map<const lang::Expression*, const lang::Symbol*> table_owners_;
  std::unordered_map<const lang::Local*, const lang::Symbol*> self_owners_;
  std::unordered_map<std::string, std::vector<std::string_view>> lines_;  // of each file's text
  mutable std::optional<std::vector<lang::Warning>> warnings_;
};

// Returns the function that a definition assigns, or null. `definition` may be null.
const lang::Function* function_of(const lang::Reference* definition);
// Returns the API function of a global's name, unless the cart defines a function of that name.
const api::ApiFunction* api_function_of(const lang::Symbol* symbol);
bool is_callback(std::string_view name);
// Whether P8SCII text is one name, and not a keyword.
bool is_valid_name(std::string_view text);

}  // namespace cantrip::devtools::language
