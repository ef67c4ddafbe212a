#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lang/syntax.h"

namespace cantrip::lang {

struct Reference;

// A variable or a field, with every mention of it.
//
// Lua has no types to tell tables apart, so all fields of one name are one symbol, whether they are
// written `a.x`, `b:x()`, `c["x"]` or `{x=1}`. A name that no local declares is a global, and so is
// `_ENV.x`. Under a local _ENV such a name is really a field of that table, which
// Name::environment tells.
struct Symbol {
  enum class Kind : uint8_t { local, global, field };

  Kind kind = Kind::global;
  std::string_view name;
  const Local* local = nullptr;              // null unless it is a local
  std::vector<const Reference*> references;  // in the order of the code

  // Returns a local's declaration. For a global or a field it returns the first assignment of a
  // function, or else the first assignment of any kind, or else null.
  const Reference* definition() const;
};

enum class Access : uint8_t {
  declaration,  // of a local, a parameter or a loop variable
  write,        // `x=1`, `function x() end` or `{x=1}`
  update,       // `x+=1`, which reads and writes
  read,
  call,
};

// One mention of a symbol.
struct Reference {
  const Symbol* symbol = nullptr;
  Access access = Access::read;
  Span span;                           // the name alone, or the string with its quotes
  const Function* function = nullptr;  // the innermost one that the mention is in
  // The Name or the Index, or the String of a method or of a key in a constructor. It is null in a
  // declaration.
  const Expression* node = nullptr;
  const Expression* object = nullptr;  // the table that a field is looked up in or is put in
  const Expression* value = nullptr;   // what a write or a declaration takes its value from, if any
  const Call* call = nullptr;          // null unless the access is a call

  bool reads() const { return access >= Access::update; }
  bool writes() const { return access == Access::write || access == Access::update; }
  // Returns the node if the symbol is mentioned by its bare name, or else null.
  const Name* name() const { return node != nullptr ? node->as<Name>() : nullptr; }
};

// The index lists the symbols of a tree, and where each is defined, read, written and called. The
// tree may be of broken code, and must outlive the index.
class SymbolIndex {
 public:
  // A call, and the number of the argument that the cursor is in, counted from 0.
  struct CallSite {
    const Call* call = nullptr;
    size_t argument = 0;
  };

  explicit SymbolIndex(const Tree& tree);
  SymbolIndex(const SymbolIndex&) = delete;
  SymbolIndex& operator=(const SymbolIndex&) = delete;

  const std::deque<Symbol>& symbols() const { return symbols_; }
  // Each of these returns null if the code has no such symbol.
  const Symbol* find_global(std::string_view name) const;
  const Symbol* find_field(std::string_view name) const;
  const Symbol* symbol_of(const Local& local) const;
  const Symbol* symbol_of(const Expression& node) const;

  // The references are in the order of the code.
  std::span<const Reference> references() const { return references_; }
  std::span<const Reference> references_in(Span span) const;

  // These answer for a cursor, which lies between two characters, and so touches a name at either
  // of its ends. A field whose name is still to be typed, as in `p.`, has a symbol with no name.
  const Reference* reference_at(int cursor) const;
  std::optional<CallSite> call_at(int cursor) const;
  // Returns the locals in scope, in the order of the code. Of two with one name, the later counts.
  Locals locals_at(int cursor) const;

 private:
  class Builder;

  const Tree& tree_;
  std::deque<Symbol> symbols_;
  std::vector<Reference> references_;
  std::unordered_map<std::string_view, Symbol*> globals_;
  std::unordered_map<std::string_view, Symbol*> fields_;
  std::unordered_map<const Local*, Symbol*> locals_;
  std::unordered_map<const Expression*, Symbol*> nodes_;
};

// Whether the expression is the table of globals: the name _ENV, where no local hides it.
bool is_global_table(const Expression& expression);

}  // namespace cantrip::lang
