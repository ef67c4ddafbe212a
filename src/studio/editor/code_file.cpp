#include "studio/editor/code_file.h"

#include <utility>

#include "studio/editor/line_diff.h"

namespace cantrip::studio {
namespace {

Result<StoredCode> read_followed_code(FollowedFile& file) {
  Result<std::string> bytes = file.read();
  if (!bytes) return bytes.error();
  Result<StoredCode> code = read_code(file.path(), *bytes);
  if (code) file.accept(std::move(*bytes));
  return code;
}

// Returns whether `file` looks like an edit of `before`, made in ignorance of `saved`.
bool lacks_saved_work(const std::string& before, const std::string& saved,
                      const std::string& file) {
  const MergedText both = merge_lines(before, saved, file);
  return !both.has_conflict && both.text != file;
}

}  // namespace

Result<CodeFile> CodeFile::open(FollowedFile file) {
  Result<StoredCode> code = read_followed_code(file);
  if (!code) return code.error();
  return CodeFile(std::move(file), std::move(*code));
}

Result<Merge> CodeFile::merge_file(LostWork lost_work) {
  Result<StoredCode> code = read_followed_code(file_);
  if (!code) return code.error();
  Merge outcome = Merge::nothing;
  if (code->text != saved_.text) {
    const std::optional<std::string> before = std::exchange(before_saves_, std::nullopt);
    const bool is_overwritten = before && lacks_saved_work(*before, saved_.text, code->text);
    const bool keeps = is_overwritten && lost_work == LostWork::keep_unsaved;
    const MergedText merged = merge_lines(keeps ? *before : saved_.text, text_.text(), code->text);
    if (merged.text != text_.text()) outcome = Merge::merged;
    if (is_overwritten) outcome = Merge::overwritten;
    if (merged.has_conflict) outcome = Merge::conflict;
    text_.assign(merged.text);
  }
  set_saved(std::move(*code));
  return outcome;
}

bool CodeFile::merge_edits(std::string_view base, std::string_view edited) {
  const MergedText merged = merge_lines(base, edited, text_.text());
  text_.assign(merged.text);
  return merged.has_conflict;
}

// A .p8.png keeps no record of how code was typed, so the text becomes what the file gives back.
void CodeFile::mark_saved(FollowedFile file) {
  if (file.path() != path()) {
    before_saves_.reset();
    ++moves_;
  } else if (!before_saves_) {
    before_saves_ = saved_.text;
  }
  file_ = std::move(file);
  if (Result<StoredCode> code = read_code(path(), file_.bytes())) set_saved(std::move(*code));
  discard();
}

void CodeFile::set_saved(StoredCode code) {
  if (code.first_line != saved_.first_line) ++moves_;
  saved_ = std::move(code);
}

}  // namespace cantrip::studio
