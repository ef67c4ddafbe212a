#include "lang/scopes.h"

#include <algorithm>

#include "base/concat.h"
#include "base/p8scii.h"

namespace cantrip::lang {

void Scopes::open_function(const Function& function) {
  functions_.push_back({&function, visible_.size(), blocks_.size()});
  blocks_.push_back({visible_.size(), false});
}

void Scopes::close_function(int end) {
  close_block(end);
  functions_.pop_back();
}

void Scopes::open_block(bool is_loop) {
  blocks_.push_back({visible_.size(), is_loop || in_loop()});
}

void Scopes::close_block(int end) {
  resolve_gotos();
  for (; visible_.size() > blocks_.back().first_local; visible_.pop_back()) {
    const Visible& leaving = visible_.back();
    *leaving.innermost = leaving.shadowed;
    leaving.local->scope.end = end;
  }
  blocks_.pop_back();
}

void Scopes::declare(Local& local) {
  constexpr size_t max_locals = 200;
  if (visible_.size() - functions_.back().first_local == max_locals) {
    reader_.tolerate(local.span, concat("a function cannot have more than ", max_locals,
                                        " local variables at once"));
  }
  local.scope.begin = reader_.previous().end;
  int& innermost = innermost_.try_emplace(local.name, none).first->second;
  visible_.push_back({&local, &innermost, innermost});
  innermost = static_cast<int>(visible_.size()) - 1;
}

void Scopes::resolve(Name& name) {
  if (const auto found = innermost_.find(name.name); found != innermost_.end()) {
    name.local = use(found->second);
  }
  if (name.local == nullptr) name.environment = use(*innermost_environment_);
}

const Local* Scopes::use(int index) {
  if (index == none) return nullptr;
  Local* local = visible_[index].local;
  if (static_cast<size_t>(index) < functions_.back().first_local) local->captured = true;
  return local;
}

void Scopes::mark_assigned(const Local& local) {
  visible_[innermost_[local.name]].local->assigned = true;
}

void Scopes::add_label(const Label& label) {
  if (!blocks_.back().labels.insert({label.name, {&label, visible_.size()}}).second) {
    // A `goto` then jumps to the first label of that name.
    reader_.tolerate(label.span,
                     concat("this block already has a label '", p8scii_to_utf8(label.name), "'"));
  }
}

void Scopes::add_goto(Goto& jump) { blocks_.back().gotos.push_back({&jump, visible_.size()}); }

void Scopes::release_final_labels(const Block& block) {
  OpenBlock& open = blocks_.back();
  for (auto last = block.rbegin(); last != block.rend() && (*last)->kind == Kind::label; ++last) {
    open.labels[(*last)->as<Label>()->name].visible_locals = open.first_local;
  }
}

// A `goto` is resolved only at the end of its block, because the block's own label wins over an
// outer one of the same name, even when it comes after the `goto`. One that finds no label is
// handed to the enclosing block.
void Scopes::resolve_gotos() {
  const OpenBlock& block = blocks_.back();
  const bool is_outermost = blocks_.size() - 1 == functions_.back().first_block;
  for (const auto& [jump, visible_locals] : block.gotos) {
    if (const auto found = block.labels.find(jump->name); found != block.labels.end()) {
      jump->target = found->second.node;
      if (visible_locals < found->second.visible_locals) {
        reader_.fail(jump->span, concat("this 'goto' jumps into the scope of the local '",
                                        p8scii_to_utf8(visible_[visible_locals].local->name), "'"));
      }
    } else if (is_outermost) {
      reader_.fail(jump->span,
                   concat("no label '", p8scii_to_utf8(jump->name), "' is visible from here"));
    } else {
      blocks_[blocks_.size() - 2].gotos.push_back({jump, block.first_local});
    }
  }
}

}  // namespace cantrip::lang
