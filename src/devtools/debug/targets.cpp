#include "devtools/debug/targets.h"

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "devtools/debug/evaluator.h"
#include "script/convert.h"

namespace cantrip::devtools::debug {
namespace {

Error not_a_target(std::string_view code) {
  return {.message = concat('"', code, "\" is not a variable, a field or an address")};
}

Result<Target> field_target(const console::Inspector& inspector, const Member& member,
                            std::string name) {
  Target::Field field;
  if (member.owner != inspector.globals()) field.table = lua::serial_of(member.owner);
  if (member.key.is(lua::Tag::native)) return not_a_target(name);
  if (member.key.is_object() && !member.key.is_string()) {
    field.key_object = lua::serial_of(member.key);
  } else {
    field.key = member.key.is_nil() ? member.name : script::to_plain(member.key);
  }
  return Target{std::move(name), field};
}

// Returns the index of a slot in a thread's stack, or 0 if it is not there.
int index_in(lua::Thread* thread, const lua::Value* slot) {
  if (thread == nullptr) return 0;
  const std::less<const lua::Value*> before;
  const bool is_inside =
      !before(slot, lua::stack_begin(thread)) && before(slot, lua::stack_end(thread));
  return is_inside ? static_cast<int>(slot - lua::stack_begin(thread)) : 0;
}

Target::Local local_target(const console::Inspector& inspector, const Member& member,
                           FrameId frame) {
  using enum Target::Local::Home;
  const std::string name = p8scii_to_utf8(member.name);
  for (const script::Variable& local : inspector.top_locals()) {
    if (local.slot == member.slot) {
      return {name, top_level, 0, index_in(inspector.cart_thread(), member.slot)};
    }
  }
  const std::optional<script::StackFrame> found = find_frame(inspector, frame);
  if (const int index = found ? index_in(found->thread(), member.slot) : 0) {
    return {name, thread, lua::info(found->thread()).serial, index};
  }
  const std::vector<script::Variable> upvalues = script::upvalue_variables(member.owner);
  int index = 0;
  while (upvalues[index].slot != member.slot) ++index;
  return {name, closure, lua::serial_of(member.owner), index};
}

Result<Target> address_target(session::Timeline& timeline, const std::string& code, int size,
                              FrameId frame) {
  Result<Target> target = Error{.message = "an address must be a number"};
  const Status status = with_value(timeline, PlainExpression(code), frame, [&](lua::Value address) {
    if (address.is_number()) target = Target::memory(address.number().to_int(), size);
  });
  return status ? target : status.error();
}

// The table and the key are worked out together, since a key may be an object.
Result<Target> index_target(session::Timeline& timeline, const PlainExpression& expression,
                            const lang::Index& index, FrameId frame) {
  const std::string name = p8scii_to_utf8(expression.code());
  const std::string object = expression.code_of(*index.object);
  const auto* text = index.key->as<lang::String>();
  const std::string key = text != nullptr && text->is_name ? concat('"', text->value, '"')
                                                           : expression.code_of(*index.key);
  Result<Target> target = not_a_target(name);
  const PlainExpression pair(concat("{(", object, "),(", key, ")}"));
  const Status status = with_value(timeline, pair, frame, [&](lua::Value both) {
    const lua::Value table = script::raw_field(both, lua::Value::integer(1));
    const lua::Value found = script::raw_field(both, lua::Value::integer(2));
    if (!table.is_table() || found.is_nil()) return;
    target =
        field_target(console::Inspector(timeline.console()), field_member(table, found, ""), name);
  });
  return status ? target : status.error();
}

}  // namespace

Result<Target> target_of_member(const console::Inspector& inspector, const Member& member,
                                FrameId frame) {
  std::string name = p8scii_to_utf8(member.expression.empty() ? member.name : member.expression);
  if (member.owner.is_table()) return field_target(inspector, member, std::move(name));
  return Target{std::move(name), local_target(inspector, member, frame)};
}

Result<Target> target_of_code(session::Timeline& timeline, const VariableLists& lists,
                              std::string_view code, FrameId frame) {
  const PlainExpression expression(utf8_to_p8scii(trim(code)));
  const lang::Expression* root = expression.root();
  if (root == nullptr) return not_a_target(code);
  if (const auto* name = root->as<lang::Name>()) {
    return target_of_member(console::Inspector(timeline.console()), lists.find(frame, name->name),
                            frame);
  }
  if (const auto* index = root->as<lang::Index>()) {
    return index_target(timeline, expression, *index, frame);
  }
  if (const auto* number = root->as<lang::Number>()) return Target::memory(number->value.to_int());
  if (const auto* read = root->as<lang::Unary>()) {
    using enum lang::UnaryOperator;
    const int size = read->op == peek ? 1 : read->op == peek2 ? 2 : read->op == peek4 ? 4 : 0;
    if (size != 0) return address_target(timeline, expression.code_of(*read->operand), size, frame);
  }
  return not_a_target(code);
}

}  // namespace cantrip::devtools::debug
