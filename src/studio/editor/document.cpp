#include "studio/editor/document.h"

#include <utility>

#include "base/concat.h"
#include "base/p8scii.h"
#include "cart/include.h"
#include "cart/update.h"
#include "session/cart_files.h"
#include "session/platform/paths.h"
#include "studio/editor/draft.h"
#include "studio/editor/line_diff.h"

namespace cantrip::studio {
namespace {

Status check_editable(session::FileSystem& fs, const std::string& path) {
  if (fs.kind(path) != session::FileKind::missing) return fs.check_not_device(path);
  if (cart::format_from_name(path)) return fs.check_writable(path);
  return Error{{path}, "there is no such file. The name of a new cart must end in .p8"};
}

}  // namespace

Document::Document(const session::Platform& platform, const CartPaths& paths,
                   std::string data_folder, CartData data, CodeFile code)
    : platform_(platform),
      path_(paths.assets.empty() ? paths.cart : paths.assets),
      root_(paths.root),
      data_folder_(std::move(data_folder)),
      data_(std::make_unique<CartData>(std::move(data))),
      code_(std::make_unique<CartCode>(platform.fs, paths.cart, paths.root, std::move(code))),
      edited_files_(std::make_unique<EditedFiles>(platform.fs, *code_, *data_)) {}

Result<Document> Document::open(const session::Platform& platform, const CartPaths& paths,
                                const std::string& data_folder,
                                const std::optional<Original>& original) {
  session::FileSystem& fs = platform.fs;
  const std::string& data_path = paths.assets.empty() ? paths.cart : paths.assets;
  const bool is_built_in = original && original->built_in;
  const auto follow = [&](const std::string& path) {
    return is_built_in ? FollowedFile(fs, fs.real_path(path), std::string(*original->built_in))
                       : FollowedFile(fs, fs.real_path(path));
  };
  for (const std::string& path : {paths.cart, data_path}) {
    if (is_built_in) break;
    if (Status status = check_editable(fs, path); !status) return status.error();
  }
  if (!paths.assets.empty()) {
    if (Status status = session::check_can_hold_rom(fs, data_path); !status) return status.error();
  }
  Result<CartData> data = CartData::open(follow(data_path));
  if (!data) return data.error();
  Result<CodeFile> code = CodeFile::open(follow(paths.cart));
  if (!code) return code.error();
  Document document(platform, paths, data_folder, std::move(*data), std::move(*code));
  document.original_ = original;
  if (Status status = document.recover_draft(); !status) return status.error();
  return document;
}

Document::OutsideChange Document::follow_files(LostWork lost_work) {
  OutsideChange change;
  const auto follow = [&](auto& part, bool is_code) {
    if (!part.file().has_changed()) return;
    const Result<Merge> merge = part.merge_file(lost_work);
    if (merge && *merge > change.merge) change = {*merge, part.file().path(), is_code};
  };
  follow(*data_, false);
  follow(code_->own(), true);
  update_includes();
  for (CodeFile* file : code_files()) {
    if (file != &code_->own()) follow(*file, true);
  }
  return change;
}

bool Document::can_hold_data() const {
  return !code_->own().is_listing() || code_->own().path() != data_->file().path();
}

Status Document::save() {
  if (needs_name()) return Error{{path_}, "only a copy of this cart can be saved"};
  if (Status status = merge_before_saving(); !status) return status;
  // Nothing is written unless everything can be encoded, so that the files stay in step.
  Result<Writes> writes = plan_save();
  if (!writes) return writes.error();
  for (auto& [path, bytes] : *writes) {
    const Result<FollowedFile> file = write(path, std::move(bytes));
    if (!file) return file.error();
    if (path == data_->file().path() && can_hold_data()) data_->mark_saved(*file);
    if (code_->find(path) != nullptr) (*code_->open(path))->mark_saved(*file);
  }
  if (Status status = update_draft(); !status || !data_->unsaved()) return status;
  return Error{{path_}, "a .lua file holds only code; save it as a .p8 to keep the art and sound"};
}

Status Document::merge_before_saving() {
  Status outcome;
  const auto merge = [&outcome](auto& part, const char* conflict) {
    const Result<Merge> merged = part.merge_file(LostWork::keep_unsaved);
    if (!merged) {
      outcome = merged.error();
    } else if (*merged >= Merge::conflict) {
      outcome = Error{{part.file().path()},
                      *merged == Merge::conflict && conflict != nullptr
                          ? conflict
                          : "not saved: another program has changed what you edited; save again "
                            "to keep yours"};
    }
  };
  merge(*data_, nullptr);
  update_includes();
  for (CodeFile* file : code_files()) {
    merge(*file,
          "not saved: another program has changed the lines that you edited; both versions are "
          "now in the code, after <<<<<<<");
  }
  return outcome;
}

Result<Document::Writes> Document::plan_save() {
  Writes writes;
  const FollowedFile& data_file = data_->file();
  if (can_hold_data() && (data_->unsaved() || !data_file.exists())) {
    Result<std::string> bytes =
        cart::update_cart(data_file.path(), data_file.bytes(), data_->edited());
    if (!bytes) return bytes.error();
    writes[data_file.path()] = std::move(*bytes);
  }
  for (const CodeFile* code : code_files()) {
    const bool is_wanted = code == &code_->own() || code->text().size() > 0;
    if (!code->unsaved() && (code->file().exists() || !is_wanted)) continue;
    std::string& planned = writes.try_emplace(code->path(), code->file().bytes()).first->second;
    Result<std::string> bytes = write_code(code->path(), planned, code->text().text());
    if (!bytes) return bytes.error();
    planned = std::move(*bytes);
  }
  return writes;
}

Result<std::string> Document::code_with_includes() {
  const std::string& own = code_->own().text().text();
  const Lines lines = split_lines(own);
  std::vector<std::string> pasted(lines.begin(), lines.end());
  const cart::IncludeResolver resolver = session::include_resolver(
      *edited_files_, cart_path(), session::Sandbox(*edited_files_, cart_path(), root_));
  for (const cart::IncludeLine& include : cart::find_include_lines(utf8_to_p8scii(own))) {
    // A line that names a library, or a file that cannot be read, is kept as it was typed.
    if (include.line >= std::ssize(lines) || !resolver(include.path)) continue;
    cart::CartFile line = cart::listing_of(lines[include.line]);
    line.first_code_line = code_->own().first_line() + include.line;
    const Result<Source> source = cart::expand_includes(cart_path(), line, resolver);
    if (!source) return source.error();
    pasted[include.line] = source->typed.to_utf8(source->text);
  }
  std::string code;
  for (const std::string& line : pasted) code += concat(&line == pasted.data() ? "" : "\n", line);
  return code;
}

Result<std::string> Document::as_one_p8(const std::string& name) {
  update_includes();
  Result<std::string> code = code_with_includes();
  if (!code) return code;
  cart::CartFile file = data_->edited();
  file.code.clear();
  Result<std::string> without_code = cart::encode_cart_file(name, file, cart::CartFormat::p8);
  return without_code ? write_code(name, *without_code, *code) : without_code;
}

Status Document::save_as(const std::string& path) {
  session::FileSystem& fs = platform_.fs;
  const std::string real_path = fs.real_path(path);
  if (!needs_name() && real_path == code_->own().path()) return save();
  if (const CodeFile* open = code_->find(real_path); open != nullptr && open != &code_->own()) {
    return Error{{path}, "the cart includes this file; choose another name"};
  }
  Result<std::string> bytes = as_one_p8(path);
  if (!bytes) return bytes.error();
  Result<DraftClaim> claim = claim_draft(fs, data_folder_, path);
  if (!claim) return claim.error();
  if (Status status = fs.make_folders(session::folder_of(real_path)); !status) return status;
  const Result<FollowedFile> file = write(real_path, std::move(*bytes));
  if (!file) return file.error();

  data_->mark_saved(*file);
  code_->own().mark_saved(*file);
  for (CodeFile* included : cart_files()) included->discard();
  code_->set_cart(path);
  path_ = path;
  original_.reset();
  // The old cart's draft is in the copy now, and any under the new name was of the replaced cart.
  if (drafted_) fs.remove(draft());
  draft_ = std::move(*claim);
  drafted_.reset();
  if (!draft().empty()) fs.remove(draft());
  return {};
}

Result<FollowedFile> Document::write(const std::string& path, std::string bytes) {
  session::FileSystem& fs = platform_.fs;
  // An #include may name a new folder, but a cart whose own folder has gone is worth an error.
  if (fs.kind(session::folder_of(code_->own().path())) == session::FileKind::folder) {
    if (Status status = fs.make_folders(session::folder_of(path)); !status) return status.error();
  }
  session::Backups of_old_file(platform_, data_folder_);
  if (Status status = of_old_file.replace_file(path, bytes); !status) return status.error();
  // A text editor may write its older copy over the new file, even after this editor has closed.
  session::Backups of_new_file(platform_, data_folder_);
  of_new_file.keep(path);
  saved_copies_[path] = of_new_file.copy_of(path);
  return FollowedFile(fs, path, std::move(bytes));
}

std::string Document::saved_copy(const std::string& path) const {
  const auto copy = saved_copies_.find(path);
  return copy != saved_copies_.end() ? copy->second : "";
}

Status Document::recover_draft() {
  session::FileSystem& fs = platform_.fs;
  Result<DraftClaim> claim = claim_draft(fs, data_folder_, path_);
  if (!claim) return claim.error();
  draft_ = std::move(*claim);
  if (draft().empty()) return {};
  if (fs.kind(draft()) == session::FileKind::missing && exists()) {
    if (const std::string orphan = adopt_orphan(fs, draft_, path_, data_->saved());
        !orphan.empty()) {
      draft_warning_ = {{orphan}, "this draft has unsaved work from another cart of this name"};
    }
  }
  if (fs.kind(draft()) == session::FileKind::missing) return {};
  const Result<Draft> found = read_draft(fs, draft());
  if (!found) return found.error();
  // A draft of version 1 does not say what the cart had, so only the times can rule a conflict out.
  if (found->may_conflict_with(rom()) &&
      (found->base || fs.stamp(path_).time >= fs.stamp(draft()).time)) {
    draft_warning_ = {{path_},
                      "unsaved work is back, over later changes to the cart; ctrl+z drops it, and "
                      "saving keeps it"};
  }
  commit(found->applied_to(rom()), {});
  if (found->label) set_label(*found->label);
  for (const Draft::CodeEdit& edit : found->code_edits) {
    const Result<CodeFile*> file = code_->open(fs.real_path(edit.path_for(data_->file().path())));
    if (!file) return file.error();
    if (!(*file)->merge_edits(edit.base, edit.edited)) continue;
    draft_warning_ = {{(*file)->path()},
                      "unsaved code is back, but the same lines have changed since; both versions "
                      "are in the code, after <<<<<<<"};
  }
  update_includes();
  drafted_.emplace();  // to be written afresh, or removed
  return {};
}

Status Document::update_draft() {
  session::FileSystem& fs = platform_.fs;
  if (!unsaved()) {
    if (std::exchange(drafted_, std::nullopt)) fs.remove(draft());
    return {};
  }
  if (draft().empty()) return Error{{}, "there is no data folder to keep unsaved work in"};
  std::string text = encode_draft(*data_, *code_);
  if (drafted_ == text && fs.kind(draft()) == session::FileKind::file) return {};
  if (Status status = fs.make_folders(session::folder_of(draft())); !status) return status;
  Status status = fs.replace_regular(draft(), text);
  if (status) drafted_ = std::move(text);
  return status;
}

void Document::discard() {
  data_->discard();
  for (CodeFile* file : code_files()) file->discard();
  update_includes();
}

}  // namespace cantrip::studio
