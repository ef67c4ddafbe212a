#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "devtools/debug/types.h"
#include "lang/source_map.h"
#include "script/compiler.h"
#include "script/inspect.h"
#include "session/platform/file_system.h"

namespace cantrip::devtools::debug {

// An instruction at which stepping stops: the first of a statement on each of its lines, the one
// that takes a `for` loop round again, or the `end` of a function.
struct Statement {
  Location location;
  bool is_first_on_line = false;  // among those of its function
};

// Where the instructions of one program came from.
class ProgramMap {
 public:
  explicit ProgramMap(const script::SharedProgram& program);

  const script::Program& program() const { return program_; }
  bool is_alive() const { return !owner_.expired(); }

  // Returns null for an instruction in the middle of a statement, and for code that is in no file.
  const Statement* statement_at(const script::Instruction& instruction) const;
  // Returns those of all functions, in the order of their columns within each line.
  std::vector<Location> statements_in(const std::string& file, int first_line, int last_line) const;
  Location locate(const script::Function& function, int position) const;

  // Gives the code of a file the places that it has in a newer text, where it is in `newer_file`.
  void follow(const std::string& file, const Source& newer, const std::string& newer_file);

 private:
  void find_statements(const script::Function& function);

  std::weak_ptr<const script::Program> owner_;
  const script::Program& program_;
  lang::SourceMap columns_;
  std::vector<int> line_starts_;
  std::vector<Place> places_;  // for each line of the text
  std::unordered_map<const script::Instruction*, Statement> statements_;
};

// The maps of all programs that a console has, and the newest text of each file.
class CodeMap {
 public:
  explicit CodeMap(session::FileSystem& fs) : fs_(fs) {}

  const ProgramMap& add(const script::SharedProgram& program);
  // Says that the program's files are as they were last saved.
  void set_newest(const script::SharedProgram& program);
  // Returns whether they differ from the last ones.
  bool set_copies(const Copies& copies);
  // Returns a number that changes whenever statements_in() may.
  int revision() const { return revision_; }

  // The program must have been added.
  const ProgramMap& of(const script::Program& program) const { return *maps_.at(&program); }
  Location locate(const script::StackFrame& frame) const;
  // Returns statements of the file's newest text. Any path to it will do.
  std::vector<Location> statements_in(const std::string& path, int first_line, int last_line);
  bool has_file(const std::string& path) { return newest_.contains(real_path(path)); }
  const std::string& real_path(const std::string& path);

 private:
  struct File {
    std::string name;  // as the program has it
    script::SharedProgram program;
  };

  void follow_newest(ProgramMap& map);

  session::FileSystem& fs_;
  std::unordered_map<const script::Program*, std::unique_ptr<ProgramMap>> maps_;
  std::map<std::string, File> newest_;  // by real path
  Copies copies_;
  std::map<std::string, std::string> real_paths_;
  int revision_ = 0;
};

}  // namespace cantrip::devtools::debug
