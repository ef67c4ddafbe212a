#pragma once

#include <map>
#include <vector>

#include "console/code_patcher.h"
#include "devtools/watch/outline.h"

namespace cantrip {

// Which function of a fresh program takes the place of each older one, in the closures of a heap.
class Successors {
 public:
  // `fresh` must outlive this.
  explicit Successors(const Outline& fresh);

  // For an earlier version of the cart.
  void add_version(const Outline& old, const FunctionMatches& matches);
  // For a part of the fresh program that has been compiled by itself.
  void add_part(const Outline& part, syntax::Span span);

  // Null if it has none.
  const Function* of(const Function* old) const;

  // Makes each closure again with its successor's code and its own variables. One that lacks a
  // variable which that code needs stays as it is.
  void renew_closures(CodePatcher& patcher) const;

 private:
  bool is_top_local(const Function& function, size_t index) const;

  const Outline& fresh_;
  std::map<const Function*, const Function*> enclosing_;  // within the fresh program
  CodePatcher::Successors successors_;
  std::vector<SharedProgram> older_;  // kept alive, so that no key above is used again
};

}  // namespace cantrip
