#pragma once

#include <set>
#include <string>
#include <vector>

#include "session/platform/platform.h"

namespace cantrip::studio {

// What PICO-8 keeps on this computer. It is only ever read. All is empty if there is none.
struct Pico8Folder {
  static Pico8Folder find(const session::Platform& platform);

  bool is_favourite(const std::string& cart) const;
  // Returns the ids of the saves that PICO-8 has and the data folder lacks.
  std::vector<std::string> new_saves(session::FileSystem& fs, const std::string& data_folder) const;
  bool has_new_save(session::FileSystem& fs, const std::string& data_folder,
                    const std::string& id) const;
  // Copies a save into the data folder, unless that has one.
  Status copy_save(session::FileSystem& fs, const std::string& data_folder,
                   const std::string& id) const;

  std::string carts;      // the user's own
  std::string downloads;  // from the BBS
  std::string saves;
  std::set<std::string> favourites;  // the stems of downloads, and the paths of other carts
};

}  // namespace cantrip::studio
