#pragma once

#include <span>

#include "script/costs.h"
#include "script/interpreter/table_access.h"

namespace cantrip::script {

// Gives `text[place]`. A negative place counts from the end.
inline Value character_at(Vm& vm, std::string_view text, int place) {
  const ptrdiff_t index = place < 0 ? std::ssize(text) + place : place - 1;
  if (index < 0 || index >= std::ssize(text)) return {};
  return vm.character(static_cast<uint8_t>(text[index]));
}

// The dispatch loop's short cut for `..`, which copies a long result only once. It gives `miss`
// unless every part is a string and the result is within the limit on memory.
inline Value join_strings(Vm& vm, std::span<const Value> parts) {
  int64_t size = 0;
  for (const Value part : parts) {
    if (!part.is_string()) return miss;
    size += std::ssize(part.text());
  }
  // A single character comes from a cache, and counts for nothing.
  if (size <= 1 || size > vm.memory_limit) return miss;
  vm.meter.charge(size / cost::characters_per_concat_cycle);
  return vm.heap.joined(parts, static_cast<size_t>(size));
}

}  // namespace cantrip::script
