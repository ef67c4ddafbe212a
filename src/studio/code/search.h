#pragma once

#include <string>
#include <string_view>

#include "studio/code/dialog.h"
#include "studio/code/tabs.h"

namespace cantrip::studio {

// Searches go through every tab and file, and round to where they began. Case matters, as it does
// to Lua.
enum class Direction { forwards, backwards };

// Selects the next place that has `wanted`, and returns whether there is one.
bool find_next(Tabs& tabs, std::string_view wanted, Direction direction);
// Returns how many places it has changed. Each file can undo its own in one step.
int replace_everywhere(Tabs& tabs, std::string_view wanted, std::string_view replacement);

// The bar for finding, and for replacing.
class SearchBar final : public Dialog {
 public:
  // `wanted` is kept up to date with what is typed, and must outlive the bar.
  SearchBar(Desktop& desktop, Tabs& tabs, std::string& wanted, bool replaces);

  void handle(const Keystroke& stroke) override;
  void run(Widgets& widgets, Rect& area) override;
  bool is_bar() const override { return true; }

 private:
  void replace_one();
  void replace_all();
  std::string tally() const;

  Tabs& tabs_;
  std::string& wanted_;
  CodeSpot origin_;  // the search as you type starts here each time
  TextField wanted_field_;
  TextField replacement_field_;
  bool replaces_;
  bool is_in_replacement_ = false;
  std::string outcome_;
};

}  // namespace cantrip::studio
