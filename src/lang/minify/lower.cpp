// Copies the syntax tree into a Program, and applies the hints on the way.

#include <unordered_map>

#include "base/concat.h"
#include "lang/index.h"
#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

class Lowering {
 public:
  Lowering(std::string_view code, const Tree& tree, const Hints& hints, bool renames_all)
      : code_(code), tree_(tree), hints_(hints), renames_all_(renames_all) {}

  Program run() {
    const SymbolIndex index(tree_);
    for (const Symbol& symbol : index.symbols()) {
      program_.mentions_environment |= symbol.name == "_ENV";
    }
    program_.main = expression(*tree_.main);
    for (const Term* statement : program_.statements()) {
      if (!statement->is(Form::declaration)) continue;
      for (const Term* name : statement->targets()) name->variable->is_top_level = true;
    }
    for (const Symbol& symbol : index.symbols()) apply_hints(symbol, index);
    return std::move(program_);
  }

 private:
  Variable* variable(Variable*& entry, Variable::Kind kind, std::string_view name) {
    if (entry == nullptr) {
      entry = &program_.variables.emplace_back(
          Variable{kind, std::string(name), program_.variables.size()});
    }
    return entry;
  }
  Variable* local(const Local& source) {
    return variable(locals_[&source], Variable::Kind::local, source.name);
  }
  Variable* global(std::string_view name) {
    return variable(globals_[name], Variable::Kind::global, name);
  }
  Variable* field(std::string_view name) {
    return program_.mentions_environment ? global(name)
                                         : variable(fields_[name], Variable::Kind::field, name);
  }
  Term* mention(Form form, Variable* which) {
    return program_.make({.form = form, .variable = which});
  }
  Term* jump(Form form, const Label& label) {
    return mention(form, variable(labels_[&label], Variable::Kind::label, label.name));
  }

  bool has_key_hint(int offset) const {
    return hints_.has(offset, "preserve-keys") || hints_.has(offset, "string-keys");
  }
  bool has_key_hint(const Symbol* symbol) {
    if (symbol == nullptr || symbol->kind == Symbol::Kind::field) return false;
    const auto [entry, is_new] = key_hints_.try_emplace(symbol, false);
    for (size_t n = 0; is_new && n < symbol->references.size(); ++n) {
      entry->second |= has_key_hint(symbol->references[n]->span.begin);
    }
    return entry->second;
  }

  bool is_preserved(const Reference& use, const SymbolIndex& index) {
    const Symbol& symbol = *use.symbol;
    if (hints_.has(use.span.begin, "preserve") || hints_.has(use.span.begin, "string")) return true;
    if (symbol.kind == Symbol::Kind::local) return false;
    if (symbol.kind == Symbol::Kind::global) {
      const Local* environment = use.name() != nullptr ? use.name()->environment : nullptr;
      return hints_.preserves(symbol.name) ||
             (environment != nullptr && (has_key_hint(index.symbol_of(*environment)) ||
                                         hints_.preserves(concat("_ENV.", symbol.name))));
    }
    if (use.object->kind == Kind::table && has_key_hint(use.object->span.begin)) return true;
    const Symbol* holder = index.symbol_of(*use.object);
    return has_key_hint(holder) ||
           hints_.preserves(concat(holder != nullptr ? holder->name : "", ".", symbol.name));
  }

  static void preserve(Variable& which) {
    if (which.is_local()) {
      which.wanted_name = which.name;
    } else {
      which.keeps_name = which.is_open = true;
    }
  }

  void apply_hints(const Symbol& symbol, const SymbolIndex& index) {
    if (symbol.kind == Symbol::Kind::field && !is_identifier(symbol.name)) return;
    Variable& which = symbol.local != nullptr               ? *local(*symbol.local)
                      : symbol.kind == Symbol::Kind::global ? *global(symbol.name)
                                                            : *field(symbol.name);
    for (const Reference* use : symbol.references) {
      const int offset = use->span.begin;
      if (is_preserved(*use, index)) preserve(which);
      which.is_hinted_constant |= hints_.has(offset, "const");
      which.is_hinted_variable |= hints_.has(offset, "non-const");
      const std::string_view wanted = hints_.argument(offset, "rename::").value_or("");
      if (is_identifier(wanted)) which.wanted_name = wanted;

      const Table* table = use->value != nullptr ? use->value->as<Table>() : nullptr;
      if (table == nullptr) continue;
      for (const Table::Field& each : table->fields) {
        const String* key = each.key != nullptr ? each.key->as<String>() : nullptr;
        if (key == nullptr || !key->is_name) continue;
        if (has_key_hint(&symbol) || hints_.preserves(concat(symbol.name, ".", key->value))) {
          preserve(*field(key->value));
        }
      }
    }
  }

  std::string_view spelling_of(const Node& node) const {
    return code_.substr(node.span.begin, node.span.end - node.span.begin);
  }

  Term* string(const String& source) {
    Terms parts;
    if (renames_all_) {
      for (const auto& [kind, text] : hints_.parts_of(source.span.begin, source.value)) {
        if (kind == StringPart::Kind::text) {
          parts.push_back(program_.make({.form = Form::string, .text = std::string(text)}));
          continue;
        }
        const bool is_global = kind == StringPart::Kind::global;
        Variable* named = is_global ? global(text) : field(text);
        if (hints_.preserves(concat(is_global ? "" : ".", text))) preserve(*named);
        named->is_open = true;
        parts.push_back(mention(Form::key, named));
      }
    }
    if (!parts.empty()) return program_.make(Form::keyed_string, std::move(parts));
    return program_.make(
        {.form = Form::string, .text = source.value, .spelling = spelling_of(source)});
  }

  // People write `a["b"]` for a key whose name matters, so that field keeps its name.
  Term* key(const Expression& source) {
    const String* text = source.as<String>();
    if (text == nullptr || !is_identifier(text->value)) return expression(source);
    if (!text->is_name) {
      if (Term* hinted = string(*text); hinted->is(Form::keyed_string)) return hinted;
      field(text->value)->keeps_name = true;
    }
    return mention(Form::key, field(text->value));
  }

  // Appends a list whose last item may give any number of values.
  void add_open_list(const Expressions& sources, Terms& terms) {
    for (const Expression* source : sources) terms.push_back(expression(*source));
    if (!sources.empty()) spread(*sources.back(), *terms.back());
  }
  static void spread(const Expression& source, Term& term) {
    if (source.kind == Kind::call || source.kind == Kind::vararg) term.results = Results::all;
  }

  Term* names(const Locals& locals) {
    Term* list = program_.make(Form::list);
    for (const Local* each : locals) list->parts.push_back(mention(Form::name, local(*each)));
    return list;
  }
  Term* list_of(const Expressions& sources) {
    Term* list = program_.make(Form::list);
    for (const Expression* source : sources) list->parts.push_back(expression(*source));
    return list;
  }

  Term* call(const Call& source) {
    Term* callee = expression(*source.callee);
    if (source.method != nullptr) {
      callee = program_.make(Form::index, {callee, key(*source.method)});
    }
    Term* term = program_.make(Form::call, {callee});
    term->is_method = source.method != nullptr;
    term->is_shorthand = source.is_shorthand && !callee->variable->is_local();
    add_open_list(source.arguments, term->parts);
    return term;
  }

  Term* table(const Table& source) {
    Term* term = program_.make(Form::table);
    for (const auto& [name, value] : source.fields) {
      term->parts.push_back(name != nullptr
                                ? program_.make(Form::pair, {key(*name), expression(*value)})
                                : expression(*value));
    }
    if (!source.fields.empty() && source.fields.back().key == nullptr) {
      spread(*source.fields.back().value, *term->parts.back());
    }
    return term;
  }

  Term* function(const Function& source) {
    Term* term = program_.make(Form::function, {names(source.parameters), block(source.body)});
    term->is_vararg = source.is_vararg;
    term->is_method = !source.parameters.empty() &&
                      source.parameters[0]->span.begin == source.parameters[0]->span.end;
    return term;
  }

  Term* operation(BinaryOperator op, const Expression& left, const Expression& right) {
    Term* first = expression(left);
    return program_.binary(op, first, expression(right));
  }

  Term* leaf(const Expression& source) {
    if (const auto* n = source.as<String>()) return string(*n);
    Term* term = program_.make(source.kind == Kind::vararg ? Form::vararg : Form::nil);
    if (const auto* name = source.as<Name>()) {
      term->form = Form::name;
      term->variable = name->local != nullptr ? local(*name->local) : global(name->name);
      term->is_in_environment = name->environment != nullptr;
    } else if (const auto* number = source.as<Number>()) {
      *term = {.form = Form::number, .number = number->value, .spelling = spelling_of(source)};
    } else if (const auto* boolean = source.as<Boolean>()) {
      *term = {.form = Form::boolean, .truth = boolean->value};
    }
    return term;
  }

  Term* expression(const Expression& source) {
    if (const auto* n = source.as<Group>()) return expression(*n->inner);
    if (const auto* n = source.as<Call>()) return call(*n);
    if (const auto* n = source.as<Table>()) return table(*n);
    if (const auto* n = source.as<Function>()) return function(*n);
    if (const auto* n = source.as<Binary>()) return operation(n->op, *n->left, *n->right);
    if (const auto* n = source.as<Index>()) {
      return program_.make(Form::index, {expression(*n->object), key(*n->key)});
    }
    if (const auto* n = source.as<Unary>()) {
      Term* term = program_.make(Form::unary, {expression(*n->operand)});
      term->unary_op = n->op;
      return term;
    }
    return leaf(source);
  }

  Term* assignment(Form form, Term* targets, const Expressions& sources) {
    Term* term = program_.make(form, {targets, list_of(sources)});
    Terms& values = term->values();
    if (!sources.empty() && sources.size() < targets->parts.size()) {
      spread(*sources.back(), *values.back());
      if (values.back()->spreads()) return term;
    }
    while (values.size() < targets->parts.size()) values.push_back(program_.make(Form::nil));
    return term;
  }

  Term* loop(const Statement& source) {
    if (const auto* n = source.as<While>()) {
      return program_.make(Form::while_loop, {expression(*n->condition), block(n->body)});
    }
    if (const auto* n = source.as<Repeat>()) {
      return program_.make(Form::repeat_loop, {block(n->body), expression(*n->condition)});
    }
    if (const auto* n = source.as<NumericFor>()) {
      Term* bounds = list_of({n->start, n->limit});
      if (n->step != nullptr) bounds->parts.push_back(expression(*n->step));
      return program_.make(Form::numeric_for, {names({n->counter}), bounds, block(n->body)});
    }
    const auto& each = *source.as<GenericFor>();
    Term* values = program_.make(Form::list);
    add_open_list(each.values, values->parts);
    return program_.make(Form::generic_for, {names(each.locals), values, block(each.body)});
  }

  Term* statement(const Statement& source) {
    if (const auto* n = source.as<CallStatement>()) return call(*n->call);
    if (const auto* n = source.as<Do>()) return block(n->body);
    if (const auto* n = source.as<Label>()) return jump(Form::label, *n);
    if (const auto* n = source.as<Goto>()) return jump(Form::goto_statement, *n->target);
    if (source.kind == Kind::break_statement) return program_.make(Form::break_statement);
    if (const auto* n = source.as<Declaration>()) {
      return assignment(Form::declaration, names(n->locals), n->values);
    }
    if (const auto* n = source.as<LocalFunction>()) {
      return assignment(Form::declaration, names({n->local}), {n->function});
    }
    if (const auto* n = source.as<Assignment>()) {
      return assignment(Form::assignment, list_of(n->targets), n->values);
    }
    if (const auto* n = source.as<CompoundAssignment>()) {
      Term* term = operation(n->op, *n->target, *n->value);
      term->form = Form::compound_assignment;
      return term;
    }
    if (const auto* n = source.as<Return>()) {
      Term* term = program_.make(Form::return_statement);
      add_open_list(n->values, term->parts);
      return term;
    }
    if (const auto* n = source.as<If>()) {
      Term* term = program_.make(Form::if_chain);
      for (const auto& [condition, body] : n->clauses) {
        if (condition != nullptr) term->parts.push_back(expression(*condition));
        term->parts.push_back(block(body));
      }
      return term;
    }
    return loop(source);
  }

  Term* block(const Block& sources) {
    Term* term = program_.make(Form::block);
    for (const Statement* source : sources) {
      term->parts.push_back(statement(*source));
      term->parts.back()->stays_apart = hints_.has(source->span.begin, "no-merge");
    }
    return term;
  }

  std::string_view code_;
  const Tree& tree_;
  const Hints& hints_;
  bool renames_all_;
  Program program_;
  std::unordered_map<const Local*, Variable*> locals_;
  std::unordered_map<const Label*, Variable*> labels_;
  std::unordered_map<std::string_view, Variable*> globals_;
  std::unordered_map<std::string_view, Variable*> fields_;
  std::unordered_map<const Symbol*, bool> key_hints_;
};

}  // namespace

Program lower(std::string_view code, const Tree& tree, const Hints& hints, bool renames_all) {
  return Lowering(code, tree, hints, renames_all).run();
}

}  // namespace cantrip::lang::minifier
