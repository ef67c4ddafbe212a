#include "studio/code/tabs.h"

#include "base/concat.h"
#include "base/text.h"
#include "session/platform/paths.h"
#include "studio/code/characters.h"

namespace cantrip::studio {
namespace {

constexpr std::string_view tab_separator = "-->8";

std::string comment_in(std::string_view line) {
  return line.starts_with("--") ? std::string(trim(line.substr(2))) : "";
}

// A cart that only includes its code has nothing to show, so the editor opens on that code.
CodeFile* first_with_code(const std::vector<CodeFile*>& files) {
  for (CodeFile* file : files) {
    for (int number = 0; number < file->text().line_count(); ++number) {
      const std::string_view line = trim(file->text().line(number));
      if (!line.empty() && !line.starts_with("--") && !line.starts_with("#include")) return file;
    }
  }
  return files.front();
}

}  // namespace

Tabs::Tabs(Document& document)
    : document_(document), file_(first_with_code(document.code_files())) {
  update();
}

void Tabs::update() {
  tabs_.clear();
  const std::vector<CodeFile*> files = document_.code_files();
  for (CodeFile* file : files) list_tabs_of(*file, file == files.front());
  if (std::find(files.begin(), files.end(), file_) == files.end()) file_ = files.front();

  TextDocument& text = file_->text();
  const Selection selection = text.selection();
  const int line = text.line_of(selection.cursor);
  index_ = 0;
  while (current().file != file_ || current().lines.last < line) ++index_;
  const Tab& tab = current();
  text.select({std::clamp(selection.anchor, tab.begin(), tab.end()),
               std::clamp(selection.cursor, tab.begin(), tab.end())});
  cursors_[tab.name] = text.selection().cursor - tab.begin();
}

// A tab needs a line to put the cursor on. So a separator with none before it or after it is shown
// as the line that it is.
void Tabs::list_tabs_of(CodeFile& file, bool is_cart) {
  const TextDocument& text = file.text();
  int first = 0;
  int number = 0;
  const auto add = [&](int last) {
    const std::string name = session::file_name_of(file.path());
    tabs_.push_back({&file,
                     {first, last},
                     is_cart       ? concat(number)
                     : number == 0 ? name
                                   : concat(name, ':', number),
                     comment_in(text.line(first))});
  };
  int separators = 0;
  for (int line = 0; line + 1 < text.line_count(); ++line) {
    if (text.line(line) != tab_separator) continue;
    ++separators;
    if (line == first) continue;
    add(line - 1);
    first = line + 1;
    number = separators;
  }
  add(text.line_count() - 1);
}

void Tabs::choose(int index) {
  const auto count = static_cast<int>(tabs_.size());
  const Tab& tab = tabs_[(index % count + count) % count];
  const int cursor = std::min(tab.begin() + cursors_[tab.name], tab.end());
  go_to({tab.file, Selection::at(nearest_boundary(tab.text(), cursor))});
}

void Tabs::go_to(CodeSpot spot) {
  file_ = spot.file;
  file_->text().select(spot.selection);
  update();
}

void Tabs::add() {
  file_ = tabs_.front().file;
  TextDocument& text = file_->text();
  text.select(Selection::at(text.size()));
  insert_text(text, concat('\n', tab_separator, '\n'));
  update();
}

bool Tabs::remove_if_empty() {
  const Tab& tab = current();
  if (tab.begin() != tab.end() || tab.lines.first == 0) return false;
  tab.text().end_step();
  tab.text().replace(tabs_[index_ - 1].end(), tab.end(), "");
  update();
  return true;
}

std::optional<CodeSpot> Tabs::spot_of(const devtools::language::Location& location) const {
  const std::string path = document_.edited_files().real_path(location.file);
  for (CodeFile* file : document_.code_files()) {
    if (file->path() != path) continue;
    return CodeSpot{file,
                    {offset_in(*file, location.range.begin), offset_in(*file, location.range.end)}};
  }
  return std::nullopt;
}

std::optional<CodeSpot> Tabs::spot_of(const Place& place) const {
  const devtools::language::Position start{place.line - 1, 0};
  std::optional<CodeSpot> spot = spot_of({place.file, {start, start}});
  if (!spot) return spot;
  const TextDocument& text = spot->file->text();
  const size_t indentation =
      text.line(text.line_of(spot->selection.cursor)).find_first_not_of(" \t");
  if (indentation != std::string_view::npos) {
    spot->selection = Selection::at(spot->selection.cursor + static_cast<int>(indentation));
  }
  return spot;
}

devtools::language::Position position_in(const CodeFile& file, int offset) {
  return {file.text().line_of(offset) + file.first_line() - 1, column_of(file.text(), offset)};
}

int offset_in(const CodeFile& file, devtools::language::Position position) {
  const int line = position.line + 1 - file.first_line();
  if (line < 0) return 0;
  if (line >= file.text().line_count()) return file.text().size();
  return offset_at_column(file.text(), line, position.column);
}

}  // namespace cantrip::studio
