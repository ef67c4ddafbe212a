#pragma once

#include <cstdint>
#include <span>

#include "lua/heap.h"
#include "lua/value.h"

// Tables laid out as in PICO-8, which is Lua 5.2's way with another hash for numbers and an array
// that never shrinks. Carts depend on the pairs() order and the `#` that follow from it.
// Nothing here looks at metatables.
namespace cantrip::lua {

// A node of the hash part. A nil key means that the node has never been used.
struct Entry {
  Value value;
  Value key;
};
static_assert(sizeof(Entry) == sizeof(Node));

// An array needs no more slots than this, since larger whole numbers do not exist.
inline constexpr uint32_t max_array_size = 32768;

inline std::span<Value> array_of(const Table* table) {
  return {as_values(table->array), table->alimit};
}

inline uint32_t node_count(const Table* table) {
  return isdummy(table) ? 0 : uint32_t{1} << table->lsizenode;
}

// Returns the node at a byte offset. Any offset is safe: it wraps, and a table without nodes has a
// shared empty one.
inline Entry* entry_at(const Table* table, uint32_t byte_offset) {
  return reinterpret_cast<Entry*>(reinterpret_cast<char*>(table->node) +
                                  (byte_offset & table->nodemask));
}

inline std::span<Entry> entries_of(const Table* table) {
  return {entry_at(table, 0), node_count(table)};
}

inline uint32_t offset_of(const Table* table, const Entry* entry) {
  return static_cast<uint32_t>((entry - entry_at(table, 0)) * sizeof(Entry));
}

// After the nodes comes, for each, the number of the next on its chain.
inline constexpr int32_t end_of_chain = -1;
inline int32_t* links_of(const Table* table) {
  return reinterpret_cast<int32_t*>(entry_at(table, table->nodemask) + 1);
}

// Returns the index below which free nodes are searched for.
inline uint32_t free_cursor(const Table* table) {
  return isdummy(table) ? 0 : static_cast<uint32_t>(table->lastfree - table->node);
}
inline void set_free_cursor(Table* table, uint32_t node) {
  if (!isdummy(table)) table->lastfree = table->node + node;
}

// Returns the node that has this key, even with a nil value, or else null.
Entry* find_entry(const Table* table, Value key);

// Goes on with a search that may be slow, and so spends from the work budget.
Entry* find_on_long_chain(const Table* table, int32_t node, Value key);

inline Entry* find_on_chain(const Table* table, int32_t node, Value key) {
  Entry* entries = entry_at(table, 0);
  constexpr int longest_usual_chain = 16;
  for (int passed = 0; entries[node].key != key; ++passed) {
    node = links_of(table)[node];
    if (node == end_of_chain) return nullptr;
    if (passed == longest_usual_chain) return find_on_long_chain(table, node, key);
  }
  return &entries[node];
}

// Returns the node at which the search for a short string begins.
inline int32_t home_of_short_string(const Table* table, Value key) {
  return static_cast<int32_t>(key.string()->hash & (table->nodemask / sizeof(Entry)));
}

inline Entry* find_short_string(const Table* table, Value key) {
  return find_on_chain(table, home_of_short_string(table, key), key);
}

// Returns where the value of this key is kept, or null.
inline Value* find_slot(const Table* table, Value key) {
  if (key.array_index() < table->alimit) return &as_values(table->array)[key.array_index()];
  Entry* entry = key.is(Tag::short_string) ? find_short_string(table, key) : find_entry(table, key);
  return entry == nullptr ? nullptr : &entry->value;
}

inline Value get(const Table* table, Value key) {
  const Value* slot = find_slot(table, key);
  return slot == nullptr ? Value{} : *slot;
}
inline Value get(const Table* table, int index) { return get(table, Value::integer(index)); }

// The key must not be nil. Storing nil takes a node like any other value.
void set(Heap& heap, Table* table, Value key, Value value);
inline void set(Heap& heap, Table* table, int index, Value value) {
  set(heap, table, Value::integer(index), value);
}
// Does as set() does, for a key that find_slot() has not found.
void insert(Heap& heap, Table* table, Value key, Value value);

// Grows the array to at least `array_size`, and makes room for `key_count` other keys.
void resize(Heap& heap, Table* table, uint32_t array_size, uint32_t key_count);

// Returns the border that the `#` operator gives.
int length(const Table* table);

// Positions run through the array and then the nodes, in the order of pairs().
inline constexpr int no_position = -1;
// Returns where a traversal goes on after `key`, which is nil at the start. A key that the table
// lacks gives no_position.
int position_after(const Table* table, Value key);
// Returns the first position from this one on that has a value, or no_position.
int next_filled_position(const Table* table, int position);
Entry entry_in_position(const Table* table, int position);

// Gives a table that has no parts yet an array of nils and empty nodes (none, or a power of two).
void allocate_parts(Heap& heap, Table* table, uint32_t array_size, uint32_t nodes);
// Checks a table that came from a state: its links must form chains that end, and that lead to each
// key.
bool has_sound_chains(const Table* table);

}  // namespace cantrip::lua
