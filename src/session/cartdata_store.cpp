#include "session/cartdata_store.h"

#include <utility>

#include "console/save_file.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

constexpr size_t max_save_size = 1 << 20;

}  // namespace

Result<std::optional<console::SaveData>> CartdataStore::read(const std::string& id) {
  if (const auto kept = in_memory_.find(id); kept != in_memory_.end()) {
    return std::optional(kept->second);
  }
  const std::string name = console::save_name(id);
  unreadable_.erase(id);
  const auto bytes = data_.read(name, max_save_size);
  if (!bytes) {
    unreadable_.insert(id);
    return bytes.error();
  }
  if (!*bytes || (*bytes)->empty()) return std::optional<console::SaveData>();
  if (std::optional<console::SaveData> data = console::decode_save(**bytes)) return data;

  // The cart starts afresh and will save over the file, which its owner may yet want to repair.
  const std::string copy = name + ".damaged";
  const Status kept = data_.write_at_once(copy, **bytes);
  if (!kept) unreadable_.insert(id);
  return Error{
      {join_path(data_.path(), name)},
      kept ? format_text(
                 "the save is damaged: expected 8 lines of 64 hex digits. A copy is kept as {}",
                 file_name_of(copy))
           : format_text(
                 "the save is damaged: expected 8 lines of 64 hex digits. No copy is kept: {}",
                 kept.error().message)};
}

Status CartdataStore::write(const std::string& id, const console::SaveData& data,
                            console::SaveSlots changed) {
  const std::string name = console::save_name(id);
  std::optional<console::SaveData> saved;
  if (!unreadable_.contains(id)) {
    if (const Result<std::optional<console::SaveData>> found = read(id)) saved = *found;
  }
  if (unreadable_.contains(id)) {
    return Error{{join_path(data_.path(), name)},
                 "not saved, as that would replace a save that could not be read"};
  }
  const console::SaveData merged = console::merge_slots(saved, data, changed);
  if (data_.in_memory()) {
    if (in_memory_.size() >= console::MemorySaves::max_cartdata && !in_memory_.contains(id)) {
      return Error{
          {}, format_text("the limit is {} saves in memory", console::MemorySaves::max_cartdata)};
    }
    in_memory_[id] = merged;
    return {};
  }

  // Another copy of the game may save before this reaches the disk, so it is merged again then.
  in_memory_.erase(id);
  console::SaveSlots& slots = unflushed_slots_[id];
  slots = data_.is_pending(name) ? slots | changed : changed;
  return data_.update(name, console::encode_save(merged),
                      [merged, ours = slots](std::string_view on_disk) {
                        return console::encode_save(
                            console::merge_slots(console::decode_save(on_disk), merged, ours));
                      });
}

void CartdataStore::restore(console::CartdataById saves) {
  std::erase_if(saves,
                [this](const auto& save) { return data_.has(console::save_name(save.first)); });
  in_memory_ = std::move(saves);
}

}  // namespace cantrip::session
