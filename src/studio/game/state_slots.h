#pragma once

#include <string>

#include "console/console.h"
#include "session/platform/file_system.h"

namespace cantrip::studio {

// A cart's saved states, in the data folder's states/. Each is a plain state file, which
// --load-state also takes. They go by the cart's name and code, so they follow it when it is moved,
// and load after its art, map or sound has been edited.
class StateSlots {
 public:
  static constexpr int count = 6;  // numbered from 1

  struct Preview {
    Picture picture;
    int64_t seconds_played = 0;
  };

  StateSlots(session::FileSystem& fs, const std::string& data_folder, cart::Cart cart);

  bool is_used(int slot) const;
  // Returns when the slot was written, as in a FileStamp.
  int64_t file_time(int slot) const;
  Result<std::string> read(int slot) const;
  Status write(int slot, std::string_view state) const;
  Status save(int slot, const console::Console& console) const;
  Status load(int slot, console::Console& console) const;
  // Loads a state, from wherever it came, as a slot is loaded.
  static Status restore(std::string_view state, console::Console& console);
  // Loads a state into a spare console for its picture. No thumbnail is stored apart, so none can
  // be out of date.
  Result<Preview> preview(std::string_view state) const;

 private:
  std::string path(int slot) const;

  session::FileSystem& fs_;
  cart::Cart cart_;
  std::string folder_;
};

}  // namespace cantrip::studio
