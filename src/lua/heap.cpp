#include "lua/heap.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "lua/table.h"

namespace cantrip::lua {

// The pool frees everything, so the state is never closed.
Heap::Heap(Meter& its_meter) : meter(its_meter), state_(lua_newstate(reallocate, this)) {
  G(state_)->gcstp = GCSTPUSR;
  // The main thread is among the objects, where a tool must not take it for a coroutine.
  info(state_) = {nullptr, 0, ThreadStatus::dead, 0, false};
}

extern "C" int cantrip_may_pass_string(void* heap) {
  return static_cast<int>(static_cast<Heap*>(heap)->meter.spend_work(work::pass_colliding_string));
}

extern "C" int cantrip_may_trace_weak_keys(void* heap, unsigned count) {
  return static_cast<int>(static_cast<Heap*>(heap)->meter.spend_work(work::trace_weak_key, count));
}

void* Heap::reallocate(void* heap, void* block, size_t old_size, size_t new_size) {
  Pool& pool = static_cast<Heap*>(heap)->pool;
  void* fresh = new_size == 0 ? nullptr : pool.allocate(new_size);
  if (block != nullptr) {
    if (fresh != nullptr) std::memcpy(fresh, block, std::min(old_size, new_size));
    pool.release(block, old_size);
  }
  return fresh;
}

// An interned string is charged even if it exists already, since a dead copy may be there in a run
// but not after its state is loaded.
Value Heap::string(std::string_view text) {
  meter.allocate(virtual_size::string + std::ssize(text));
  return luaS_newlstr(state_, text.empty() ? "" : text.data(), text.size());
}

Value Heap::joined(std::span<const Value> strings, size_t size) {
  const auto copy_to = [strings](char* out) {
    for (const Value part : strings) out += part.text().copy(out, part.text().size());
  };
  if (size <= LUAI_MAXSHORTLEN) {
    std::array<char, LUAI_MAXSHORTLEN> text{};
    copy_to(text.data());
    return string({text.data(), size});
  }
  meter.allocate(virtual_size::string + static_cast<int64_t>(size));
  String* result = luaS_createlngstrobj(state_, size);
  copy_to(getstr(result));
  return result;
}

Table* Heap::new_table(uint32_t array_size, uint32_t key_count) {
  meter.allocate(virtual_size::table);
  Table* table = luaH_new(state_);
  table->serial = account.next_serial++;
  allocate_parts(*this, table, std::min(array_size, max_array_size),
                 key_count == 0 ? 0 : std::bit_ceil(key_count));
  return table;
}

Closure* Heap::new_closure(void* routine, int upvalue_count) {
  meter.allocate(virtual_size::closure + int64_t{virtual_size::capture} * upvalue_count);
  Closure* closure = luaF_newLclosure(state_, upvalue_count);
  closure->serial = account.next_serial++;
  closure->routine = routine;
  return closure;
}

Iterator* Heap::new_iterator(Table* table) {
  meter.allocate(virtual_size::iterator);
  Iterator* iterator = luaF_newCclosure(state_, sizeof(IteratorState) / sizeof(Value));
  iterator->serial = account.next_serial++;
  iterator->f = nullptr;
  state_of(iterator) = {table, Value::integer(1), {}};
  return iterator;
}

Upvalue* Heap::new_upvalue(Value value) {
  meter.allocate(virtual_size::upvalue);
  auto* upvalue = reinterpret_cast<Upvalue*>(luaC_newobj(state_, LUA_VUPVAL, sizeof(Upvalue)));
  upvalue->v.p = &upvalue->u.value;
  variable_of(upvalue) = value;
  return upvalue;
}

Upvalue* Heap::capture(Thread* thread, Value* slot) {
  const Object* newest = objects();
  Upvalue* upvalue = luaF_findupval(thread, as_slot(slot));
  if (objects() != newest) meter.allocate(virtual_size::upvalue);
  return upvalue;
}

Thread* Heap::new_thread() {
  meter.allocate(virtual_size::thread + int64_t{virtual_size::slot} * BASIC_STACK_SIZE);
  Thread* thread = lua_newthread(state_);
  --state_->top.p;
  info(thread) = {nullptr, account.next_serial++, ThreadStatus::fresh, 0, false};
  return thread;
}

void Heap::resize_stack(Thread* thread, int slots) {
  meter.allocate(int64_t{virtual_size::slot} * slots);
  luaD_reallocstack(thread, slots, 1);
}

// The main thread runs nothing, so its stack is free to hold the roots.
void Heap::collect(std::span<const Value> roots) {
  const int slots = static_cast<int>(roots.size()) + LUA_MINSTACK;
  if (stacksize(state_) < slots) luaD_reallocstack(state_, slots, 1);
  set_top(state_, std::copy(roots.begin(), roots.end(), stack_begin(state_) + 1));
  luaC_fullgc(state_, 0);
  set_top(state_, stack_begin(state_) + 1);
}

uint32_t& serial_of(Value object) {
  if (object.is_table()) return object.table()->serial;
  if (object.is(Tag::thread)) return info(object.thread()).serial;
  return object.is(Tag::closure) ? object.closure()->serial : object.iterator()->serial;
}

}  // namespace cantrip::lua
