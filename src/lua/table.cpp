#include "lua/table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

namespace cantrip::lua {
namespace {

struct NoNodes {
  Entry entry;
  int32_t link = end_of_chain;
};
constexpr NoNodes no_nodes;  // never written: storing a key rehashes first

// A hash part is one block, which holds the nodes, their links, and the address of the heap.
constexpr size_t block_size(size_t nodes) {
  return nodes * (sizeof(Entry) + sizeof(int32_t)) + sizeof(void*);
}

Heap& heap_of(const Table* table) {
  void* heap = nullptr;
  std::memcpy(&heap, links_of(table) + node_count(table), sizeof heap);
  return *static_cast<Heap*>(heap);
}

[[gnu::always_inline]] inline int32_t home_of(const Table* table, Value key) {
  const uint32_t mask = table->nodemask / sizeof(Entry);
  uint32_t hash = 0;
  if (key.is(Tag::short_string)) {
    hash = key.string()->hash;
  } else if (key.is_number()) {
    const int32_t raw = key.number().raw;
    hash = raw == INT32_MIN ? 0 : abs(key.number()).bits() % (mask | 1);
  } else if (key.is(Tag::long_string)) {
    hash = luaS_hashlongstr(key.string());
  } else if (key.is_object()) {
    hash = serial_of(key);
  } else {
    hash = key.is(Tag::native) ? key.native_number() : static_cast<uint32_t>(key.is_true());
  }
  return static_cast<int32_t>(hash & mask);
}

void set_nodes(Heap& heap, Table* table, uint32_t count) {
  if (count == 0) {
    table->node = reinterpret_cast<Node*>(const_cast<Entry*>(&no_nodes.entry));
    table->lastfree = nullptr;
    table->lsizenode = 0;
    table->nodemask = 0;
    return;
  }
  heap.meter.allocate(int64_t{virtual_size::node} * count);
  table->node = static_cast<Node*>(heap.pool.allocate(block_size(count)));
  table->lastfree = table->node + count;
  table->lsizenode = static_cast<lu_byte>(std::countr_zero(count));
  table->nodemask = (count - 1) * static_cast<uint32_t>(sizeof(Entry));
  std::fill_n(entry_at(table, 0), count, Entry{});
  std::fill_n(links_of(table), count, end_of_chain);
  const void* address = &heap;
  std::memcpy(links_of(table) + count, &address, sizeof address);
}

void release_nodes(Heap& heap, std::span<Entry> nodes) {
  if (!nodes.empty()) heap.pool.release(nodes.data(), block_size(nodes.size()));
}

void release_array(Heap& heap, std::span<Value> array) {
  if (!array.empty()) heap.pool.release(array.data(), array.size_bytes());
}

void grow_array(Heap& heap, Table* table, uint32_t size) {
  const std::span<Value> old = array_of(table);
  if (size <= old.size()) return;
  heap.meter.allocate(int64_t{virtual_size::slot} * size);
  auto* array = static_cast<Value*>(heap.pool.allocate(size * sizeof(Value)));
  std::fill(std::copy(old.begin(), old.end(), array), array + size, Value{});
  release_array(heap, old);
  table->array = reinterpret_cast<TValue*>(array);
  table->alimit = size;
}

// Lua 5.2 gives a table just the nodes that its keys need. A queue of 4096 items, which drops one
// key for each that it gains, is then full again after every rehash, and each insert takes a whole
// one. Once that has happened several times in a row, the table gets spare nodes in proportion to
// the work. Its pairs() order then departs from PICO-8's, so small tables never get any.
uint32_t spare_nodes(Heap& heap, const Table* table, uint32_t array_size, uint32_t key_count) {
  constexpr uint32_t least_work = 256;
  constexpr uint32_t most_work_per_insert = 128;
  constexpr uint8_t most_in_a_row = 8;
  const uint32_t work = table->alimit + node_count(table);
  if (work < least_work) return 0;

  auto& counts = heap.account.futile_rehashes;
  uint8_t& futile = counts[table->serial % counts.size()];
  const uint32_t nodes = std::bit_ceil(key_count);
  if (array_size > table->alimit || (nodes - key_count) * most_work_per_insert >= work) {
    futile = 0;
  } else if (nodes <= node_count(table) && futile < most_in_a_row) {
    ++futile;
  }
  return futile < most_in_a_row ? 0 : 4 * work / most_work_per_insert;
}

// The array becomes the largest power of two that would be more than half full.
void rehash(Heap& heap, Table* table, Value new_key) {
  std::array<uint32_t, 16> by_magnitude{};  // keys in 1, 2, 3-4, 5-8...
  uint32_t total = 0;
  const auto count = [&](uint64_t index) {
    ++total;
    if (index < max_array_size) ++by_magnitude[static_cast<size_t>(std::bit_width(index))];
  };
  const std::span<Value> array = array_of(table);
  for (size_t index = 0; index < array.size(); ++index) {
    if (!array[index].is_nil()) count(index);
  }
  for (const Entry& entry : entries_of(table)) {
    if (!entry.value.is_nil()) count(entry.key.array_index());
  }
  count(new_key.array_index());
  heap.meter.spend_work(work::visit_slot, std::ssize(array) + node_count(table));

  uint32_t array_size = 0;
  uint32_t in_array = 0;
  uint32_t below = 0;
  for (uint32_t magnitude = 0; magnitude < by_magnitude.size(); ++magnitude) {
    below += by_magnitude[magnitude];
    const uint32_t size = uint32_t{1} << magnitude;
    if (below > size / 2) {
      array_size = size;
      in_array = below;
    }
  }
  const uint32_t key_count = total - in_array;
  resize(heap, table, array_size, key_count + spare_nodes(heap, table, array_size, key_count));
}

int32_t take_free_node(Table* table) {
  const Entry* entries = entry_at(table, 0);
  for (uint32_t node = free_cursor(table); node-- > 0;) {
    if (entries[node].key.is_nil()) {
      set_free_cursor(table, node);
      return static_cast<int32_t>(node);
    }
  }
  return end_of_chain;
}

// Returns a node for a key that the table does not have, or null if the table is full.
Entry* claim_node(Heap& heap, Table* table, Value key) {
  if (isdummy(table)) return nullptr;
  Entry* entries = entry_at(table, 0);
  const int32_t home = home_of(table, key);
  if (entries[home].value.is_nil()) return &entries[home];

  const int32_t free = take_free_node(table);
  if (free == end_of_chain) return nullptr;
  int32_t* links = links_of(table);
  int32_t previous = home_of(table, entries[home].key);
  links[free] = links[home];
  if (previous == home) {
    links[home] = free;
    return &entries[free];
  }
  // The key in this node belongs to another chain, so it moves to the free node.
  int64_t passed = 0;
  for (; links[previous] != home && links[previous] != end_of_chain; ++passed) {
    previous = links[previous];
  }
  heap.meter.spend_work(work::follow_link, passed);
  links[previous] = free;
  links[home] = end_of_chain;
  entries[free] = entries[home];
  return &entries[home];
}

}  // namespace

Entry* find_entry(const Table* table, Value key) {
  if (key.is_nil() || isdummy(table)) return nullptr;
  const int32_t node = home_of(table, key);
  if (!key.is(Tag::long_string)) return find_on_chain(table, node, key);
  return find_on_long_chain(table, node, key);
}

Entry* find_on_long_chain(const Table* table, int32_t node, Value key) {
  Heap& heap = heap_of(table);
  for (; node != end_of_chain; node = links_of(table)[node]) {
    Entry* entry = entry_at(table, 0) + node;
    heap.meter.spend_work(work::compare_key_byte, bytes_to_compare(entry->key, key));
    if (!heap.meter.spend_work(work::follow_link)) break;
    if (raw_equal(entry->key, key)) return entry;
  }
  return nullptr;
}

void set(Heap& heap, Table* table, Value key, Value value) {
  Value* slot = find_slot(table, key);
  if (slot == nullptr) return insert(heap, table, key, value);
  table->flags = 0;  // it may now have metamethods that it was known to lack
  *slot = value;
}

void insert(Heap& heap, Table* table, Value key, Value value) {
  table->flags = 0;
  if (Entry* entry = claim_node(heap, table, key)) {
    *entry = {value, key};
  } else {
    rehash(heap, table, key);
    set(heap, table, key, value);
  }
}

void resize(Heap& heap, Table* table, uint32_t array_size, uint32_t key_count) {
  const std::span<Entry> old = entries_of(table);
  allocate_parts(heap, table, std::min(array_size, max_array_size),
                 key_count == 0 ? 0 : std::bit_ceil(key_count));
  for (auto entry = old.rbegin(); entry != old.rend(); ++entry) {
    if (!entry->value.is_nil()) set(heap, table, entry->key, entry->value);
  }
  release_nodes(heap, old);
}

void allocate_parts(Heap& heap, Table* table, uint32_t array_size, uint32_t nodes) {
  grow_array(heap, table, array_size);
  set_nodes(heap, table, nodes);
}

int length(const Table* table) {
  const std::span<Value> array = array_of(table);
  int low = 0;
  auto high = static_cast<int>(array.size());
  if (high > 0 && array.back().is_nil()) {
    while (high - low > 1) {
      const int middle = (low + high) / 2;
      (array[middle - 1].is_nil() ? high : low) = middle;
    }
    return low;
  }
  if (isdummy(table)) return high;

  const auto has = [table](int index) {
    return index < static_cast<int>(max_array_size) && !get(table, index).is_nil();
  };
  for (low = high++; has(high); high *= 2) low = high;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    (has(middle) ? low : high) = middle;
  }
  return low;
}

int position_after(const Table* table, Value key) {
  if (key.is_nil()) return 0;
  if (key.array_index() < table->alimit) return static_cast<int>(key.array_index()) + 1;
  const Entry* entry = find_entry(table, key);
  if (entry == nullptr) return no_position;
  return static_cast<int>(table->alimit + (entry - entry_at(table, 0))) + 1;
}

int next_filled_position(const Table* table, int position) {
  const std::span<Value> array = array_of(table);
  for (; position < std::ssize(array); ++position) {
    if (!array[position].is_nil()) return position;
  }
  const std::span<Entry> entries = entries_of(table);
  for (; position < std::ssize(array) + std::ssize(entries); ++position) {
    if (!entries[position - array.size()].value.is_nil()) return position;
  }
  return no_position;
}

Entry entry_in_position(const Table* table, int position) {
  const std::span<Value> array = array_of(table);
  if (position < std::ssize(array)) return {array[position], Value::integer(position + 1)};
  return entries_of(table)[position - array.size()];
}

bool has_sound_chains(const Table* table) {
  const std::span<Entry> entries = entries_of(table);
  const int32_t* links = links_of(table);
  std::vector<bool> has_predecessor(entries.size());
  for (size_t node = 0; node < entries.size(); ++node) {
    const int32_t next = links[node];
    const bool unused = entries[node].key.is_nil();
    if ((unused || entries[node].key.is(Tag::dead_key)) && !entries[node].value.is_nil()) {
      return false;
    }
    if (next == end_of_chain) continue;
    if (unused || next < 0 || next >= std::ssize(entries)) return false;
    if (has_predecessor[next] || entries[next].key.is_nil()) return false;
    has_predecessor[next] = true;
  }

  // Number the nodes along their chains. A node on a cycle gets no number.
  struct Rank {
    int32_t chain = end_of_chain;
    int32_t place = 0;
  };
  std::vector<Rank> ranks(entries.size());
  for (int32_t head = 0; head < std::ssize(entries); ++head) {
    if (has_predecessor[head]) continue;
    int32_t place = 0;
    for (int32_t node = head; node != end_of_chain; node = links[node]) {
      ranks[node] = {head, place++};
    }
  }
  for (size_t node = 0; node < entries.size(); ++node) {
    if (ranks[node].chain == end_of_chain) return false;
    if (entries[node].value.is_nil()) continue;
    const Rank home = ranks[home_of(table, entries[node].key)];
    if (home.chain != ranks[node].chain || home.place > ranks[node].place) return false;
  }
  return true;
}

}  // namespace cantrip::lua

// The two functions of ltable.h that need this file's private parts. The rest are in ltable.cpp.

Table* luaH_new(lua_State* L) {
  auto* table = reinterpret_cast<Table*>(luaC_newobj(L, LUA_VTABLE, sizeof(Table)));
  table->metatable = nullptr;
  table->flags = static_cast<lu_byte>(maskflags);
  table->array = nullptr;
  table->alimit = 0;
  table->serial = 0;
  cantrip::lua::set_nodes(cantrip::lua::Heap::of(L), table, 0);
  return table;
}

void luaH_free(lua_State* L, Table* t) {
  cantrip::lua::Heap& heap = cantrip::lua::Heap::of(L);
  cantrip::lua::release_nodes(heap, cantrip::lua::entries_of(t));
  cantrip::lua::release_array(heap, cantrip::lua::array_of(t));
  luaM_free(L, t);
}
