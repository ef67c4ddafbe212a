#include "outline.h"

#include <array>

#include "base/concat.h"
#include "base/fixed_text.h"
#include "lang/parser.h"

using namespace cantrip;
using namespace cantrip::lang;

namespace {

constexpr std::array binary_names = {"+",  "-",  "*",  "/",  "\\",  "%",   "^",   "&",
                                     "|",  "^^", "<<", ">>", ">>>", "<<>", ">><", "..",
                                     "==", "~=", "<",  "<=", ">",   ">=",  "and", "or"};
constexpr std::array unary_names = {"-", "~", "@", "%", "$", "#", "not "};

std::string show(const Node* node);
std::string show(const Local* local) { return local->name; }
std::string show(const Table::Field& field) {
  return (field.key != nullptr ? show(field.key) + "=" : "") + show(field.value);
}
std::string show(const If::Clause& clause);

template <typename T>
std::string list(const std::vector<T>& items, const char* separator = ",") {
  std::string text;
  for (const T& item : items) text += (text.empty() ? "" : separator) + show(item);
  return text;
}

std::string block(const Block& body) { return "[" + list(body, "; ") + "]"; }

std::string show(const If::Clause& clause) {
  return (clause.condition != nullptr ? "if " + show(clause.condition) : "") + block(clause.body);
}

std::string show_expression(const Node* node) {
  if (const auto* n = node->as<Boolean>()) return n->value ? "true" : "false";
  if (const auto* n = node->as<Number>()) return to_string(n->value);
  if (const auto* n = node->as<String>()) return "'" + n->value + "'";
  if (const auto* n = node->as<Name>()) return n->name;
  if (const auto* n = node->as<Group>()) return show(n->inner);
  if (const auto* n = node->as<Table>()) return "{" + list(n->fields) + "}";
  if (const auto* n = node->as<Index>()) return show(n->object) + "." + show(n->key);
  if (const auto* n = node->as<Function>()) {
    return concat("function ", n->name, "(", list(n->parameters), ")", block(n->body));
  }
  if (const auto* n = node->as<Unary>()) {
    return concat("(", unary_names.at(static_cast<size_t>(n->op)), show(n->operand), ")");
  }
  if (const auto* n = node->as<Binary>()) {
    return concat("(", show(n->left), " ", binary_names.at(static_cast<size_t>(n->op)), " ",
                  show(n->right), ")");
  }
  if (const auto* n = node->as<Call>()) {
    return concat(show(n->callee), n->method != nullptr ? ":" + n->method->value : "", "(",
                  list(n->arguments), ")");
  }
  if (node->kind == Kind::error_expression) return "<?>";
  return node->kind == Kind::vararg ? "..." : "nil";
}

std::string show(const Node* node) {
  if (const auto* n = node->as<CallStatement>()) return show(n->call);
  if (const auto* n = node->as<Assignment>()) return list(n->targets) + "=" + list(n->values);
  if (const auto* n = node->as<CompoundAssignment>()) {
    return concat(show(n->target), binary_names.at(static_cast<size_t>(n->op)), "=",
                  show(n->value));
  }
  if (const auto* n = node->as<Declaration>()) {
    return concat("local ", list(n->locals), "=", list(n->values));
  }
  if (const auto* n = node->as<LocalFunction>()) return "local " + show(n->function);
  if (const auto* n = node->as<Do>()) return block(n->body);
  if (const auto* n = node->as<While>()) return "while " + show(n->condition) + block(n->body);
  if (const auto* n = node->as<Repeat>()) return block(n->body) + "until " + show(n->condition);
  if (const auto* n = node->as<If>()) return list(n->clauses, "else");
  if (const auto* n = node->as<NumericFor>()) {
    return concat("for ", show(n->counter), "=", show(n->start), ",", show(n->limit),
                  n->step != nullptr ? "," + show(n->step) : "", block(n->body));
  }
  if (const auto* n = node->as<GenericFor>()) {
    return concat("for ", list(n->locals), " in ", list(n->values), block(n->body));
  }
  if (const auto* n = node->as<Return>()) return "return(" + list(n->values) + ")";
  if (const auto* n = node->as<Goto>()) return "goto " + n->name;
  if (const auto* n = node->as<Label>()) return "::" + n->name;
  if (const auto* n = node->as<ErrorStatement>()) {
    return "<" + (n->expression != nullptr ? show(n->expression) : "") + ">";
  }
  return node->kind == Kind::break_statement ? "break" : show_expression(node);
}

}  // namespace

std::string outline(const std::string& code) {
  const Result<Tree> tree = parse(Source::from_file("", code));
  if (!tree) return concat("error ", tree.error().place.line, ": ", tree.error().message);
  return list(tree->main->body, "; ");
}

std::string recovered_outline(const std::string& code) {
  const Tree tree = parse_with_recovery(Source::from_file("", code));
  return concat(list(tree.main->body, "; "), " errors: ", tree.errors.size());
}
