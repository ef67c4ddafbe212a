#pragma once

#include <bitset>
#include <deque>
#include <optional>
#include <string>

#include "base/result.h"
#include "cart/cart_file.h"
#include "script/plain_value.h"
#include "session/platform/platform.h"
#include "studio/editor/draft_claim.h"
#include "studio/editor/rom_diff.h"

namespace cantrip::studio {

// A cart's sprites, map and sound while they are being edited, with their history and their draft.
// It never writes the cart's code, and takes in what other programs do to the file.
class Document {
 public:
  static constexpr size_t max_undo_steps = 1000;

  // Opens a cart, or a blank one if the file does not exist. A draft that was left behind is
  // applied as a step that can be undone.
  static Result<Document> open(const session::Platform& platform, const std::string& path,
                               const std::string& data_folder);

  const std::string& path() const { return path_; }
  const cart::Rom& rom() const { return rom_; }
  bool exists() const { return platform_.fs.kind(path_) != session::FileKind::missing; }
  bool unsaved() const { return rom_ != saved_.rom; }

  // Returns what the user must be told about the draft that open() has found, if anything.
  const std::optional<Error>& draft_warning() const { return draft_warning_; }

  // Records an edit as one step of undo. `place` says where in the editors the user was, in any
  // terms that the caller likes.
  void commit(const cart::Rom& edited, script::PlainValues place);
  bool can_undo() const { return steps_done_ > 0; }
  bool can_redo() const { return steps_done_ < history_.size(); }
  // Each returns the step's place, or nothing if there is no step.
  std::optional<script::PlainValues> undo();
  std::optional<script::PlainValues> redo();

  // The result of merging another program's changes to the file into the document.
  enum class Merge {
    nothing,      // The file has no new sprites, map or sound.
    merged,       // Its changes are in, as a step that can be undone.
    conflict,     // They are in, except for bytes that have been edited here too.
    overwritten,  // They are in, and they undo work that was saved here.
  };

  // Merges in any changes to the file. A file that cannot be read just now is left for a later
  // call.
  Merge follow_file();
  // Merges like follow_file(), but restores as unsaved work any saved work that the file has lost.
  // It is for when the user would get no chance to undo. Returns whether there was any.
  bool recover_saved_work();
  // Returns the path of the backup of the last save, or an empty string if there is none.
  const std::string& saved_copy() const { return saved_copy_; }
  // Saves the document. If it finds a conflict that the user has not been told of, it refuses once
  // instead.
  Status save();

  // Makes the draft hold what is unsaved, or removes it if nothing is.
  Status update_draft();
  const std::string& draft() const { return draft_.path; }
  // Discards the unsaved edits, as a step that can be undone.
  void discard();

 private:
  struct Step {
    RomDiff change;
    script::PlainValues place;
  };

  explicit Document(const session::Platform& platform) : platform_(platform) {}

  Status recover_draft();
  Result<Merge> merge_file(bool keeps_saved_work);

  const session::Platform& platform_;
  std::string path_;
  std::string data_folder_;
  DraftClaim draft_;
  session::FileStamp stamp_;
  cart::CartFile saved_;
  cart::Rom rom_ = saved_.rom;
  std::optional<cart::Rom> drafted_;  // what the draft holds, if there is one

  std::optional<Error> draft_warning_;
  std::bitset<sizeof(cart::Rom)> is_saved_work_;  // the bytes of the file that were saved here
  std::string saved_copy_;

  std::deque<Step> history_;
  size_t steps_done_ = 0;
};

}  // namespace cantrip::studio
