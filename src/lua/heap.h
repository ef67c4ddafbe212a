#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "lua/meter.h"
#include "lua/pool.h"
#include "lua/thread.h"
#include "lua/value.h"

namespace cantrip::lua {

// What each object counts for, in bytes, on any host: its size in PICO-8, which is a 32-bit Lua 5.2
// with values of 8 bytes. Readings of stat(0) give the slot, node, string and call. The rest are
// inferred from that layout.
namespace virtual_size {
inline constexpr int table = 32;
inline constexpr int slot = 8;  // of an array or a stack
inline constexpr int node = 20;
inline constexpr int string = 17;   // and one for each character
inline constexpr int closure = 16;  // and `capture` for each upvalue
inline constexpr int capture = 4;
inline constexpr int upvalue = 20;
inline constexpr int iterator = closure + 3 * (capture + upvalue);  // all() makes a closure
inline constexpr int thread = 112;                                  // and its stack
inline constexpr int call = 40;
}  // namespace virtual_size

// The counters that decide how new objects hash and how tables grow. A cart and the tool scripts
// that share its heap each have their own, so that a tool cannot change the cart's pairs() order.
struct Account {
  uint32_t next_serial = 1;
  // How many rehashes in a row have left a large table nearly full, by the table's serial number.
  std::array<uint8_t, 32> futile_rehashes{};

  template <class Io>
  void fields(Io& io) {
    io(next_serial);
    if (io.version() >= 2) io(futile_rehashes);
  }
};

// A Lua state used as a store of objects. Nothing here fails, and nothing is collected except by
// collect(), so there are no write barriers and a new object needs no anchor until then.
class Heap {
 public:
  explicit Heap(Meter& its_meter);
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  Value string(std::string_view text);
  // Makes a string of others, whose lengths add up to `size`.
  Value joined(std::span<const Value> strings, size_t size);
  Table* new_table(uint32_t array_size = 0, uint32_t key_count = 0);
  // Makes a closure, whose upvalues the caller must fill in.
  Closure* new_closure(void* routine, int upvalue_count);
  Iterator* new_iterator(Table* table);
  Upvalue* new_upvalue(Value value);
  // Returns the one open upvalue for a slot of the thread's stack, and makes it if need be.
  Upvalue* capture(Thread* thread, Value* slot);
  Thread* new_thread();
  // Moves the stack, and with it the thread's frames and open upvalues.
  void resize_stack(Thread* thread, int slots);

  // Frees whatever `roots` do not lead to, and clears weak entries. May move stacks.
  void collect(std::span<const Value> roots);
  // Returns the head of the list of all objects, which are linked by `next`.
  Object* objects() const { return G(state_)->allgc; }
  // Returns the head of the list of such threads, which are linked by `twups`.
  Thread* threads_with_open_upvalues() const { return G(state_)->twups; }

  static Heap& of(const lua_State* state) { return *static_cast<Heap*>(G(state)->ud); }

  Meter& meter;
  Account account;
  Pool pool;

 private:
  static void* reallocate(void* heap, void* block, size_t old_size, size_t new_size);

  lua_State* state_;
};

// An iterator's place in its table.
struct IteratorState {
  Value table;
  Value index;
  Value last;  // the element that it gave last
};

inline IteratorState& state_of(Iterator* iterator) {
  void* room = iterator->upvalue;  // which our code never reads as a TValue
  return *static_cast<IteratorState*>(room);
}

// Returns the serial number that stands in for the address of a table, closure, iterator or thread,
// so that hashing is the same in every run.
uint32_t& serial_of(Value object);

}  // namespace cantrip::lua
