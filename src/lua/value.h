#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/fixed.h"
#include "lua/internals.h"

namespace cantrip::lua {

using Object = ::GCObject;
using String = ::TString;
using Table = ::Table;
using Closure = ::LClosure;
using Iterator = ::CClosure;  // what all() returns
using Upvalue = ::UpVal;
using Thread = ::lua_State;

enum class Tag : uint8_t {
  number = cantrip_tag(LUA_VNUMINT),
  nil = cantrip_tag(LUA_VNIL),
  no = cantrip_tag(LUA_VFALSE),
  yes = cantrip_tag(LUA_VTRUE),
  native = cantrip_tag(LUA_VLCF),
  short_string = cantrip_tag(ctb(LUA_VSHRSTR)),  // interned, so equal only to itself
  long_string = cantrip_tag(ctb(LUA_VLNGSTR)),
  table = cantrip_tag(ctb(LUA_VTABLE)),
  closure = cantrip_tag(ctb(LUA_VLCL)),
  iterator = cantrip_tag(ctb(LUA_VCCL)),
  thread = cantrip_tag(ctb(LUA_VTHREAD)),
  upvalue = cantrip_tag(ctb(LUA_VUPVAL)),  // never in a variable
  dead_key = cantrip_tag(LUA_TDEADKEY),    // a weak key whose object has died
};

// A Lua value, packed into 64 bits. Only this class and packed_values.h know the layout.
//
// The low byte is the tag. A number has tag 0 and its 32 bits in the high half. An object has its
// address in the upper seven bytes, and a native has its number there.
//
//   the number 1.5    0x0001'8000'0000'0000
//   a table at 0x7f30 0x0000'0000'007f'30 followed by the byte Tag::table
//
// With a number placed so, adding two whole values wraps exactly as 16.16 does, a signed comparison
// orders them, and one OR of the low bytes tests that both are numbers. Two values are identical
// just when their bits are equal, so a table compares a key in one instruction.
class Value {
 public:
  constexpr Value() : bits_(static_cast<uint8_t>(Tag::nil)) {}
  constexpr Value(Fixed number) : bits_(uint64_t{number.bits()} << 32) {}
  Value(Table* table) : Value(Tag::table, table) {}
  Value(Closure* closure) : Value(Tag::closure, closure) {}
  Value(Iterator* iterator) : Value(Tag::iterator, iterator) {}
  Value(Thread* thread) : Value(Tag::thread, thread) {}
  Value(Upvalue* upvalue) : Value(Tag::upvalue, upvalue) {}
  Value(String* string) : Value(static_cast<Tag>(cantrip_tag(ctb(string->tt))), string) {}
  Value(Object* object) : Value(static_cast<Tag>(cantrip_tag(ctb(object->tt))), object) {}

  static constexpr Value boolean(bool truth) { return bare(truth ? Tag::yes : Tag::no); }
  static constexpr Value integer(int64_t whole) { return Fixed::from_int(whole); }
  static constexpr Value native(uint8_t number) {
    return Value{uint64_t{number} << 8 | static_cast<uint8_t>(Tag::native), Bits{}};
  }
  static constexpr Value dead_key() { return bare(Tag::dead_key); }

  constexpr Tag tag() const { return static_cast<Tag>(bits_); }
  constexpr bool is(Tag wanted) const { return tag() == wanted; }
  constexpr bool is_nil() const { return is(Tag::nil); }
  constexpr bool is_number() const { return is(Tag::number); }
  constexpr bool is_table() const { return is(Tag::table); }
  constexpr bool is_boolean() const { return is(Tag::no) || is(Tag::yes); }
  constexpr bool is_string() const { return is(Tag::short_string) || is(Tag::long_string); }
  constexpr bool is_function() const {
    return is(Tag::closure) || is(Tag::native) || is(Tag::iterator);
  }
  constexpr bool is_object() const { return (bits_ & BIT_ISCOLLECTABLE) != 0; }
  constexpr bool is_true() const { return (bits_ | 1) != static_cast<uint8_t>(Tag::nil); }

  constexpr Fixed number() const { return Fixed::from_raw(static_cast<int64_t>(bits_) >> 32); }
  constexpr uint8_t native_number() const { return static_cast<uint8_t>(bits_ >> 8); }
  Object* object() const { return pointer<Object>(); }
  String* string() const { return pointer<String>(); }
  Table* table() const { return pointer<Table>(); }
  Closure* closure() const { return pointer<Closure>(); }
  Iterator* iterator() const { return pointer<Iterator>(); }
  Thread* thread() const { return pointer<Thread>(); }
  Upvalue* upvalue() const { return pointer<Upvalue>(); }
  std::string_view text() const { return {getstr(string()), tsslen(string())}; }

  // Returns k - 1 for a whole number k from 1 up. Any other value gives more than any array's size,
  // so one comparison tests both type and range.
  constexpr uint64_t array_index() const { return std::rotl(bits_, 16) - 1; }

  // This compares identity, so two long strings with the same text may differ. See raw_equal().
  constexpr bool operator==(const Value&) const = default;

  // Shortcuts for the interpreter, which work on numbers without unpacking them.
  static constexpr bool both_numbers(Value a, Value b) {
    return static_cast<uint8_t>(a.bits_ | b.bits_) == 0;
  }
  static constexpr Value add(Value a, Value b) { return {a.bits_ + b.bits_, Bits{}}; }
  static constexpr Value subtract(Value a, Value b) { return {a.bits_ - b.bits_, Bits{}}; }
  static constexpr Value bit_and(Value a, Value b) { return {a.bits_ & b.bits_, Bits{}}; }
  static constexpr Value bit_or(Value a, Value b) { return {a.bits_ | b.bits_, Bits{}}; }
  static constexpr Value bit_xor(Value a, Value b) { return {a.bits_ ^ b.bits_, Bits{}}; }
  static constexpr bool less(Value a, Value b) {
    return static_cast<int64_t>(a.bits_) < static_cast<int64_t>(b.bits_);
  }

 private:
  struct Bits {};
  constexpr Value(uint64_t bits, Bits) : bits_(bits) {}
  Value(Tag kind, const void* address)
      : bits_(uint64_t{reinterpret_cast<uintptr_t>(address)} << 8 | static_cast<uint8_t>(kind)) {}
  static constexpr Value bare(Tag kind) { return {static_cast<uint8_t>(kind), Bits{}}; }

  template <typename T>
  T* pointer() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): packing pointers is the point
    return reinterpret_cast<T*>(static_cast<uintptr_t>(bits_ >> 8));
  }

  uint64_t bits_;
};

static_assert(sizeof(Value) == sizeof(TValue) && sizeof(Value) == sizeof(StackValue));
static_assert((static_cast<int>(Tag::no) | 1) == static_cast<int>(Tag::nil), "is_true needs this");

// These view Lua's slots as Values, and back.
inline Value* as_values(TValue* slots) { return reinterpret_cast<Value*>(slots); }
inline Value* as_values(StackValue* slots) { return reinterpret_cast<Value*>(slots); }
inline StackValue* as_slot(Value* value) { return reinterpret_cast<StackValue*>(value); }

// Returns the variable that an upvalue stands for, which is on a stack or in the upvalue itself.
inline Value& variable_of(const Upvalue* upvalue) { return *as_values(upvalue->v.p); }

inline std::span<Upvalue*> upvalues_of(Closure* closure) {
  return {&closure->upvals[0], closure->nupvalues};
}

// Equality without metamethods.
inline bool raw_equal(Value a, Value b) {
  return a == b || (a.is(Tag::long_string) && b.is(Tag::long_string) && a.text() == b.text());
}

// Returns the most bytes that raw_equal() has to look at.
inline int64_t bytes_to_compare(Value a, Value b) {
  if (a == b || !a.is(Tag::long_string) || !b.is(Tag::long_string)) return 0;
  return std::ssize(a.text().substr(0, b.text().size()));
}

// Returns the name that type() gives.
inline std::string_view type_name(Value value) {
  if (value.is_number()) return "number";
  if (value.is_string()) return "string";
  if (value.is_table()) return "table";
  if (value.is_function()) return "function";
  if (value.is_boolean()) return "boolean";
  return value.is(Tag::thread) ? "thread" : "nil";
}

}  // namespace cantrip::lua
