#include "devtools/debug/writes.h"

#include <algorithm>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "devtools/debug/instructions.h"
#include "devtools/shared/value_text.h"
#include "lua/heap.h"
#include "lua/table.h"
#include "script/convert.h"

namespace cantrip::devtools::debug {

// One target, and what it held when it was last looked at.
class WriteDetector::Watch {
 public:
  virtual ~Watch() = default;

  // Returns whether the instruction could write the target, from its code alone.
  virtual bool may_write(const ProgramMap& map, const script::Function& function,
                         int position) const = 0;
  // Returns whether the target could have been written just before the instruction.
  virtual bool follows_write(const ProgramMap& map, const script::Function& function,
                             int position) const {
    return position > 0 && may_write(map, function, position - 1);
  }

  void begin(const Site& site, const std::optional<Upcoming>& next) {
    look(site);
    suspect_.reset();
    if (next && is_suspect(site, *next)) suspect_ = site.mark;
  }

  virtual void executing(const Site& site, const Upcoming& next) {
    settle(site);
    if (is_suspect(site, next)) suspect(site);
  }

  void settle(const Site& site) {
    if (suspect_) compare(site);
    suspect_.reset();
  }

  int id = 0;

 protected:
  // Returns whether the instruction could write the target, now that its operands are known.
  virtual bool is_suspect(const Site& site, const Upcoming& next) const = 0;
  // Reads the target, and describes the change if there is one.
  virtual std::optional<std::string> look(const Site& site) = 0;
  virtual void suspect(const Site& site) { suspect_ = site.mark; }

  void compare(const Site& site) {
    if (std::optional<std::string> change = look(site)) {
      site.hits.push_back({suspect_.value_or(site.mark), Stop::Reason::write, *change, id});
    }
  }

  std::optional<Mark> suspect_;
};

namespace {

using script::Opcode;

class MemoryWatch final : public WriteDetector::Watch {
 public:
  explicit MemoryWatch(Target::Memory range)
      : address_(range.address), bytes_(std::clamp(range.size, 1, machine::addr::end)) {}

  bool may_write(const ProgramMap& /*map*/, const script::Function& function,
                 int position) const override {
    return may_write_memory(function.code[position]);
  }

 private:
  bool is_suspect(const Site& site, const Upcoming& next) const override {
    return api_called(site, next).has_value();
  }

  std::optional<std::string> look(const Site& site) override {
    fresh_.resize(bytes_.size());
    site.inspector.machine().ram.read(address_, fresh_);
    if (fresh_ == bytes_) return std::nullopt;
    bytes_.swap(fresh_);
    const auto [now, was] = std::mismatch(bytes_.begin(), bytes_.end(), fresh_.begin());
    const auto address = static_cast<uint32_t>(address_ + (now - bytes_.begin()));
    return concat("0x", to_hex(address, 4), ": ", *was, " -> ", *now);
  }

  int address_;
  std::vector<uint8_t> bytes_;
  std::vector<uint8_t> fresh_;
};

// Finds an object by its serial number, and searches the heap again only if that may have changed.
class ObjectFinder {
 public:
  explicit ObjectFinder(uint32_t serial) : serial_(serial) {}

  lua::Value find(const Site& site) {
    const bool is_made = site.inspector.next_serial() > serial_;
    const std::tuple heap{site.loads, site.inspector.work_of_collecting(), is_made};
    if (std::exchange(heap_, heap) != heap) object_ = site.inspector.find_object(serial_);
    return object_;
  }

 private:
  uint32_t serial_;
  std::optional<std::tuple<int64_t, int64_t, bool>> heap_;
  lua::Value object_;
};

// A watch on a Lua value, which may not exist at all times.
class ValueWatch : public WriteDetector::Watch {
 protected:
  explicit ValueWatch(std::string name) : name_(std::move(name)) {}

  virtual std::optional<lua::Value> read(const Site& site) = 0;
  void forget() { last_.reset(); }

  // A table that is about to be replaced is described as it is now, and not as it was when stored.
  void suspect(const Site& site) final {
    Watch::suspect(site);
    if (!last_ || last_->tag != lua::Tag::table) return;
    const std::optional<lua::Value> value = read(site);
    if (value && script::to_lua_text(*value) == last_->identity) last_->text = describe(*value);
  }

 private:
  // An object may be collected, so this is all that is kept of a value.
  struct Seen {
    lua::Tag tag;
    std::string identity;
    std::string text;
  };

  static std::string describe(lua::Value value) {
    constexpr size_t width = 24;
    return p8scii_to_utf8(describe_briefly(value, width));
  }

  std::optional<std::string> look(const Site& site) final {
    const std::optional<lua::Value> value = read(site);
    if (!value) last_.reset();
    if (!value) return std::nullopt;
    std::string identity =
        value->is_number() ? to_hex(value->number().bits(), 8) : script::to_lua_text(*value);
    if (last_ && last_->tag == value->tag() && last_->identity == identity) return std::nullopt;
    const std::string text = describe(*value);
    const std::string was = last_ ? last_->text + " -> " : "";
    last_ = {value->tag(), std::move(identity), text};
    return concat(name_, ": ", was, text);
  }

  std::string name_;
  std::optional<Seen> last_;
};

class FieldWatch final : public ValueWatch {
 public:
  FieldWatch(std::string name, Target::Field field)
      : ValueWatch(std::move(name)),
        field_(std::move(field)),
        table_(field_.table),
        key_object_(field_.key_object) {}

  bool may_write(const ProgramMap& map, const script::Function& function,
                 int position) const override {
    const script::Instruction& instruction = function.code[position];
    if (instruction.opcode != Opcode::set_index && instruction.opcode != Opcode::set_global) {
      return instruction.is_call() || instruction.opcode == Opcode::set_list;
    }
    if (instruction.c.kind != script::Operand::Kind::string) return true;
    const auto* name = std::get_if<std::string>(&field_.key);
    return name != nullptr && *name == map.program().strings[instruction.c.value];
  }

 private:
  // A __newindex can send a write to any table, so only the key is checked.
  bool is_suspect(const Site& site, const Upcoming& next) const override {
    const script::Instruction& instruction = next.instruction;
    if (instruction.opcode == Opcode::set_list) return std::holds_alternative<Fixed>(field_.key);
    if (instruction.is_call()) {
      using enum api::Api;
      const std::optional<api::Api> called = api_called(site, next);
      return called == fn_rawset || called == fn_add || called == fn_del || called == fn_deli ||
             called == fn_run || called == fn_load;
    }
    if (!may_write(next.map, next.frame.function(), next.frame.position())) return false;
    return !instruction.c.is_register() || is_key(next.frame.register_value(instruction.c.value));
  }

  bool is_key(lua::Value key) const {
    if (key.is_string()) {
      const auto* name = std::get_if<std::string>(&field_.key);
      return name != nullptr && *name == key.text();
    }
    if (key.is_object()) return lua::serial_of(key) == field_.key_object;
    return script::to_plain(key) == field_.key;
  }

  std::optional<lua::Value> read(const Site& site) override {
    const lua::Value table = field_.table == 0 ? site.inspector.globals() : table_.find(site);
    if (field_.key_object != 0) return script::raw_field(table, key_object_.find(site));
    if (const auto* name = std::get_if<std::string>(&field_.key)) {
      return script::raw_field(table, std::string_view(*name));
    }
    if (const auto* number = std::get_if<Fixed>(&field_.key)) {
      return script::raw_field(table, *number);
    }
    return script::raw_field(table, lua::Value::boolean(field_.key == script::PlainValue(true)));
  }

  Target::Field field_;
  ObjectFinder table_;
  ObjectFinder key_object_;
};

// A local is written through its register by its own function, and as an upvalue by others. Its
// declaration counts as a write. Every call that has it in the same slot counts as the same call.
class LocalWatch final : public ValueWatch {
 public:
  LocalWatch(std::string name, Target::Local local)
      : ValueWatch(std::move(name)),
        local_(std::move(local)),
        name_(utf8_to_p8scii(local_.name)),
        owner_(local_.owner) {}

  bool may_write(const ProgramMap& /*map*/, const script::Function& function,
                 int position) const override {
    const script::Instruction& instruction = function.code[position];
    const Opcode opcode = instruction.opcode;
    if (opcode == Opcode::set_upvalue) return function.upvalues[instruction.x].name == name_;
    const bool is_loop = opcode >= Opcode::for_prepare && opcode <= Opcode::iterate;
    return std::any_of(function.locals.begin(), function.locals.end(), [&](const auto& local) {
      const bool is_live = position >= local.begin && position < local.end;
      const bool sets_it = is_live && (instruction.a == local.reg || opcode == Opcode::closure);
      return (sets_it || is_loop || position + 1 == local.begin) && local.name == name_;
    });
  }

  bool follows_write(const ProgramMap& map, const script::Function& function,
                     int position) const override {
    return ValueWatch::follows_write(map, function, position) ||
           std::any_of(function.locals.begin(), function.locals.end(), [&](const auto& local) {
             return local.begin == position && local.name == name_;
           });
  }

  // The suspect is kept, since `local x=f()` writes only when all of f has run.
  void executing(const Site& site, const Upcoming& next) override {
    if (is_passed_in(site, next)) {
      forget();
      suspect_.reset();
    }
    const script::Function& function = next.frame.function();
    if (follows_write(next.map, function, next.frame.position()) || is_suspect(site, next)) {
      compare(site);
    }
    if (is_suspect(site, next)) suspect(site);
  }

 private:
  bool is_suspect(const Site& /*site*/, const Upcoming& next) const override {
    return may_write(next.map, next.frame.function(), next.frame.position());
  }

  // Returns whether a call is beginning that has the local as a parameter.
  bool is_passed_in(const Site& site, const Upcoming& next) {
    const script::Function& function = next.frame.function();
    if (next.frame.position() != 0 || local_.home != Target::Local::Home::thread) return false;
    const auto loops_back = [](const script::Instruction& each) {
      return each.is_jump() && each.x == 0;
    };
    return slot(site) >= next.frame.register_slot(0) &&
           slot(site) < next.frame.register_slot(function.parameter_count) &&
           std::none_of(function.code.begin(), function.code.end(), loops_back);
  }

  std::optional<lua::Value> read(const Site& site) override {
    const lua::Value* found = slot(site);
    return found != nullptr ? std::optional(*found) : std::nullopt;
  }

  const lua::Value* slot(const Site& site) {
    if (local_.home == Target::Local::Home::top_level) return top_level_slot(site);
    const lua::Value owner = owner_.find(site);
    if (owner.is(lua::Tag::thread)) return slot_in(owner.thread());
    if (!owner.is(lua::Tag::closure)) return nullptr;
    for (const script::Variable& upvalue : script::upvalue_variables(owner)) {
      if (upvalue.name == name_) return upvalue.slot;
    }
    return nullptr;
  }

  // A local that a code swap has added is on no stack.
  const lua::Value* top_level_slot(const Site& site) const {
    if (local_.index != 0) return slot_in(site.inspector.cart_thread());
    for (const script::Variable& added : site.inspector.top_locals()) {
      if (added.name == name_ && added.upvalue != nullptr) return added.slot;
    }
    return nullptr;
  }

  const lua::Value* slot_in(lua::Thread* thread) const {
    if (thread == nullptr) return nullptr;
    for (const lua::Frame* call = thread->ci; !lua::is_bottom(call); call = call->previous) {
      const auto reg = local_.index - (lua::registers(call) - lua::stack_begin(thread));
      if (reg < 0) continue;
      const script::StackFrame frame(thread, call);
      const int position = frame.position();
      for (const script::Function::Local& local : frame.function().locals) {
        const bool is_live = position >= local.begin && position < local.end;
        if (local.reg == reg && is_live && local.name == name_) {
          return frame.register_slot(local.reg);
        }
      }
      break;
    }
    return nullptr;
  }

  Target::Local local_;
  std::string name_;  // P8SCII
  ObjectFinder owner_;
};

}  // namespace

Target Target::memory(int address, int size) {
  address &= machine::addr::end - 1;
  return {concat("0x", to_hex(static_cast<uint32_t>(address), 4)), Memory{address, size}};
}

WriteDetector::WriteDetector() = default;
WriteDetector::~WriteDetector() = default;

void WriteDetector::add(const Target& target, int id) {
  if (const auto* range = std::get_if<Target::Memory>(&target.what)) {
    watches_.push_back(std::make_unique<MemoryWatch>(*range));
  } else if (const auto* field = std::get_if<Target::Field>(&target.what)) {
    watches_.push_back(std::make_unique<FieldWatch>(target.name, *field));
  } else if (const auto* local = std::get_if<Target::Local>(&target.what)) {
    watches_.push_back(std::make_unique<LocalWatch>(target.name, *local));
  }
  watches_.back()->id = id;
}

void WriteDetector::clear() { watches_.clear(); }

bool WriteDetector::watches(const ProgramMap& map, const script::Function& function, int position) {
  return std::any_of(watches_.begin(), watches_.end(), [&](const auto& watch) {
    return watch->may_write(map, function, position) ||
           watch->follows_write(map, function, position);
  });
}

void WriteDetector::begin(const Site& site, const std::optional<Upcoming>& next) {
  for (const auto& watch : watches_) watch->begin(site, next);
}

void WriteDetector::executing(const Site& site, const Upcoming& next) {
  for (const auto& watch : watches_) watch->executing(site, next);
}

void WriteDetector::end_step(const Site& site) {
  for (const auto& watch : watches_) watch->settle(site);
}

}  // namespace cantrip::devtools::debug
