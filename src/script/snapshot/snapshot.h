#pragma once

#include <cstdint>

#include "base/archive.h"
#include "script/vm.h"

// The Lua half of a save state: all that the cart can reach, with nothing in it that depends on
// addresses or word size. docs/states.md gives the layout.
namespace cantrip::script {

// Writes the heap. Code is named by its place in vm.modules.
void write_snapshot(const Vm& vm, Writer& out);
// Reads the heap into a new `vm`, in which `modules` stand for the writer's. On failure the reader
// is rejected, and `vm` is fit only to be destroyed.
void read_snapshot(Vm& vm, std::span<Module* const> modules, Reader& in);

namespace snapshot {

enum class Code : uint8_t { nil, no, yes, number, native, object, dead_key };
enum class Type : uint8_t { string, table, closure, iterator, upvalue, thread };

}  // namespace snapshot

}  // namespace cantrip::script
