#include "studio/editor/document.h"

#include <algorithm>
#include <utility>

#include "session/cart_files.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/editor/draft.h"

namespace cantrip::studio {
namespace {

Status check_editable(session::FileSystem& fs, const std::string& path) {
  const std::optional<cart::CartFormat> format = cart::format_from_name(path);
  if (format == cart::CartFormat::lua) {
    const std::string cart =
        session::join_path(session::folder_of(path), cart::cart_stem(path) + ".p8");
    return Error{
        {path},
        session::format_text(
            "a .lua file holds only code, which your text editor edits. For sprites, a map and "
            "sound, {}",
            fs.kind(cart) == session::FileKind::file
                ? session::format_text("edit a cart, such as {}", cart)
                : session::format_text(
                      "edit the .p8 that includes it, or make one with `cantrip convert {} {}`",
                      path, cart))};
  }
  if (fs.kind(path) != session::FileKind::missing) return fs.check_not_device(path);
  if (format) return fs.check_writable(path);
  return Error{{path}, "there is no such file. The name of a new cart must end in .p8"};
}

}  // namespace

Result<Document> Document::open(const session::Platform& platform, const std::string& path,
                                const std::string& data_folder) {
  if (Status status = check_editable(platform.fs, path); !status) return status.error();
  Document document(platform);
  document.path_ = path;
  document.data_folder_ = data_folder;
  if (const Result<Merge> merge = document.merge_file(false); !merge) return merge.error();
  document.history_.clear();
  document.steps_done_ = 0;

  Result<DraftClaim> claim = claim_draft(platform.fs, data_folder, path);
  if (!claim) return claim.error();
  document.draft_ = std::move(*claim);
  if (Status status = document.recover_draft(); !status) return status.error();
  return document;
}

Status Document::recover_draft() {
  if (draft().empty()) return {};
  if (platform_.fs.kind(draft()) == session::FileKind::missing && exists()) {
    if (const std::string orphan = adopt_orphan(platform_.fs, draft_, path_, saved_);
        !orphan.empty()) {
      draft_warning_ = {{orphan}, "this draft has unsaved work from another cart of this name"};
    }
  }
  if (platform_.fs.kind(draft()) == session::FileKind::missing) return {};
  const Result<Draft> found = read_draft(platform_.fs, draft());
  if (!found) return found.error();
  // A draft of version 1 does not say what the cart had, so only the times can rule a conflict out.
  if (found->may_conflict_with(rom_) &&
      (found->base || stamp_.time >= platform_.fs.stamp(draft()).time)) {
    draft_warning_ = {{path_},
                      "unsaved work is back, over later changes to the cart; ctrl+z drops it, and "
                      "saving keeps it"};
  }
  commit(found->applied_to(rom_), {});
  drafted_ = saved_.rom;  // to be written afresh, or removed
  return {};
}

void Document::commit(const cart::Rom& edited, script::PlainValues place) {
  if (edited == rom_) return;
  while (can_redo()) history_.pop_back();
  if (history_.size() == max_undo_steps) history_.pop_front();
  history_.push_back({RomDiff(rom_, edited), std::move(place)});
  steps_done_ = history_.size();
  rom_ = edited;
}

std::optional<script::PlainValues> Document::undo() {
  if (!can_undo()) return std::nullopt;
  const Step& step = history_[--steps_done_];
  step.change.revert(rom_);
  return step.place;
}

std::optional<script::PlainValues> Document::redo() {
  if (!can_redo()) return std::nullopt;
  const Step& step = history_[steps_done_++];
  step.change.apply(rom_);
  return step.place;
}

Document::Merge Document::follow_file() {
  if (platform_.fs.stamp(path_) == stamp_) return Merge::nothing;
  const Result<Merge> merge = merge_file(false);
  return merge ? *merge : Merge::nothing;
}

bool Document::recover_saved_work() {
  const Result<Merge> merge = merge_file(true);
  return merge && *merge == Merge::overwritten;
}

// Reads the file and merges its changes. If the file has vanished, the document keeps the cart as
// it last was, with its code.
Result<Document::Merge> Document::merge_file(bool keeps_saved_work) {
  stamp_ = platform_.fs.stamp(path_);
  if (!exists()) return Merge::nothing;
  Result<cart::CartFile> file = session::read_cart_file(platform_.fs, path_);
  if (!file) return file.error();

  const RomDiff theirs(saved_.rom, file->rom);
  // The draft records what the cart holds, so it has to be written afresh.
  if (drafted_ && (file->rom != saved_.rom || file->code != saved_.code)) drafted_ = file->rom;
  saved_ = std::move(*file);
  cart::Rom merged = rom_;
  bool has_conflict = false;
  bool has_lost_work = false;
  for (const auto& [address, before, after] : theirs.bytes()) {
    const bool was_saved_work = is_saved_work_[address];
    is_saved_work_[address] = false;
    if (rom_[address] != before) {
      has_conflict |= rom_[address] != after;
    } else {
      has_lost_work |= was_saved_work;
      if (!was_saved_work || !keeps_saved_work) merged[address] = after;
    }
  }
  const Merge outcome = merged == rom_ ? Merge::nothing : Merge::merged;
  commit(merged, {});
  if (has_lost_work) return Merge::overwritten;
  return has_conflict ? Merge::conflict : outcome;
}

Status Document::save() {
  const Result<Merge> merge = merge_file(true);
  if (!merge) return merge.error();
  if (*merge == Merge::conflict || *merge == Merge::overwritten) {
    return Error{
        {path_},
        "not saved: another program has changed what you edited; save again to keep yours"};
  }
  cart::CartFile file = saved_;
  file.rom = rom_;
  session::Backups of_old_file(platform_, data_folder_);
  if (Status status = session::update_cart_file(platform_.fs, path_, file, of_old_file); !status) {
    return status;
  }
  // A text editor may write its older copy over the new file, even after this editor has closed.
  session::Backups of_new_file(platform_, data_folder_);
  of_new_file.keep(path_);
  saved_copy_ = of_new_file.copy_of(path_);
  const RomDiff saved_work(saved_.rom, rom_);
  for (const RomDiff::Byte& byte : saved_work.bytes()) is_saved_work_[byte.address] = true;
  saved_ = std::move(file);
  return update_draft();
}

Status Document::update_draft() {
  if (!unsaved()) {
    if (std::exchange(drafted_, std::nullopt)) platform_.fs.remove(draft());
    return {};
  }
  if (draft().empty()) return Error{{}, "there is no data folder to keep unsaved work in"};
  if (drafted_ == rom_ && platform_.fs.kind(draft()) == session::FileKind::file) return {};
  Status status = write_draft(platform_.fs, draft(), path_, saved_, rom_);
  if (status) drafted_ = rom_;
  return status;
}

void Document::discard() { commit(saved_.rom, {}); }

}  // namespace cantrip::studio
