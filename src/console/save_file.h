#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "console/host.h"

// PICO-8's own file for cartdata(): 8 lines of 8 numbers, each 8 hex digits.
namespace cantrip::console {

std::optional<SaveData> decode_save(std::string_view bytes);
std::string encode_save(const SaveData& data);

SaveSlots differing_slots(const SaveData& first, const SaveData& second);
// Returns `saved` with the `changed` slots of `data`; or all of `data` if nothing is saved.
SaveData merge_slots(const std::optional<SaveData>& saved, const SaveData& data, SaveSlots changed);

// Returns whether `id` is allowed by PICO-8, and so is safe as a file's name.
bool is_save_id(std::string_view id);
// Returns the path of a save within the data folder.
std::string save_name(const std::string& id);

}  // namespace cantrip::console
