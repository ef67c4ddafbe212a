#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "session/platform/platform.h"
#include "studio/editor/cart_code.h"
#include "studio/editor/cart_data.h"
#include "studio/editor/draft_claim.h"
#include "studio/editor/edited_files.h"

namespace cantrip::studio {

// The files that a document is opened on, as the flags of `cantrip run` name them.
struct CartPaths {
  std::string cart;
  std::string assets;  // holds the data instead of `cart`, unless it is empty
  std::string root;
};

// A cart that is someone else's, such as a demo or a download. Only a copy of it is saved.
struct Original {
  std::optional<std::string_view> built_in;  // the bytes of a cart that is no file
};

// A cart while it is being edited: its code, its included files and its data. The document takes
// in what other programs do to those files, saves them, and keeps unsaved work in a draft.
class Document {
 public:
  static constexpr size_t max_undo_steps = CartData::max_undo_steps;

  // Opens a cart, or a blank one if the file does not exist. A draft that was left behind is
  // applied as a step that can be undone.
  static Result<Document> open(const session::Platform& platform, const CartPaths& paths,
                               const std::string& data_folder,
                               const std::optional<Original>& original = std::nullopt);
  static Result<Document> open(const session::Platform& platform, const std::string& path,
                               const std::string& data_folder) {
    return open(platform, CartPaths{path}, data_folder);
  }

  // Returns the path of the file that holds the data, which is usually the cart.
  const std::string& path() const { return path_; }
  bool exists() const { return data_->file().exists(); }
  // Returns whether this is still an Original, which only save_as() can save.
  bool needs_name() const { return original_.has_value(); }
  bool is_built_in() const { return original_ && original_->built_in; }
  bool unsaved() const { return data_->unsaved() || code_->unsaved(); }
  // The version grows with any change to the code, the data or the label.
  int64_t version() const { return data_->version() + code_->version(); }

  // The cart is played as it is in the editors by reading these two paths from edited_files(). The
  // second is for --assets, and is usually empty.
  const std::string& cart_path() const { return code_->cart(); }
  std::string assets_path() const { return edited_files_->assets_path(); }
  session::FileSystem& edited_files() { return *edited_files_; }

  // Returns the cart's own code, and the files that it included at the last update_includes(). Each
  // lives as long as the document.
  std::vector<CodeFile*> cart_files() { return code_->of_cart(); }
  // Returns those, the test if one has been opened, and any others that have unsaved edits.
  std::vector<CodeFile*> code_files() { return code_->current(); }
  Status open_test(const std::string& path) { return code_->open_test(path); }
  void update_includes() { code_->update_includes(); }

  const cart::Rom& rom() const { return data_->rom(); }
  const std::optional<Picture>& label() const { return data_->label(); }
  void set_label(const Picture& label) { data_->set_label(label); }
  // Records an edit of the ROM as one step of undo. `place` says where in the editors the user was,
  // in any terms that the caller likes.
  void commit(const cart::Rom& edited, script::PlainValues place) {
    data_->commit(edited, std::move(place));
  }
  bool can_undo() const { return data_->can_undo(); }
  bool can_redo() const { return data_->can_redo(); }
  // Each returns the step's place, or nothing if there is no step.
  std::optional<script::PlainValues> undo() { return data_->undo(); }
  std::optional<script::PlainValues> redo() { return data_->redo(); }

  // What another program has done to one of the files.
  struct OutsideChange {
    Merge merge = Merge::nothing;
    std::string path;
    bool is_code = false;
  };

  // Merges in any changes to the files, and returns the one that is most worth telling. A file that
  // cannot be read just now is left for a later call.
  OutsideChange follow_files(LostWork lost_work = LostWork::follow);
  // Saves every file that has changed. If it finds a conflict that the user has not been told of,
  // it refuses once instead.
  Status save();
  // Returns a .p8 of the cart that needs no other file, since the code of those that it includes is
  // pasted in. Lines that include cantrip's libraries stay. `name` is for messages.
  Result<std::string> as_one_p8(const std::string& name);
  // Writes that to `path`, and goes on with it as the document's file. The old files stay as they
  // were last saved, and so nothing that is done to the copy can change them.
  Status save_as(const std::string& path);
  // Returns the path of the backup of a file as it was last saved, or an empty string.
  std::string saved_copy(const std::string& path) const;

  // Makes the draft hold what is unsaved, or removes it if nothing is.
  Status update_draft();
  const std::string& draft() const { return draft_.path; }
  // Returns what the user must be told about the draft that open() has found, if anything.
  const std::optional<Error>& draft_warning() const { return draft_warning_; }
  // Discards the unsaved edits, as steps that can be undone.
  void discard();

 private:
  // The new contents of files, by real path.
  using Writes = std::map<std::string, std::string>;

  Document(const session::Platform& platform, const CartPaths& paths, std::string data_folder,
           CartData data, CodeFile code);

  bool can_hold_data() const;
  Result<std::string> code_with_includes();
  Status merge_before_saving();
  Result<Writes> plan_save();
  Result<FollowedFile> write(const std::string& path, std::string bytes);
  Status recover_draft();

  const session::Platform& platform_;
  std::string path_;
  std::string root_;
  std::string data_folder_;
  std::optional<Original> original_;
  // These three refer to each other, so they stay in place when the document is moved.
  std::unique_ptr<CartData> data_;
  std::unique_ptr<CartCode> code_;
  std::unique_ptr<EditedFiles> edited_files_;
  std::map<std::string, std::string> saved_copies_;  // by the real path of the original

  DraftClaim draft_;
  std::optional<std::string> drafted_;  // what the draft holds, if there is one
  std::optional<Error> draft_warning_;
};

}  // namespace cantrip::studio
