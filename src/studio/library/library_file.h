#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "session/platform/file_system.h"

namespace cantrip::studio {

enum class SortOrder { name, date, time_played };
inline constexpr std::array<std::string_view, 3> sort_order_names = {"name", "date", "time_played"};

// What the user has made of the library, as opposed to what can be found again by reading carts.
struct LibraryRecords {
  // Returns 0 for a cart that has not been played.
  int64_t seconds_in(const std::string& cart) const;

  bool shows_list = false;
  SortOrder order = SortOrder::name;
  std::set<std::string> folders;
  std::map<std::string, bool> stars;  // false takes away a star that PICO-8 gives
  std::map<std::string, int64_t> seconds_played;
};

// library.txt in the data folder, which docs/playing.md describes. With no data folder, the records
// last as long as the object.
class LibraryFile {
 public:
  LibraryFile(session::FileSystem& fs, const std::string& data_folder);

  const LibraryRecords& records() const { return records_; }
  Status load();
  // Makes a change to the file as it now is, so that another window's changes stay. A file that is
  // not understood is left alone, and the change is then only in records().
  Status change(const std::function<void(LibraryRecords&)>& edit);

  // Returns the path by which the library knows a cart. A link to a file is not followed, so that
  // listing a folder need not look for any.
  std::string key_for(const std::string& cart) const;

 private:
  session::FileSystem& fs_;
  std::string path_;
  LibraryRecords records_;
};

}  // namespace cantrip::studio
