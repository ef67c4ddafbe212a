#include "devtools/debug/variables.h"

#include <algorithm>
#include <tuple>

#include "api/api.h"
#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "devtools/debug/evaluator.h"
#include "devtools/shared/value_text.h"
#include "lang/lexer.h"
#include "lua/table.h"
#include "script/convert.h"
#include "script/natives.h"

namespace cantrip::devtools::debug {
namespace {

constexpr size_t value_width = 100;

bool can_follow_dot(lua::Value key) {
  static const std::vector<std::string> keywords = lang::keywords();
  return key.is_string() && is_name(key.text()) &&
         !std::binary_search(keywords.begin(), keywords.end(), key.text());
}

// Numbers show four decimals at most, which may not be enough to tell two keys apart.
std::string key_text(lua::Value key) {
  if (key.is_number() && (key.number().raw & 0xffff) != 0) {
    const uint32_t bits = key.number().bits();
    if (parse_number(to_string(key.number())) != key.number()) {
      return concat("0x", to_hex(bits >> 16, 4), '.', to_hex(bits & 0xffff, 4));
    }
  }
  const bool is_plain = key.is_string() || key.is_number() || key.is_boolean();
  return is_plain ? describe_briefly(key, SIZE_MAX) : script::to_lua_text(key);
}

std::vector<Member> fields_in(lua::Value table, const std::string& expression) {
  std::vector<Member> members;
  for (const script::Field& field : script::fields_of(table)) {
    members.push_back(field_member(table, field.key, expression));
  }
  // Functions come last, since a cart has so many that they would bury its data.
  const auto rank = [](const Member& member) {
    const int64_t number = member.key.is_number() ? member.key.number().raw : INT64_MAX;
    return std::tuple<bool, int64_t, bool, const std::string&>(
        number <= 0, number, member.value.is_function(), member.name);
  };
  std::sort(members.begin(), members.end(),
            [&](const Member& a, const Member& b) { return rank(a) < rank(b); });
  if (const lua::Value metatable = script::metatable_of(table); !metatable.is_nil()) {
    members.push_back({"(metatable)",
                       expression.empty() ? "" : concat("getmetatable(", expression, ')'),
                       metatable});
  }
  return members;
}

Member variable_member(const script::Variable& variable, lua::Value closure = {}) {
  return {variable.name, variable.name, variable.get(), variable.slot,
          variable.upvalue != nullptr ? closure : lua::Value{}};
}

bool is_built_in(const Member& global) {
  if (const api::ApiFunction* function = api::find_api(global.name)) {
    return global.value == script::native_value(function->id);
  }
  if (global.name == api::pause_menu_table_name) return script::fields_of(global.value, 1).empty();
  return global.name.size() == 1 &&
         std::any_of(api::glyph_constants.begin(), api::glyph_constants.end(),
                     [&](const api::GlyphConstant& glyph) {
                       return glyph.byte == static_cast<uint8_t>(global.name[0]) &&
                              global.value == lua::Value(glyph.value);
                     });
}

// The upvalues of a function other than the frame's have no name by which code could reach them.
std::vector<Member> children_of(lua::Value object, const std::string& expression) {
  std::vector<Member> members = fields_in(object, expression);
  for (const script::Variable& upvalue : script::upvalue_variables(object)) {
    members.push_back(variable_member(upvalue, object));
    members.back().expression.clear();
  }
  return members;
}

int count_children(lua::Value value) {
  return static_cast<int>(script::fields_of(value).size() +
                          script::upvalue_variables(value).size()) +
         (script::metatable_of(value).is_nil() ? 0 : 1);
}

}  // namespace

Member field_member(lua::Value table, lua::Value key, const std::string& table_expression) {
  const bool is_bare = can_follow_dot(key);
  const std::string name = is_bare ? std::string(key.text()) : concat('[', key_text(key), ']');
  const bool can_spell = key.is_string() || key.is_number() || key.is_boolean();
  const std::string expression = can_spell && !table_expression.empty()
                                     ? concat(table_expression, is_bare ? "." : "", name)
                                     : "";
  return {name,  expression, script::raw_field(table, key), lua::find_slot(table.table(), key),
          table, key};
}

std::vector<Member> VariableLists::members_of(const List& list) const {
  if (list.kind == Kind::object) {
    return children_of(inspector_.find_object(list.serial), list.expression);
  }
  std::vector<Member> members;
  if (list.kind == Kind::globals) {
    members = fields_in(inspector_.globals(), "_ENV");
    std::erase_if(members, is_built_in);
    for (Member& global : members) {
      if (can_follow_dot(global.key)) global.expression = global.name;
    }
  } else if (list.kind == Kind::top_level) {
    for (const script::Variable& local : inspector_.top_locals()) {
      std::erase_if(members, [&](const Member& hidden) { return hidden.name == local.name; });
      members.push_back(variable_member(local));
    }
  } else if (const std::optional<script::StackFrame> frame = find_frame(inspector_, list.frame)) {
    for (const script::Variable& variable : frame->variables()) {
      if ((variable.upvalue != nullptr) != (list.kind == Kind::upvalues)) continue;
      members.push_back(variable_member(variable, frame->closure()));
    }
  }
  return members;
}

// A list that is asked for again keeps its number, so that a view which is redrawn adds none.
Reference VariableLists::add(List list) {
  const auto key = [](const List& each) {
    return std::tie(each.serial, each.kind, each.frame.thread, each.frame.level, each.expression);
  };
  constexpr ptrdiff_t most_searched = 2000;
  const auto first = lists_.end() - std::min(std::ssize(lists_), most_searched);
  const auto same =
      std::find_if(first, lists_.end(), [&](const List& each) { return key(each) == key(list); });
  if (same != lists_.end()) return static_cast<Reference>(same - lists_.begin() + 1);
  lists_.push_back(std::move(list));
  return static_cast<Reference>(lists_.size());
}

std::vector<Scope> VariableLists::scopes(FrameId frame) {
  static constexpr auto kinds = std::to_array<std::pair<Kind, const char*>>({
      {Kind::locals, "Locals"},
      {Kind::upvalues, "Upvalues"},
      {Kind::top_level, "Top level"},
      {Kind::globals, "Globals"},
  });
  const std::optional<script::StackFrame> found = find_frame(inspector_, frame);
  const bool is_top_level =
      found && found->is_top_level() && found->program().options.kind == script::ProgramKind::cart;
  std::vector<Scope> scopes;
  for (const auto& [kind, name] : kinds) {
    if (kind == Kind::top_level && is_top_level) continue;
    List list{kind, frame};
    if (kind != Kind::globals && members_of(list).empty()) continue;
    scopes.push_back({name, add(std::move(list))});
  }
  return scopes;
}

std::vector<Variable> VariableLists::variables(Reference list, size_t first, size_t most) {
  if (!has(list)) return {};
  const List source = lists_[list - 1];
  const std::vector<Member> members = members_of(source);
  const size_t count = members.empty() ? source.copy.size() : members.size();
  std::vector<Variable> shown;
  for (size_t index = first; index < count && shown.size() < most; ++index) {
    shown.push_back(members.empty() ? source.copy[index] : describe(members[index], source.frame));
  }
  return shown;
}

Variable VariableLists::describe(const Member& member, FrameId frame) {
  const lua::Value value = member.value;
  Variable variable{.name = p8scii_to_utf8(member.name),
                    .value = p8scii_to_utf8(describe_briefly(value, value_width)),
                    .type = std::string(lua::type_name(value)),
                    .expression = p8scii_to_utf8(member.expression),
                    .child_count = count_children(value)};
  if (value.is_number()) {
    const uint32_t bits = value.number().bits();
    variable.hex = concat("0x", to_hex(bits >> 16, 4), '.', to_hex(bits & 0xffff, 4));
  }
  if (variable.child_count > 0) {
    variable.children = add({Kind::object, frame, lua::serial_of(value), member.expression});
  }
  return variable;
}

Variable VariableLists::describe_result(const Member& member, FrameId frame, int count) {
  constexpr int deepest = 4;
  int room = 2000 / count;
  return copy(member, frame, deepest, room);
}

Variable VariableLists::copy(const Member& member, FrameId frame, int depth, int& room) {
  Variable variable = describe(member, frame);
  const bool is_new =
      variable.children != 0 && lua::serial_of(member.value) >= inspector_.next_serial();
  if (!is_new || depth == 0) return variable;
  std::vector<Variable> children;
  for (const Member& child : children_of(member.value, member.expression)) {
    if (--room < 0) break;
    children.push_back(copy(child, frame, depth - 1, room));
  }
  lists_[variable.children - 1].copy = std::move(children);
  return variable;
}

Result<Member> VariableLists::find(Reference list, std::string_view name) const {
  for (Member& member : has(list) ? members_of(lists_[list - 1]) : std::vector<Member>()) {
    if (member.slot != nullptr && p8scii_to_utf8(member.name) == name) return std::move(member);
  }
  return Error{.message = concat("there is no variable \"", name, "\" here")};
}

Member VariableLists::find(FrameId frame, const std::string& name) const {
  lua::Value environment;
  for (const Kind kind : {Kind::locals, Kind::upvalues, Kind::top_level}) {
    for (Member& member : members_of({kind, frame})) {
      if (member.name == name) return std::move(member);
      if (member.name == "_ENV" && environment.is_nil()) environment = member.value;
    }
  }
  const bool is_field = !script::raw_field(environment, name).is_nil();
  return {.name = name, .expression = name, .owner = is_field ? environment : inspector_.globals()};
}

}  // namespace cantrip::devtools::debug
