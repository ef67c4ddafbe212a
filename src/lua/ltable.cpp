// Lua's ltable.h, as the rest of its core calls it, on cantrip's tables.

#include "lua/table.h"

namespace {

using cantrip::lua::Heap;
using cantrip::lua::Value;

constexpr Value absent;

Value value_of(const TValue* slot) { return *reinterpret_cast<const Value*>(slot); }

const TValue* look_up(const Table* table, Value key) {
  const Value* slot = cantrip::lua::find_slot(table, key);
  return reinterpret_cast<const TValue*>(slot == nullptr ? &absent : slot);
}

}  // namespace

const TValue* luaH_get(Table* t, const TValue* key) { return look_up(t, value_of(key)); }
const TValue* luaH_getint(Table* t, lua_Integer key) { return look_up(t, Value::integer(key)); }
const TValue* luaH_getstr(Table* t, TString* key) { return look_up(t, key); }
const TValue* luaH_getshortstr(Table* t, TString* key) { return look_up(t, key); }

void luaH_set(lua_State* L, Table* t, const TValue* key, TValue* value) {
  cantrip::lua::set(Heap::of(L), t, value_of(key), value_of(value));
}

void luaH_setint(lua_State* L, Table* t, lua_Integer key, TValue* value) {
  cantrip::lua::set(Heap::of(L), t, key, value_of(value));
}

void luaH_finishset(lua_State* L, Table* t, const TValue* key, const TValue* /*slot*/,
                    TValue* value) {
  luaH_set(L, t, key, value);
}

void luaH_resize(lua_State* L, Table* t, unsigned int nasize, unsigned int nhsize) {
  cantrip::lua::resize(Heap::of(L), t, nasize, nhsize);
}

void luaH_resizearray(lua_State* L, Table* t, unsigned int nasize) {
  luaH_resize(L, t, nasize, cantrip::lua::node_count(t));
}

int luaH_next(lua_State* /*L*/, Table* t, StkId key) {
  Value* pair = cantrip::lua::as_values(key);
  int position = cantrip::lua::position_after(t, pair[0]);
  if (position != cantrip::lua::no_position) {
    position = cantrip::lua::next_filled_position(t, position);
  }
  if (position == cantrip::lua::no_position) return 0;
  const cantrip::lua::Entry entry = cantrip::lua::entry_in_position(t, position);
  pair[0] = entry.key;
  pair[1] = entry.value;
  return 1;
}

lua_Unsigned luaH_getn(Table* t) { return cantrip::lua::length(t); }
unsigned int luaH_realasize(const Table* t) { return t->alimit; }
