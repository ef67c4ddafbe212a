#pragma once

#include <map>
#include <string>

#include "base/result.h"
#include "session/platform/file_system.h"

namespace cantrip::session {

// Finds files whose names have the wrong letter case. It lists each folder only once, so it is for
// one short job.
class CaseMatcher {
 public:
  explicit CaseMatcher(FileSystem& fs) : fs_(fs) {}

  // Returns the existing path that differs from `path` only in case, or `path` itself if that
  // exists or nothing matches.
  std::string match(const std::string& path);

 private:
  using Names = std::map<std::string, std::string>;  // by loose form
  FileSystem& fs_;
  std::map<std::string, Names> folders_;
};

// The folder inside which a cart may read.
class Sandbox {
 public:
  // The root is `root` if that is not empty, else the git work tree that holds the cart, else the
  // working directory if the cart is under that, else the cart's own folder. If the cart is a
  // link, the root of the file that it leads to may be read as well.
  Sandbox(FileSystem& fs, const std::string& cart, const std::string& root);

  const std::string& root() const { return root_; }
  bool holds(const std::string& path) const;

  // Returns the path that the cart `from` means by `name`, whether or not anything is there.
  // Backslashes and the wrong letter case are corrected. A path or link that leaves the root is
  // refused, with an error that has no place. If `from` is a link and nothing of that name is
  // beside it, the name is looked for beside the link's target.
  Result<std::string> resolve(const std::string& from, const std::string& name) const;
  // This form shares a matcher among many names, so that each folder is listed only once.
  Result<std::string> resolve(const std::string& from, const std::string& name,
                              CaseMatcher& matcher) const;

 private:
  Result<std::string> resolve_beside(const std::string& from, const std::string& name,
                                     CaseMatcher& matcher) const;

  FileSystem& fs_;
  std::string root_;
  std::string link_target_root_;  // empty unless the cart is a link to another folder
};

}  // namespace cantrip::session
