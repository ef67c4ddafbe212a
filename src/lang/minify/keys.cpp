// Finds the fields whose names matter to the cart. A name matters if a string could spell it, or if
// it is a key of a table that pairs() goes through, since the cart then sees the name and its place
// in the order.

#include <algorithm>

#include "base/ascii.h"
#include "lang/minify/effects.h"
#include "lang/minify/passes.h"
#include "lang/minify/table_flow.h"

namespace cantrip::lang::minifier {
namespace {

void keep(Variable& variable) { variable.keeps_name = variable.is_open = true; }

bool calls_name(const Term& term, std::initializer_list<std::string_view> names) {
  return term.is(Form::call) && term.parts[0]->is(Form::name) &&
         std::count(names.begin(), names.end(), term.parts[0]->variable->name) > 0;
}

bool reads_memory(const Term& term) {
  return term.is(UnaryOperator::peek) || calls_name(term, {"peek", "mget", "sget"});
}

// Whether a loop over pairs() does nothing but store under the same keys, as in
// `for k,v in pairs(a) do b[k]=v end`.
bool only_copies(const Term& loop) {
  const Variable* key = loop.targets()[0]->variable;
  int uses_as_key = 0;
  const bool does_more = contains(*loop.parts[2], [&](const Term& term) {
    if (term.is(Form::index) && term.parts[1]->variable == key) ++uses_as_key;
    if (term.is(Form::assignment)) {
      return std::any_of(term.targets().begin(), term.targets().end(), [&](const Term* target) {
        return !target->is(Form::index) || target->parts[1]->variable != key;
      });
    }
    return (term.is(Form::call) && !calls_name(term, {"type"})) || term.form > Form::if_chain ||
           term.is(Form::compound_assignment);
  });
  return !does_more && uses_as_key == key->uses.reads;
}

class KeyFinder {
 public:
  explicit KeyFinder(Program& program) : program_(program), flow_(program) {}

  void run() {
    program_.only_copies_keys = true;
    visit_down(*program_.main, [this](const Term& term) { return note(term); });
    // A cart with an interpreter of its own has such code in a string.
    reads_text_from_memory_ |=
        program_.reserved_keys.contains("chr") && program_.reserved_keys.contains("peek");
    for (Variable& variable : program_.variables) {
      const bool is_key =
          variable.kind == Variable::Kind::field ||
          (variable.kind == Variable::Kind::global && program_.mentions_environment);
      if (is_key && may_be_spelled(variable.name)) keep(variable);
    }
  }

 private:
  bool note(const Term& term) {
    if (calls_api(term, {"print", "printh"}) && term.parts.size() > 1) note_shown(*term.parts[1]);
    if (term.is(Form::string) && !harmless_.contains(&term)) note_words(term.text);
    if (term.is(Form::index) || term.is(Form::pair)) note_key(term);
    if (term.is(BinaryOperator::concat)) note_join(term, affixes_);
    if (calls_name(term, {"chr"}) && contains(term, reads_memory)) reads_text_from_memory_ = true;
    if (calls_name(term, {"pack"})) program_.reserved_keys.insert("n");

    if (term.is(Form::generic_for)) {
      const Terms& values = term.values();
      if (calls_name(*values[0], {"pairs"}) && only_copies(term)) {
        harmless_.insert({values[0], values[0]->parts[0]});
      } else if (values.size() > 1 && values[0]->is(Form::name) &&
                 values[0]->variable->name == "next") {
        keep_keys_of(*values[1]);
      }
    }
    if (harmless_.contains(&term)) return true;
    if (calls_name(term, {"pairs", "next"}) && term.parts.size() > 1) keep_keys_of(*term.parts[1]);
    if (term.is(Form::name) && (term.variable->name == "pairs" || term.variable->name == "next")) {
      program_.only_copies_keys = false;
    }
    return true;
  }

  // Text that goes straight to the screen is no key.
  void note_shown(const Term& term) {
    harmless_.insert(&term);
    if (!term.is(BinaryOperator::concat)) return;
    for (const Term* part : term.parts) note_shown(*part);
  }

  // A glyph may be part of a name, or may be what separates two.
  void note_words(std::string_view text) {
    const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    for (const auto is_in_word : {+is_plain, &is_name_character}) {
      for (const std::string_view run : split_into_runs(text, is_in_word)) {
        if (is_identifier(run)) program_.reserved_keys.emplace(run);
      }
    }
  }

  struct Affixes {
    std::set<std::string_view> prefixes;
    std::set<std::string_view> suffixes;
  };

  void note_join(const Term& join, Affixes& affixes) const {
    if (harmless_.contains(&join)) return;
    const Term& left = *join.parts[0];
    const Term& right = *join.parts[1];
    if (is_identifier(left.text)) affixes.prefixes.insert(left.text);
    if (right.is(Form::string) && !right.text.empty()) affixes.suffixes.insert(right.text);
    if (right.is(BinaryOperator::concat)) note_join(right, affixes);
  }

  void note_key(const Term& term) {
    const Term& key = *term.parts[term.is(Form::index) ? 1 : 0];
    if (key.is(BinaryOperator::concat)) {
      note_join(key, key_affixes_);
      joins_keys_ = true;
    }
    // A table of letters is looked up with the characters of any text.
    if (term.is(Form::index) && !key.is(Form::key) && !key.is_literal()) {
      for (Variable* field : flow_.keys_of(*term.parts[0])) {
        if (field->name.size() == 1) keep(*field);
      }
    }
  }

  void keep_keys_of(const Term& table) {
    for (Variable* field : flow_.keys_of(table)) keep(*field);
    if (!table.is(Form::name) || !table.variable->is_environment()) return;
    for (Variable& variable : program_.variables) {
      if (variable.kind == Variable::Kind::global) keep(variable);
    }
  }

  bool may_be_spelled(std::string_view name) const {
    const auto& words = program_.reserved_keys;
    if (name.starts_with("__") || words.contains(name)) return true;
    // A cart that has both of these is likely to keep names in its data, where they cannot be seen.
    if (reads_text_from_memory_ && program_.mentions_environment) return true;
    const auto is_piece = [&words](std::string_view text) {
      return words.contains(text) || std::all_of(text.begin(), text.end(), is_digit);
    };
    for (size_t cut = 1; cut < name.size(); ++cut) {
      const std::string_view head = name.substr(0, cut);
      const std::string_view tail = name.substr(cut);
      if (key_affixes_.prefixes.contains(head) || key_affixes_.suffixes.contains(tail)) return true;
      const bool is_joined =
          joins_keys_ || affixes_.prefixes.contains(head) || affixes_.suffixes.contains(tail);
      if (is_joined && is_piece(head) && is_piece(tail)) return true;
    }
    return false;
  }

  Program& program_;
  TableFlow flow_;
  std::set<const Term*> harmless_;  // strings that are only shown, and pairs() that only copy
  Affixes affixes_;                 // the strings on either side of any `..`
  Affixes key_affixes_;             // those in a key, as in `t["level"..n]`
  bool joins_keys_ = false;
  bool reads_text_from_memory_ = false;
};

}  // namespace

void keep_meaningful_keys(Program& program) { KeyFinder(program).run(); }

}  // namespace cantrip::lang::minifier
