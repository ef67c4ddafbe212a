#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "studio/debug/debug_session.h"
#include "studio/paint.h"

namespace cantrip::studio {

// The rows that show a stopped cart: watches, variables, calls and breakpoints, in sections and
// tables that open. The window and the web page each draw them in their own way. Text is UTF-8.
class StopOutline {
 public:
  // What a row asks of the editor around it.
  struct Requests {
    std::optional<std::string> prompt_line;  // to be finished at the prompt
    std::optional<Place> place;              // to be shown
  };

  struct Row {
    int depth = 0;
    std::string label;
    std::string value;
    std::string about;
    paint::Color color = paint::white;
    std::function<void(DebugSession&, Requests&)> on_click;
    std::string path;  // if it can be opened
    bool is_open = false;
    // One of these names a variable.
    debug::Reference list = 0;
    std::string expression;

    bool is_variable() const { return list != 0 || !expression.empty(); }
  };

  // Returns whether it has listed the rows again. While the cart moves they stay as they were, so
  // that they do not flicker.
  bool update(DebugSession& session);
  const std::vector<Row>& rows() const { return rows_; }
  // Call it when the breakpoints have changed, or the game is another.
  void refresh() { listed_version_ = -1; }

  // These two are only for while the cart is stopped.
  Requests choose(const Row& row, DebugSession& session);
  static void find_write(const Row& row, DebugSession& session, debug::Direction direction);

 private:
  void list(DebugSession& session);
  bool add_section(const std::string& name, bool starts_open);
  bool add_branch(Row row, bool starts_open = false);
  void list_watches(DebugSession& session);
  void list_scope(DebugSession& session, const debug::Scope& scope);
  void list_variables(DebugSession& session, debug::Reference list, const std::string& path,
                      int depth);
  void add_variable(DebugSession& session, const debug::Variable& variable, Row row);
  void list_calls(DebugSession& session);
  void list_frames(DebugSession& session, int64_t thread, int depth);
  void list_breakpoints(DebugSession& session);

  std::vector<Row> rows_;
  int64_t listed_version_ = -1;
  std::map<std::string, bool> is_open_;   // by path, where the user has chosen
  std::map<std::string, size_t> limits_;  // by path, how many children to list
};

}  // namespace cantrip::studio
