#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "console/host.h"
#include "session/data_folder.h"

namespace cantrip::session {

// The saves of cartdata(), in the data folder's cdata/ or, if there is no data folder, in memory.
// Arguments are as in Host.
class CartdataStore {
 public:
  explicit CartdataStore(DataFolder& data) : data_(data) {}

  Result<std::optional<console::SaveData>> read(const std::string& id);
  Status write(const std::string& id, const console::SaveData& data, console::SaveSlots changed);

  const console::CartdataById& in_memory() const { return in_memory_; }
  void restore(console::CartdataById saves);

 private:
  DataFolder& data_;
  // With a data folder, these are the saves that came with a state and have no file.
  console::CartdataById in_memory_;
  std::map<std::string, console::SaveSlots> unflushed_slots_;
  std::set<std::string> unreadable_;  // ids of saves that could be neither read nor copied
};

}  // namespace cantrip::session
