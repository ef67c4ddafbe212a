#include "devtools/editor/document.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "host/cart_files.h"
#include "host/files.h"

namespace cantrip {
namespace {

Status check_editable(const std::string& path) {
  const std::optional<CartFormat> format = format_from_name(path);
  if (format == CartFormat::lua) {
    return Error{{path},
                 concat("a .lua file holds only code, which your text editor edits. For sprites, "
                        "a map and sound, edit the .p8 that includes it, or make one with "
                        "`cantrip convert ",
                        path, " ", join_path(folder_of(path), cart_stem(path)), ".p8`")};
  }
  if (file_kind(path) != FileKind::missing) return check_not_device(path);
  if (format) return check_writable(path);
  return Error{{path}, "there is no such file. The name of a new cart must end in .p8"};
}

}  // namespace

Result<Document> Document::open(const std::string& path, const std::string& data_folder) {
  if (Status status = check_editable(path); !status) return status.error();
  Document document;
  document.path_ = path;
  document.data_folder_ = data_folder;
  if (const Result<Merge> merge = document.merge_file(); !merge) return merge.error();
  document.history_.clear();
  document.steps_done_ = 0;

  Result<DraftClaim> claim = claim_draft(data_folder, path);
  if (!claim) return claim.error();
  document.draft_ = std::move(*claim);
  if (document.draft().empty() || file_kind(document.draft()) == FileKind::missing) return document;
  const Result<Rom> recovered = apply_draft(document.draft(), document.rom_);
  if (!recovered) return recovered.error();
  document.commit(*recovered, {});
  document.drafted_ = document.saved_.rom;  // to be written afresh, or removed
  return document;
}

void Document::commit(const Rom& edited, PlainValues place) {
  if (edited == rom_) return;
  while (can_redo()) history_.pop_back();
  if (history_.size() == max_undo_steps) history_.pop_front();
  history_.push_back({Change(rom_, edited), std::move(place)});
  steps_done_ = history_.size();
  rom_ = edited;
}

std::optional<PlainValues> Document::undo() {
  if (!can_undo()) return std::nullopt;
  const Step& step = history_[--steps_done_];
  step.change.take_back(rom_);
  return step.place;
}

std::optional<PlainValues> Document::redo() {
  if (!can_redo()) return std::nullopt;
  const Step& step = history_[steps_done_++];
  step.change.apply(rom_);
  return step.place;
}

Document::Merge Document::follow_file() {
  if (file_stamp(path_) == stamp_) return Merge::nothing;
  const Result<Merge> merge = merge_file();
  return merge ? *merge : Merge::nothing;
}

// A cart that has vanished is remembered as it last was, code and all.
Result<Document::Merge> Document::merge_file() {
  stamp_ = file_stamp(path_);
  if (!exists()) return Merge::nothing;
  Result<CartFile> file = read_cart_file(path_);
  if (!file) return file.error();

  const Change edits(saved_.rom, rom_);
  saved_ = std::move(*file);
  const auto clashes = [this](const Change::Byte& edit) {
    return saved_.rom[edit.address] != edit.before && saved_.rom[edit.address] != edit.after;
  };
  Rom merged = saved_.rom;
  edits.apply(merged);
  const Merge outcome = merged == rom_ ? Merge::nothing : Merge::taken_in;
  commit(merged, {});
  return std::any_of(edits.bytes().begin(), edits.bytes().end(), clashes) ? Merge::clashed
                                                                          : outcome;
}

Status Document::save() {
  const Result<Merge> merge = merge_file();
  if (!merge) return merge.error();
  if (*merge == Merge::clashed) {
    return Error{
        {path_},
        "not saved: another program has changed what you edited; save again to keep yours"};
  }
  CartFile file = saved_;
  file.rom = rom_;
  Backups backups(data_folder_);
  if (Status status = update_cart_file(path_, file, backups); !status) return status;
  saved_ = std::move(file);
  return update_draft();
}

Status Document::update_draft() {
  if (!unsaved()) {
    if (std::exchange(drafted_, std::nullopt)) remove_path(draft());
    return {};
  }
  if (draft().empty()) return Error{{}, "there is no data folder to keep unsaved work in"};
  if (drafted_ == rom_ && file_kind(draft()) == FileKind::file) return {};
  Status status = write_draft(draft(), saved_, rom_);
  if (status) drafted_ = rom_;
  return status;
}

void Document::discard() { commit(saved_.rom, {}); }

}  // namespace cantrip
