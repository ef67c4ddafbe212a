#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/source.h"
#include "devtools/dap/arguments.h"
#include "devtools/debug/types.h"
#include "session/platform/file_system.h"

namespace cantrip::devtools::dap {

// Translates files, lines and columns between the client's terms and the debugger's. Code that an
// editor cannot open, because it is in a .p8.png or is one of cantrip's libraries, goes by a number
// for which the client asks the text.
class Sources {
 public:
  explicit Sources(session::FileSystem& fs) : fs_(fs) {}

  // Takes the client's choices from its `initialize` request.
  void configure(Arguments& arguments);

  std::string read_path(Arguments& arguments, const char* name) const;
  // Returns the file that a request's `source` means.
  std::string read_source(Arguments& arguments);
  int read_line(int line) const { return line + 1 - first_line_; }
  int read_column(int column) const { return column - first_column_; }

  // Returns an object with `source`, `line` and `column`.
  Json encode_place(const debug::Location& location);
  // Returns an object with `line`, `column`, `endLine` and `endColumn`.
  Json encode_range(const debug::Location& location) const;

  // Answers a `source` request from the running code.
  Result<Json> content(Arguments& arguments, const Source& code);

 private:
  Json encode_source(const std::string& file);

  session::FileSystem& fs_;
  int first_line_ = 1;
  int first_column_ = 1;
  bool uses_uris_ = false;
  std::vector<std::string> numbered_;             // a file's number is its index plus one
  std::map<std::string, std::string> spellings_;  // the client's path, by real path
};

}  // namespace cantrip::devtools::dap
