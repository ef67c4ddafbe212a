#include "studio/editor/draft_claim.h"

#include "base/concat.h"
#include "cart/names.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/editor/draft.h"

namespace cantrip::studio {
namespace {

constexpr int most_editors = 32;

// Returns no value if another editor has claimed the draft.
std::optional<DraftClaim> try_claim(session::FileSystem& fs, const std::string& data_folder,
                                    const std::string& name) {
  // Where no lock can be made, writing the draft fails too, and that is reported.
  std::unique_ptr<session::FileLock> lock =
      fs.lock(session::join_path(data_folder, "locks/" + name), 0);
  if (!lock) return std::nullopt;
  return DraftClaim{session::join_path(data_folder, concat("drafts/", name, ".p8")),
                    std::move(lock)};
}

bool move_draft(session::FileSystem& fs, const std::string& from, const std::string& to) {
  const Result<std::string> bytes = fs.read(from, cart::max_cart_file_size);
  if (!bytes || !fs.replace_regular(to, *bytes)) return false;
  fs.remove(from);
  return true;
}

}  // namespace

Result<DraftClaim> claim_draft(session::FileSystem& fs, const std::string& data_folder,
                               const std::string& cart) {
  if (data_folder.empty()) return DraftClaim{};
  const std::string stem = cart::unique_stem(cart, fs.real_path(cart));
  for (const bool wants_work : {true, false}) {
    for (int number = 1; number <= most_editors; ++number) {
      const std::string name = number == 1 ? stem : concat(stem, '-', number);
      const std::string path = session::join_path(data_folder, concat("drafts/", name, ".p8"));
      if (wants_work && fs.kind(path) == session::FileKind::missing) continue;
      if (std::optional<DraftClaim> claim = try_claim(fs, data_folder, name)) {
        return std::move(*claim);
      }
    }
  }
  return Error{{cart}, session::format_text("the limit is {} editors on one cart", most_editors)};
}

std::string adopt_orphan(session::FileSystem& fs, const DraftClaim& claim, const std::string& cart,
                         const cart::CartFile& file) {
  const std::string drafts = session::folder_of(claim.path);
  const std::string stem = cart::unique_stem(cart, "");
  const std::string prefix = stem.substr(0, stem.rfind('-') + 1);
  std::string doubtful;
  for (const std::string& name : fs.list(drafts)) {
    if (!name.starts_with(prefix) || !name.ends_with(".p8")) continue;
    const std::optional<DraftClaim> other =
        try_claim(fs, session::folder_of(drafts), cart::cart_stem(name));
    if (!other) continue;
    const Result<Draft> draft = read_draft(fs, other->path);
    if (!draft) continue;
    // A draft of version 1 does not say where its cart was.
    if (draft->cart.empty()) {
      if (draft->applied_to(file.rom) == draft->edited) doubtful = other->path;
      continue;
    }
    // The folder may have been renamed while the editor was open.
    const bool is_ours = fs.is_same_file(draft->cart, cart);
    if (!is_ours && fs.kind(draft->cart) != session::FileKind::missing) continue;
    if (cart::cart_stem(draft->cart) != cart::cart_stem(fs.real_path(cart))) continue;
    if ((is_ours || draft->resembles(file)) && move_draft(fs, other->path, claim.path)) return "";
    doubtful = other->path;
  }
  return doubtful;
}

}  // namespace cantrip::studio
