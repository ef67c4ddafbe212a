#include "studio/code/search.h"

#include <vector>

#include "base/text.h"
#include "session/format_text.h"

namespace cantrip::studio {
namespace {

// Returns the matches in the order of the tabs. None lies in the separator between two.
std::vector<CodeSpot> matches_of(const Tabs& tabs, std::string_view wanted) {
  std::vector<CodeSpot> matches;
  if (wanted.empty()) return matches;
  for (const Tab& tab : tabs.all()) {
    const std::string_view code = tab.text().slice(0, tab.end());
    for (size_t at = code.find(wanted, tab.begin()); at != std::string_view::npos;
         at = code.find(wanted, at + wanted.size())) {
      matches.push_back({tab.file, {static_cast<int>(at), static_cast<int>(at + wanted.size())}});
    }
  }
  return matches;
}

// Returns how many of the matches start before an offset in the current file.
int count_before(const Tabs& tabs, const std::vector<CodeSpot>& matches, int offset) {
  const CodeFile* current = tabs.current().file;
  const auto is_before = [&](const CodeSpot& match) {
    if (match.file == current) return match.selection.begin() < offset;
    const auto earlier_end = tabs.all().begin() + tabs.index();
    return std::any_of(tabs.all().begin(), earlier_end,
                       [&](const Tab& tab) { return tab.file == match.file; });
  };
  return static_cast<int>(std::partition_point(matches.begin(), matches.end(), is_before) -
                          matches.begin());
}

}  // namespace

bool find_next(Tabs& tabs, std::string_view wanted, Direction direction) {
  const std::vector<CodeSpot> matches = matches_of(tabs, wanted);
  if (matches.empty()) return false;
  const Selection selection = tabs.spot().selection;
  const size_t index = direction == Direction::forwards
                           ? count_before(tabs, matches, selection.end())
                           : count_before(tabs, matches, selection.begin()) + matches.size() - 1;
  tabs.go_to(matches[index % matches.size()]);
  return true;
}

int replace_everywhere(Tabs& tabs, std::string_view wanted, std::string_view replacement) {
  const std::vector<CodeSpot> matches = matches_of(tabs, wanted);
  for (const Tab& tab : tabs.all()) tab.text().end_step();
  for (auto match = matches.rbegin(); match != matches.rend(); ++match) {
    match->file->text().replace(match->selection.begin(), match->selection.end(), replacement);
  }
  tabs.update();
  return static_cast<int>(matches.size());
}

SearchBar::SearchBar(Desktop& desktop, Tabs& tabs, std::string& wanted, bool replaces)
    : tabs_(tabs),
      wanted_(wanted),
      origin_{tabs.current().file, Selection::at(tabs.spot().selection.begin())},
      wanted_field_(desktop, wanted),
      replacement_field_(desktop),
      replaces_(replaces) {}

void SearchBar::handle(const Keystroke& stroke) {
  outcome_.clear();
  if (stroke.is("tab")) {
    is_in_replacement_ = replaces_ && !is_in_replacement_;
  } else if (stroke.is("ctrl+h")) {
    replaces_ = is_in_replacement_ = true;
  } else if (stroke.is("ctrl+enter") && replaces_) {
    replace_all();
  } else if (stroke.is("enter") && is_in_replacement_) {
    replace_one();
  } else if (stroke.is("enter") || stroke.is("ctrl+g") || stroke.is("down") || stroke.is("up")) {
    find_next(tabs_, wanted_,
              stroke.shift || stroke.is("up") ? Direction::backwards : Direction::forwards);
  } else if (is_in_replacement_) {
    replacement_field_.handle(stroke);
  } else {
    wanted_field_.handle(stroke);
    if (wanted_field_.text() == wanted_) return;
    wanted_ = wanted_field_.text();
    tabs_.go_to(origin_);
    find_next(tabs_, wanted_, Direction::forwards);
  }
}

void SearchBar::replace_one() {
  TextDocument& text = tabs_.current().text();
  const Selection selection = text.selection();
  if (!wanted_.empty() && text.slice(selection.begin(), selection.end()) == wanted_) {
    insert_text(text, replacement_field_.text());
    tabs_.update();
    origin_ = tabs_.spot();
  }
  find_next(tabs_, wanted_, Direction::forwards);
}

void SearchBar::replace_all() {
  const int count = replace_everywhere(tabs_, wanted_, replacement_field_.text());
  outcome_ = session::format_text("{} replaced", count);
  origin_ = tabs_.spot();
}

std::string SearchBar::tally() const {
  if (!outcome_.empty() || wanted_.empty()) return outcome_;
  const std::vector<CodeSpot> matches = matches_of(tabs_, wanted_);
  if (matches.empty()) return "none";
  return session::format_text("{}/{}", count_before(tabs_, matches, tabs_.spot().selection.end()),
                              matches.size());
}

void SearchBar::run(Widgets& widgets, Rect& area) {
  Rect bars = area.cut_top(Widgets::bar_height * (replaces_ ? 2 : 1));
  paint::fill_rect(widgets.surface(), bars, paint::navy);
  Rect bar = bars.cut_top(Widgets::bar_height);
  if (widgets.button(bar, {"x", "close (esc)", false, true})) close();
  if (widgets.button(bar, {"⬇️", "the next (enter)", false, true})) {
    find_next(tabs_, wanted_, Direction::forwards);
  }
  if (widgets.button(bar, {"⬆️", "the one before (shift+enter)", false, true})) {
    find_next(tabs_, wanted_, Direction::backwards);
  }
  widgets.button(bar, {tally(), "in all tabs and files", false, true, paint::peach});
  if (wanted_field_.run(widgets, bar, "find", !is_in_replacement_)) is_in_replacement_ = false;
  if (bars.height == 0) return;
  if (widgets.button(bars, {"all", "replace all (ctrl+enter)", false, true})) replace_all();
  if (widgets.button(bars, {"replace", "replace this one (enter)", false, true})) replace_one();
  if (replacement_field_.run(widgets, bars, "with", is_in_replacement_)) is_in_replacement_ = true;
}

}  // namespace cantrip::studio
