#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "console/host.h"
#include "session/data_folder.h"

namespace cantrip {

// The saves of cartdata(), in the data folder's cdata/ or, if there is no data folder, in memory.
// Arguments are as in Host.
class CartdataStore {
 public:
  explicit CartdataStore(DataFolder& data) : data_(data) {}

  Result<std::optional<SaveData>> read(const std::string& id);
  Status write(const std::string& id, const SaveData& data, SaveSlots changed);

  const CartdataById& in_memory() const { return in_memory_; }
  void restore(CartdataById saves);

 private:
  DataFolder& data_;
  // With a data folder, these are the saves that came with a state and have no file.
  CartdataById in_memory_;
  std::map<std::string, SaveSlots> unflushed_slots_;
  std::set<std::string> unreadable_;  // ids of saves that could be neither read nor copied
};

}  // namespace cantrip
