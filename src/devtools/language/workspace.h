#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "devtools/language/analysis.h"
#include "devtools/language/documents.h"

namespace cantrip::devtools::language {

// The workspace finds the programs that a file is part of, and keeps their analyses up to date. An
// included file does not name its cart, so the carts and tests around it are searched.
class Workspace {
 public:
  // `root` is what --root says, or empty.
  Workspace(const Documents& documents, std::string root)
      : documents_(documents), root_(std::move(root)) {}

  // Returns the path of the program in which a file is best understood. That is the file itself if
  // it is a cart or a test, or if nothing includes it.
  std::string main_program_of(const std::string& file);
  // Returns the paths of all programs that hold the file, with the main one first.
  std::vector<std::string> programs_of(const std::string& file);
  // Whether more than one cart holds the file.
  bool is_shared(const std::string& file);

  // Analyses the program again if any of its files has changed.
  std::shared_ptr<const Analysis> analysis(const std::string& program);
  // Makes the next search list the folders again, since carts may have come or gone.
  void forget_folders();

 private:
  struct Members {
    Documents::Versions includers;
    std::set<std::string> files;
  };

  const std::vector<std::string>& programs_near(const std::string& file);
  bool holds(const std::string& program, const std::string& file);
  Program load(const std::string& program);

  const Documents& documents_;
  const std::string root_;
  std::map<std::string, std::vector<std::string>> programs_near_;    // by folder
  std::map<std::string, Members> members_;                           // by program
  std::map<std::string, std::shared_ptr<const Analysis>> analyses_;  // by program
};

}  // namespace cantrip::devtools::language
