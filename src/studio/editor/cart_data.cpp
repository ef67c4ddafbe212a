#include "studio/editor/cart_data.h"

#include <algorithm>
#include <utility>

namespace cantrip::studio {

Result<CartData> CartData::open(FollowedFile file) {
  CartData data(std::move(file));
  if (const Result<Merge> merge = data.merge_file(LostWork::follow); !merge) return merge.error();
  data.history_.clear();
  data.steps_done_ = 0;
  return data;
}

void CartData::commit(const cart::Rom& edited, script::PlainValues place) {
  if (edited == rom_) return;
  while (can_redo()) history_.pop_back();
  if (history_.size() == max_undo_steps) history_.pop_front();
  history_.push_back({RomDiff(rom_, edited), std::move(place)});
  steps_done_ = history_.size();
  rom_ = edited;
  ++version_;
}

void CartData::set_label(const std::optional<Picture>& label) {
  if (label != label_) ++version_;
  label_ = label;
}

std::optional<script::PlainValues> CartData::undo() {
  if (!can_undo()) return std::nullopt;
  const Step& step = history_[--steps_done_];
  step.change.revert(rom_);
  ++version_;
  return step.place;
}

std::optional<script::PlainValues> CartData::redo() {
  if (!can_redo()) return std::nullopt;
  const Step& step = history_[steps_done_++];
  step.change.apply(rom_);
  ++version_;
  return step.place;
}

void CartData::discard() {
  commit(saved_.rom, {});
  set_label(saved_.label);
}

Result<Merge> CartData::merge_file(LostWork lost_work) {
  Result<std::string> bytes = file_.read();
  if (!bytes) return bytes.error();
  Result<cart::CartFile> theirs = cart::decode_cart_file(file_.path(), *bytes);
  if (!theirs) return theirs.error();
  file_.accept(std::move(*bytes));
  const Merge of_rom = merge_rom(theirs->rom, lost_work);
  const Merge of_label = merge_label(theirs->label);
  saved_ = std::move(*theirs);
  return std::max(of_rom, of_label);
}

Merge CartData::merge_rom(const cart::Rom& theirs, LostWork lost_work) {
  const RomDiff change(saved_.rom, theirs);
  cart::Rom merged = rom_;
  bool has_conflict = false;
  bool has_lost_work = false;
  for (const auto& [address, before, after] : change.bytes()) {
    const bool was_saved_work = is_saved_work_[address];
    is_saved_work_[address] = false;
    if (rom_[address] != before) {
      has_conflict |= rom_[address] != after;
    } else {
      has_lost_work |= was_saved_work;
      if (!was_saved_work || lost_work == LostWork::follow) merged[address] = after;
    }
  }
  const Merge outcome = merged == rom_ ? Merge::nothing : Merge::merged;
  commit(merged, {});
  if (has_lost_work) return Merge::overwritten;
  return has_conflict ? Merge::conflict : outcome;
}

// No undo could bring a label back, so one that was made here always stays.
Merge CartData::merge_label(const std::optional<Picture>& theirs) {
  if (theirs == saved_.label || theirs == label_) return Merge::nothing;
  if (std::exchange(is_label_saved_work_, false) || label_ != saved_.label) return Merge::conflict;
  set_label(theirs);
  return Merge::nothing;
}

cart::CartFile CartData::edited() const {
  cart::CartFile file = saved_;
  file.rom = rom_;
  file.label = label_;
  return file;
}

void CartData::mark_saved(FollowedFile file) {
  const RomDiff saved_work(saved_.rom, rom_);
  for (const RomDiff::Byte& byte : saved_work.bytes()) is_saved_work_[byte.address] = true;
  is_label_saved_work_ |= label_ != saved_.label;
  file_ = std::move(file);
  // A format may not keep all that it was given: a .p8.rom has no label.
  if (Result<cart::CartFile> cart = cart::decode_cart_file(file_.path(), file_.bytes())) {
    saved_ = std::move(*cart);
  }
  discard();
}

}  // namespace cantrip::studio
