#include "console/save_file.h"

#include <algorithm>

#include "base/text.h"

namespace cantrip::console {
namespace {

// The file has the high byte of each number first, and RAM has it last.
size_t ram_index(size_t file_index) { return file_index ^ 3; }

}  // namespace

std::optional<SaveData> decode_save(std::string_view bytes) {
  SaveData data{};
  size_t digits = 0;
  for (const char character : normalize_text(bytes)) {
    if (is_space(character)) continue;
    const int value = digit_value(character, 16);
    if (value < 0 || digits == 2 * data.size()) return std::nullopt;
    uint8_t& byte = data[ram_index(digits++ / 2)];
    byte = static_cast<uint8_t>(byte << 4 | value);
  }
  return digits == 2 * data.size() ? std::optional(data) : std::nullopt;
}

std::string encode_save(const SaveData& data) {
  std::string text;
  for (size_t i = 0; i < data.size(); ++i) {
    text += to_hex(data[ram_index(i)], 2);
    if (i % 32 == 31) text += '\n';
  }
  return text;
}

SaveSlots differing_slots(const SaveData& first, const SaveData& second) {
  SaveSlots slots;
  for (size_t i = 0; i < first.size(); ++i) {
    if (first[i] != second[i]) slots.set(i / sizeof(Fixed));
  }
  return slots;
}

SaveData merge_slots(const std::optional<SaveData>& saved, const SaveData& data,
                     SaveSlots changed) {
  SaveData merged = saved.value_or(data);
  for (size_t i = 0; i < data.size(); ++i) {
    if (changed[i / sizeof(Fixed)]) merged[i] = data[i];
  }
  return merged;
}

// PICO-8 documents lower case only. Its small capitals are let through, as they do no harm.
bool is_save_id(std::string_view id) {
  constexpr size_t longest = 64;
  return !id.empty() && id.size() <= longest && std::all_of(id.begin(), id.end(), [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '-';
  });
}

std::string save_name(const std::string& id) { return "cdata/" + id + ".p8d.txt"; }

}  // namespace cantrip::console
