#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "devtools/language/answers.h"
#include "studio/code/text_keys.h"
#include "studio/editor/document.h"

namespace cantrip::studio {

// What the code editor shows at one time: the lines between two `-->8` of a cart, or an included
// file.
struct Tab {
  CodeFile* file = nullptr;
  LineRange lines;
  std::string name;   // such as "2" or "player.lua"
  std::string title;  // the comment on its first line, if it has one

  TextDocument& text() const { return file->text(); }
  int begin() const { return text().line_start(lines.first); }
  int end() const { return text().line_end(lines.last); }
};

// Some text in one of the cart's files.
struct CodeSpot {
  CodeFile* file = nullptr;
  Selection selection;
};

// The tabs of a document. They are only a view of its text: the current one is wherever the cursor
// is, so undo or a search changes tab by moving that.
class Tabs {
 public:
  explicit Tabs(Document& document);

  // Call it after anything that may have changed the text or moved the cursor.
  void update();
  const std::vector<Tab>& all() const { return tabs_; }
  int index() const { return index_; }
  const Tab& current() const { return tabs_[index_]; }
  CodeSpot spot() const { return {file_, file_->text().selection()}; }

  // Goes to a tab, where its cursor last was. The index wraps round.
  void choose(int index);
  void go_to(CodeSpot spot);
  // Adds a tab to the cart's own code.
  void add();
  // Removes the current tab, if it is empty and follows another in its file.
  bool remove_if_empty();

  // Returns nothing for a file that is not one of the document's.
  std::optional<CodeSpot> spot_of(const devtools::language::Location& location) const;
  // Returns the first word of a line, as an error gives it.
  std::optional<CodeSpot> spot_of(const Place& place) const;

 private:
  void list_tabs_of(CodeFile& file, bool is_cart);

  Document& document_;
  CodeFile* file_;
  std::vector<Tab> tabs_;
  int index_ = 0;
  std::map<std::string, int> cursors_;  // by the name of a tab, from its start
};

// These convert between an offset in a file's text and a position in the file as a whole.
devtools::language::Position position_in(const CodeFile& file, int offset);
int offset_in(const CodeFile& file, devtools::language::Position position);

}  // namespace cantrip::studio
