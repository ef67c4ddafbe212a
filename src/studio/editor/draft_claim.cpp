#include "studio/editor/draft_claim.h"

#include <cerrno>

#include "base/concat.h"
#include "cart/names.h"
#include "os/paths.h"
#include "os/platform.h"
#include "studio/editor/draft.h"

namespace cantrip::studio {
namespace {

constexpr int most_editors = 32;

// No value if another editor has the draft.
std::optional<DraftClaim> try_claim(const std::string& data_folder, const std::string& name) {
  const std::string locks = join_path(data_folder, "locks");
  // Where no lock can be made, writing the draft fails too, and that is reported.
  static_cast<void>(make_folders(locks));
  const std::string lock_path = join_path(locks, name);
  FileHandle lock(platform::open_lock_file(lock_path));
  if (!lock && errno == EBUSY) return std::nullopt;
  return DraftClaim{join_path(data_folder, concat("drafts/", name, ".p8")), std::move(lock)};
}

bool move_draft(const std::string& from, const std::string& to) {
  const Result<std::string> bytes = read_file(from, max_cart_file_size);
  if (!bytes || !write_regular_file(to, *bytes)) return false;
  remove_path(from);
  return true;
}

}  // namespace

Result<DraftClaim> claim_draft(const std::string& data_folder, const std::string& cart) {
  if (data_folder.empty()) return DraftClaim{};
  const std::string stem = unique_stem(cart, real_path(cart));
  for (const bool wants_work : {true, false}) {
    for (int number = 1; number <= most_editors; ++number) {
      const std::string name = number == 1 ? stem : concat(stem, '-', number);
      const std::string path = join_path(data_folder, concat("drafts/", name, ".p8"));
      if (wants_work && file_kind(path) == FileKind::missing) continue;
      if (std::optional<DraftClaim> claim = try_claim(data_folder, name)) return std::move(*claim);
    }
  }
  return Error{{cart}, concat("the limit is ", most_editors, " editors on one cart")};
}

std::string adopt_orphan(const DraftClaim& claim, const std::string& cart, const CartFile& file) {
  const std::string drafts = folder_of(claim.path);
  const std::string stem = unique_stem(cart, "");
  const std::string prefix = stem.substr(0, stem.rfind('-') + 1);
  std::string doubtful;
  for (const std::string& name : list_folder(drafts)) {
    if (!name.starts_with(prefix) || !name.ends_with(".p8")) continue;
    const std::optional<DraftClaim> other = try_claim(folder_of(drafts), cart_stem(name));
    if (!other) continue;
    const Result<Draft> draft = read_draft(other->path);
    if (!draft) continue;
    // A draft of version 1 does not say where its cart was.
    if (draft->cart.empty()) {
      if (draft->applied_to(file.rom) == draft->edited) doubtful = other->path;
      continue;
    }
    // The folder may have been renamed while the editor was open.
    const bool is_ours = is_same_file(draft->cart, cart);
    if (!is_ours && file_kind(draft->cart) != FileKind::missing) continue;
    if (cart_stem(draft->cart) != cart_stem(real_path(cart))) continue;
    if ((is_ours || draft->resembles(file)) && move_draft(other->path, claim.path)) return "";
    doubtful = other->path;
  }
  return doubtful;
}

}  // namespace cantrip::studio
