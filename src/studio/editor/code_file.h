#pragma once

#include <optional>
#include <string>

#include "studio/code/text_document.h"
#include "studio/editor/followed_file.h"
#include "studio/editor/stored_code.h"

namespace cantrip::studio {

// The code of one file while it is being edited: the code section of a cart, or all of a .lua.
class CodeFile {
 public:
  // The file need not exist. `file` must have a real path.
  static Result<CodeFile> open(FollowedFile file);

  // Returns the real path, which changes if the cart is saved under another name.
  const std::string& path() const { return file_.path(); }
  // The text is as it was typed, with its #include lines and its `-->8` between tabs. Bytes that
  // are not UTF-8 are kept as they are.
  TextDocument& text() { return text_; }
  const TextDocument& text() const { return text_; }
  // Returns the number, from 1, that errors give to line 0 of the text.
  int first_line() const { return saved_.first_line; }
  bool unsaved() const { return text_.text() != saved_.text; }

  bool is_listing() const { return saved_.is_listing; }
  const std::string& saved_text() const { return saved_.text; }
  // The version grows when the text, its first line or its path changes.
  int64_t version() const { return text_.version() + moves_; }
  FollowedFile& file() { return file_; }
  const FollowedFile& file() const { return file_; }

  // Reads the file, and merges its changes into the text.
  Result<Merge> merge_file(LostWork lost_work);
  // Merges in the edits that once made `edited` from `base`. Returns whether there was a conflict.
  bool merge_edits(std::string_view base, std::string_view edited);
  // Takes note that the text has been saved as `file`.
  void mark_saved(FollowedFile file);
  void discard() { text_.assign(saved_.text); }

 private:
  CodeFile(FollowedFile file, StoredCode code)
      : file_(std::move(file)), saved_(std::move(code)), text_(saved_.text) {}

  void set_saved(StoredCode code);

  FollowedFile file_;
  StoredCode saved_;
  TextDocument text_;
  // This is the text before the saves that were made here since another program last changed it.
  std::optional<std::string> before_saves_;
  int64_t moves_ = 0;
};

}  // namespace cantrip::studio
