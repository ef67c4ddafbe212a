#pragma once

#include <map>
#include <vector>

#include "console/code_patcher.h"
#include "devtools/watch/outline.h"

namespace cantrip::devtools {

// Successors records which function of the fresh program takes the place of each older one, and
// gives the closures in the heap their new code accordingly.
class Successors {
 public:
  // `fresh` must outlive this.
  explicit Successors(const Outline& fresh);

  // Adds the functions of an earlier version of the cart.
  void add_version(const Outline& old, const FunctionMatches& matches);
  // Adds the functions of a patch, which is a span of the fresh program compiled by itself.
  void add_part(const Outline& part, lang::Span span);

  // Makes each closure again with its successor's code and its own variables. One that lacks a
  // variable which that code needs stays as it is.
  void renew_closures(console::CodePatcher& patcher) const;

 private:
  bool is_top_local(const script::Function& function, size_t index) const;

  const Outline& fresh_;
  std::map<const script::Function*, const script::Function*> enclosing_;  // for each fresh function
  console::CodePatcher::Successors successors_;
  std::vector<script::SharedProgram>
      older_;  // kept alive, so that no other function gets a key's address
};

}  // namespace cantrip::devtools
