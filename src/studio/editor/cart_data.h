#pragma once

#include <bitset>
#include <deque>
#include <optional>
#include <string>

#include "cart/cart_file.h"
#include "script/plain_value.h"
#include "studio/editor/followed_file.h"
#include "studio/editor/rom_diff.h"

namespace cantrip::studio {

// A cart's sprites, map, sound and label while they are being edited. All but the label share one
// history.
class CartData {
 public:
  static constexpr size_t max_undo_steps = 1000;

  // The file need not exist. It may be a .lua, which has no data and cannot be given any.
  static Result<CartData> open(FollowedFile file);

  const cart::Rom& rom() const { return rom_; }
  const std::optional<Picture>& label() const { return label_; }
  // Returns the cart as its file has it.
  const cart::CartFile& saved() const { return saved_; }
  bool unsaved() const { return rom_ != saved_.rom || label_ != saved_.label; }
  int64_t version() const { return version_; }
  FollowedFile& file() { return file_; }
  const FollowedFile& file() const { return file_; }

  // These are as in Document.
  void commit(const cart::Rom& edited, script::PlainValues place);
  void set_label(const std::optional<Picture>& label);
  bool can_undo() const { return steps_done_ > 0; }
  bool can_redo() const { return steps_done_ < history_.size(); }
  std::optional<script::PlainValues> undo();
  std::optional<script::PlainValues> redo();
  void discard();

  // Reads the file and merges its changes. A byte that has been edited here too keeps that edit.
  Result<Merge> merge_file(LostWork lost_work);
  // Returns the cart as its file has it, with the edits made.
  cart::CartFile edited() const;
  // Takes note that the data has been saved as `file`.
  void mark_saved(FollowedFile file);

 private:
  struct Step {
    RomDiff change;
    script::PlainValues place;
  };

  explicit CartData(FollowedFile file) : file_(std::move(file)) {}

  Merge merge_rom(const cart::Rom& theirs, LostWork lost_work);
  Merge merge_label(const std::optional<Picture>& theirs);

  FollowedFile file_;
  cart::CartFile saved_;
  cart::Rom rom_ = saved_.rom;
  std::optional<Picture> label_;
  int64_t version_ = 0;

  std::bitset<sizeof(cart::Rom)> is_saved_work_;  // the bytes of the file that were saved here
  bool is_label_saved_work_ = false;

  std::deque<Step> history_;
  size_t steps_done_ = 0;
};

}  // namespace cantrip::studio
