#include "devtools/testing/test_groups.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "base/concat.h"
#include "lang/parser.h"

namespace cantrip::devtools {
namespace {

constexpr size_t least_group_size = 64;
// Groups are larger in a file with much other code, since each has a copy of that.
constexpr size_t shared_bytes_per_test = 64;

// A statement of the top level that only declares tests.
struct TestDeclaration {
  const lang::Statement* statement = nullptr;
  size_t position = 0;  // among the top level's statements
  int line = 0;         // of the call
  int first_counter = 0;
  size_t count = 1;
  size_t first_test = 0;
};

struct SourceEdit {
  int begin;
  int end;
  std::string replacement;
};

// Returns whether the name of a test can be evaluated without running any other code.
bool is_plain_test_name(const lang::Expression& name, const lang::Local* counter) {
  const lang::Expression* rest = &name;
  while (const auto* binary = rest->as<lang::Binary>()) {
    if (binary->left->kind == lang::Kind::binary) return false;
    if (!is_plain_test_name(*binary->left, counter)) return false;
    rest = binary->right;
  }
  if (const auto* variable = rest->as<lang::Name>()) {
    return counter != nullptr && variable->local == counter;
  }
  return rest->kind == lang::Kind::string || rest->kind == lang::Kind::number;
}

const lang::Call* plain_test_call(const lang::Statement& statement, const lang::Local* counter) {
  const auto* calling = statement.as<lang::CallStatement>();
  if (calling == nullptr) return nullptr;
  const lang::Call& call = *calling->call;
  const auto* callee = call.callee->as<lang::Name>();
  const bool is_plain = callee != nullptr && callee->name == "test" && callee->local == nullptr &&
                        call.method == nullptr && call.arguments.size() == 2 &&
                        is_plain_test_name(*call.arguments[0], counter) &&
                        call.arguments[1]->kind == lang::Kind::function;
  return is_plain ? &call : nullptr;
}

std::optional<int> whole_number_in(const lang::Expression& expression) {
  const auto* number = expression.as<lang::Number>();
  if (number == nullptr || Fixed::from_int(number->value.to_int()) != number->value) return {};
  return number->value.to_int();
}

std::optional<TestDeclaration> as_test_declaration(const lang::Statement& statement) {
  if (const lang::Call* call = plain_test_call(statement, nullptr)) {
    return TestDeclaration{.statement = &statement, .line = call->span.line};
  }
  const auto* loop = statement.as<lang::NumericFor>();
  if (loop == nullptr || loop->step != nullptr || loop->body.size() != 1) return {};
  const lang::Call* call = plain_test_call(*loop->body.front(), loop->counter);
  const std::optional<int> first = whole_number_in(*loop->start);
  const std::optional<int> last = whole_number_in(*loop->limit);
  if (call == nullptr || !first || !last || *last < *first) return {};
  return TestDeclaration{.statement = &statement,
                         .line = call->span.line,
                         .first_counter = *first,
                         .count = static_cast<size_t>(*last - *first + 1)};
}

// A statement is matched with its tests by its line, so it must be the only one to declare there.
std::vector<TestDeclaration> find_test_declarations(const lang::Tree& tree,
                                                    std::span<const int> lines) {
  const std::vector<std::string>& assigned = tree.assigned_free_names;
  if (std::binary_search(assigned.begin(), assigned.end(), "test")) return {};
  std::map<int, std::vector<size_t>> tests_by_line;
  for (size_t test = 0; test < lines.size(); ++test) tests_by_line[lines[test]].push_back(test);

  std::vector<TestDeclaration> found;
  const lang::Block& statements = tree.main->body;
  for (size_t position = 0; position < statements.size(); ++position) {
    if (statements[position]->kind == lang::Kind::label) return {};
    std::optional<TestDeclaration> declaration = as_test_declaration(*statements[position]);
    if (!declaration) continue;
    const std::vector<size_t> tests = std::move(tests_by_line[declaration->line]);
    tests_by_line.erase(declaration->line);
    if (tests.size() != declaration->count) continue;
    declaration->position = position;
    declaration->first_test = tests.front();
    found.push_back(*declaration);
  }
  return found;
}

// Applies edits to a source, and leaves each line that remains with its place in the user's file.
class SourceEditor {
 public:
  explicit SourceEditor(const Source& source) : source_(source) {
    for (size_t at = 0; at < source.text.size(); ++at) {
      if (source.text[at] == '\n') line_ends_.push_back(static_cast<int>(at));
    }
  }

  // The edits are in order, and do not overlap.
  Source apply(const std::vector<SourceEdit>& edits) {
    result_ = {.origins = {{1, source_.place(1)}}, .typed = source_.typed};
    int at = 0;
    for (const SourceEdit& edit : edits) {
      copy(at, edit.begin);
      result_.text += edit.replacement;
      if (line_at(edit.begin) != line_at(edit.end)) begin_line(line_at(edit.end));
      at = edit.end;
    }
    copy(at, static_cast<int>(source_.text.size()));
    return std::move(result_);
  }

 private:
  int line_at(int offset) const {
    const auto end = std::lower_bound(line_ends_.begin(), line_ends_.end(), offset);
    return 1 + static_cast<int>(end - line_ends_.begin());
  }

  void begin_line(int original) {
    result_.text += '\n';
    result_.origins.push_back({result_.origins.back().first_line + 1, source_.place(original)});
  }

  void copy(int begin, int end) {
    for (int at = begin; at < end; ++at) {
      if (source_.text[at] == '\n') {
        begin_line(line_at(at + 1));
      } else {
        result_.text += source_.text[at];
      }
    }
  }

  const Source& source_;
  std::vector<int> line_ends_;
  Source result_;
};

struct TestGroup {
  std::vector<SourceEdit> edits;
  size_t removed_before = 0;  // earlier tests that the edits leave undeclared
};

// Plans the group of the tests from `begin` up to `end`.
TestGroup plan_group(const std::vector<TestDeclaration>& declarations, size_t begin, size_t end) {
  TestGroup group;
  std::optional<size_t> last_removed;
  for (const TestDeclaration& each : declarations) {
    const size_t first = std::clamp(begin, each.first_test, each.first_test + each.count);
    const size_t last = std::clamp(end, each.first_test, each.first_test + each.count);
    group.removed_before += first - each.first_test;
    if (first == last) {
      // Adjacent declarations are removed in one edit, along with the comments between them.
      const lang::Span span = each.statement->span;
      if (last_removed != each.position - 1) group.edits.push_back({span.begin, span.end, ";"});
      group.edits.back().end = span.end;
      last_removed = each.position;
    } else if (const auto* loop = each.statement->as<lang::NumericFor>()) {
      const int counter = each.first_counter + static_cast<int>(first - each.first_test);
      group.edits.push_back(
          {loop->start->span.begin, loop->limit->span.end,
           concat(counter, ",", counter + static_cast<int>(last - first) - 1, " ")});
    }
  }
  return group;
}

size_t group_size_for(const Source& source, const std::vector<TestDeclaration>& declarations) {
  size_t shared_bytes = source.text.size();
  for (const SourceEdit& edit : plan_group(declarations, 0, 1).edits) {
    shared_bytes -= edit.end - edit.begin;
  }
  return std::max(least_group_size, shared_bytes / shared_bytes_per_test);
}

}  // namespace

std::vector<TestLocation> locate_tests(const script::SharedProgram& file,
                                       std::span<const int> lines) {
  std::vector<TestLocation> locations;
  for (size_t test = 0; test < lines.size(); ++test) locations.push_back({file, test});
  if (lines.size() <= least_group_size) return locations;
  const Result<lang::Tree> tree = lang::parse_to_play(file->source);
  if (!tree) return locations;
  const std::vector<TestDeclaration> declarations = find_test_declarations(*tree, lines);
  if (declarations.empty()) return locations;

  SourceEditor editor(file->source);
  const size_t size = group_size_for(file->source, declarations);
  for (size_t begin = 0; begin < lines.size(); begin += size) {
    const size_t end = std::min(begin + size, lines.size());
    const TestGroup group = plan_group(declarations, begin, end);
    const Result<script::SharedProgram> program =
        script::compile(editor.apply(group.edits), file->options);
    for (size_t test = begin; test < end && program; ++test) {
      locations[test] = {*program, test - group.removed_before};
    }
  }
  return locations;
}

}  // namespace cantrip::devtools
