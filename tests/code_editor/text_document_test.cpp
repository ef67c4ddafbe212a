#include "studio/code/text_document.h"

#include "base/text.h"
#include "support/property.h"

using namespace cantrip;
using namespace cantrip::studio;

namespace {

// The plainest undo there is: a whole copy of the text for each step.
struct PlainHistory {
  const std::string& text() const { return versions[current]; }
  void change(std::string changed) {
    if (!std::exchange(is_step_open, true)) {
      versions.resize(++current + 1);
    }
    versions[current] = std::move(changed);
  }
  bool go(int distance) {
    const int target = current + distance;
    if (target < 0 || target >= static_cast<int>(versions.size())) return false;
    current = target;
    is_step_open = false;
    return true;
  }

  std::vector<std::string> versions;
  int current = 0;
  bool is_step_open = false;
};

std::string some_text() {
  return *rc::gen::resize(8, rc::gen::container<std::string>(rc::gen::element('a', 'b', '\n')));
}

int some_number(int first, int last) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(first, last + 1));
}

void check_lines(const TextDocument& document, const std::string& text) {
  int line = 0;
  int start = 0;
  for (int offset = 0; offset <= document.size(); ++offset) {
    RC_ASSERT(document.line_of(offset) == line);
    if (offset < document.size() && text[offset] != '\n') continue;
    RC_ASSERT(document.line_start(line) == start);
    RC_ASSERT(document.line_end(line) == offset);
    ++line;
    start = offset + 1;
  }
  RC_ASSERT(document.line_count() == line);
}

}  // namespace

TEST_CASE("a text document and its undo agree with a plain string") {
  check_property([] {
    PlainHistory plain{{some_text()}};
    TextDocument document(plain.text());
    for (int edits = some_number(1, 40); edits > 0; --edits) {
      const int begin = some_number(0, document.size());
      const int end = some_number(begin, document.size());
      const std::string text = some_text();
      const int action = some_number(0, 7);
      if (action == 0) {
        RC_ASSERT(document.undo() == plain.go(-1));
      } else if (action == 1) {
        RC_ASSERT(document.redo() == plain.go(1));
      } else if (action == 2) {
        document.end_step();
        plain.is_step_open = false;
      } else if (action == 3 && text != plain.text()) {
        document.assign(text);
        plain.is_step_open = false;
        plain.change(text);
        plain.is_step_open = false;
      } else if (action == 4 && document.selection() != Selection{end, begin}) {
        document.select({end, begin});
        plain.is_step_open = false;
      } else if (text != document.slice(begin, end)) {
        document.replace(begin, end, text);
        plain.change(std::string(plain.text()).replace(begin, end - begin, text));
      }
      RC_ASSERT(document.text() == plain.text());
      RC_ASSERT(document.can_undo() == (plain.current > 0));
      RC_ASSERT(document.selection().end() <= document.size());
      check_lines(document, plain.text());
    }
  });
}

TEST_CASE("undo and redo bring back the selection") {
  TextDocument document("one two");
  document.select({4, 7});
  document.replace(4, 7, "3");
  document.select({0, 0});
  REQUIRE(document.undo());
  CHECK(document.selection() == Selection{4, 7});
  REQUIRE(document.redo());
  CHECK(document.selection() == Selection::at(5));
}
