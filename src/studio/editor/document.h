#pragma once

#include <bitset>
#include <deque>
#include <optional>
#include <string>

#include "base/result.h"
#include "cart/cart_file.h"
#include "script/plain_value.h"
#include "session/platform/platform.h"
#include "studio/editor/change.h"
#include "studio/editor/draft_claim.h"

namespace cantrip::studio {

// A cart's sprites, map and sound while they are being edited, with their history and their draft.
// It never writes the cart's code, and takes in what other programs do to the file.
class Document {
 public:
  static constexpr size_t max_undo_steps = 1000;

  // A cart that does not exist starts blank. A draft left behind is applied, as a step to undo.
  static Result<Document> open(const Platform& platform, const std::string& path,
                               const std::string& data_folder);

  const std::string& path() const { return path_; }
  const Rom& rom() const { return rom_; }
  bool exists() const { return platform_.fs.kind(path_) != FileKind::missing; }
  bool unsaved() const { return rom_ != saved_.rom; }

  // What the user must be told about the draft that open() has found, if anything.
  const std::optional<Error>& draft_warning() const { return draft_warning_; }

  // One step of undo. `place` says where the user was, in whatever terms the caller likes.
  void commit(const Rom& edited, PlainValues place);
  bool can_undo() const { return steps_done_ > 0; }
  bool can_redo() const { return steps_done_ < history_.size(); }
  // Each returns the step's place, or nothing if there is no step.
  std::optional<PlainValues> undo();
  std::optional<PlainValues> redo();

  // What another program's changes to the file have come to.
  enum class Merge {
    nothing,      // in the sprites, map and sound
    taken_in,     // as a step to undo
    clashed,      // the same, but for bytes that have been edited here too, where the edit wins
    overwritten,  // either of those, and the file has lost work that was saved here
  };

  // A file that cannot be read just now is left for later.
  Merge follow_file();
  // As follow_file(), but saved work that the file has lost comes back as unsaved work. It is for
  // when the user would get no chance to undo. Returns whether there was any.
  bool recover_saved_work();
  // Where the cart is kept as it was last saved here; empty if it is not.
  const std::string& saved_copy() const { return saved_copy_; }
  // Refuses if it is the first to find a clash, so that the user hears of each before it is saved.
  Status save();

  // Makes the draft hold what is unsaved, or removes it if nothing is.
  Status update_draft();
  const std::string& draft() const { return draft_.path; }
  // Goes back to what is saved.
  void discard();

 private:
  struct Step {
    Change change;
    PlainValues place;
  };

  explicit Document(const Platform& platform) : platform_(platform) {}

  Status recover_draft();
  Result<Merge> merge_file(bool keeps_saved_work);

  const Platform& platform_;
  std::string path_;
  std::string data_folder_;
  DraftClaim draft_;
  FileStamp stamp_;
  CartFile saved_;
  Rom rom_ = saved_.rom;
  std::optional<Rom> drafted_;  // what the draft holds, if there is one

  std::optional<Error> draft_warning_;
  std::bitset<sizeof(Rom)> is_saved_work_;  // the bytes of the file that were saved here
  std::string saved_copy_;

  std::deque<Step> history_;
  size_t steps_done_ = 0;
};

}  // namespace cantrip::studio
