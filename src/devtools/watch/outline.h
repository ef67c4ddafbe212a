#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/index.h"
#include "lang/syntax.h"
#include "script/compiler.h"

namespace cantrip::devtools {

// A function of the source, and what it was compiled to.
struct SourceFunction {
  const lang::Function* node = nullptr;
  const script::Function* compiled = nullptr;
  std::string label;        // what it and the code around it are assigned to: "/enemy/update"
  std::string fingerprint;  // of its own code, without the bodies of the functions inside it
};

// An outline is one version of a program as a swap sees it: its tree, its index and its functions.
class Outline {
 public:
  explicit Outline(script::SharedProgram program);

  const script::SharedProgram& program() const { return program_; }
  const lang::Tree& tree() const { return tree_; }
  const lang::SymbolIndex& index() const { return index_; }
  const lang::Block& top_level() const { return tree_.main->body; }
  // Returns the names of the top level's locals, and how often each is declared.
  const std::map<std::string, int>& top_locals() const { return top_locals_; }
  // The functions are in the order of the code. The top level is not among them.
  const std::vector<SourceFunction>& functions() const { return functions_; }
  std::span<const SourceFunction> functions_in(lang::Span span) const;

  std::string_view code(lang::Span span) const;
  // These give the line on which a span begins. That is not always Span::line.
  int line_of(lang::Span span) const { return tree_.token_from(span.begin).line; }
  Place place_of(lang::Span span) const { return program_->source.place(line_of(span)); }

 private:
  // A value that may have functions in it, and the name that it is assigned or passed to.
  struct NamedValue {
    lang::Span span;
    std::string name;
  };

  void find_functions();
  void label_functions();
  void find_compiled_functions();
  std::vector<NamedValue> named_values() const;

  script::SharedProgram program_;
  lang::Tree tree_;
  lang::SymbolIndex index_;
  std::map<std::string, int> top_locals_;
  std::vector<SourceFunction> functions_;
};

// Returns the locals that the statements of a block declare, without those of inner blocks.
lang::Locals locals_declared_in(const lang::Block& block);

// Maps each function of an old version to the one that it has become, if it has not been deleted.
using FunctionMatches = std::map<const SourceFunction*, const SourceFunction*>;
FunctionMatches match_functions(const Outline& old, const Outline& fresh);

}  // namespace cantrip::devtools
