#include "session/overlay_folder.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/sha1.h"
#include "base/text.h"
#include "cart/names.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

constexpr size_t max_fingerprints = 16;
constexpr size_t max_remembered_carts = 256;

// Returns a hash of what stays the same when a game is moved: the caller's contents, and the
// relative path from it to the cart. The caller's contents count because many games store in a
// blank cart of the same name.
std::string fingerprint_of(const std::string& path, const std::string& caller_path,
                           const std::string& caller_digest) {
  const std::string route = path == caller_path ? "" : relative_path(path, folder_of(caller_path));
  return sha1(caller_digest + route);
}

void add_fingerprints(std::vector<std::string>& known, const std::vector<std::string>& added) {
  for (const std::string& fingerprint : added) {
    if (std::find(known.begin(), known.end(), fingerprint) != known.end()) continue;
    if (known.size() >= max_fingerprints) known.erase(known.begin());
    known.push_back(fingerprint);
  }
}

// A cart with only a few lines of code always counts as the same game, since that is too little to
// compare.
bool is_same_game(const cart::OverlayOwner& recorded, const cart::Cart& cart) {
  return recorded.code.size() < cart::full_sketch_size ||
         cart::resembles(recorded.code, cart.source.text);
}

bool has_left(FileSystem& fs, const cart::OverlayOwner& recorded) {
  const auto is_gone = [&fs](const std::string& path) { return fs.kind(path) != FileKind::file; };
  return is_gone(recorded.path) && is_gone(recorded.caller_path);
}

bool shares_a_fingerprint(const cart::OverlayOwner& first, const cart::OverlayOwner& second) {
  return std::find_first_of(first.fingerprints.begin(), first.fingerprints.end(),
                            second.fingerprints.begin(),
                            second.fingerprints.end()) != first.fingerprints.end();
}

// A cart that has been both moved and edited since it last ran has no fingerprint in common.
bool may_be_moved_and_edited(FileSystem& fs, const cart::OverlayOwner& recorded,
                             const cart::OverlayOwner& owner) {
  return recorded.code.size() == cart::full_sketch_size &&
         file_name_of(recorded.path) == file_name_of(owner.path) && has_left(fs, recorded);
}

}  // namespace

OverlayFolder::Index& OverlayFolder::index() {
  if (index_) return *index_;
  index_.emplace();
  for (const std::string& name : fs_.list(join_path(data_.path(), "cstore"))) {
    if (!name.ends_with(".overlay")) continue;
    const Result<std::optional<cart::Overlay>> overlay = read_overlay("cstore/" + name, {});
    (*index_)["cstore/" + name] =
        overlay && *overlay ? std::optional((*overlay)->owner) : std::nullopt;
  }
  return *index_;
}

Result<std::optional<cart::Overlay>> OverlayFolder::read_overlay(const std::string& file,
                                                                 const cart::Cart& cart) const {
  const Result<std::optional<std::string>> bytes = data_.read(file, cart::max_overlay_size);
  if (!bytes) return bytes.error();
  if (!*bytes) return std::optional<cart::Overlay>();
  std::optional<cart::Overlay> overlay = cart::decode_overlay(**bytes, cart.rom);
  if (!overlay) return cart::unreadable_overlay(join_path(data_.path(), file), cart.name);
  return overlay;
}

// An overlay of version 1 records no owner, and is known by the digest of the path in its name.
std::string OverlayFolder::find_in_place(const cart::Cart& cart, const cart::OverlayOwner& owner) {
  for (const auto& [file, recorded] : index()) {
    if (recorded && recorded->path == owner.path && is_same_game(*recorded, cart)) return file;
  }
  const auto old = index().find(cart::overlay_file(cart.name, owner.path));
  const bool has_no_owner = old != index().end() && (!old->second || old->second->path.empty());
  return has_no_owner ? old->first : "";
}

// Prefers an overlay whose cart has left its place, and then the one that was written last.
std::string OverlayFolder::find_elsewhere(const cart::Cart& cart, const cart::OverlayOwner& owner) {
  std::string best;
  std::pair<bool, int64_t> best_rank;
  for (const auto& [file, recorded] : index()) {
    if (!recorded) continue;
    const bool is_related =
        shares_a_fingerprint(*recorded, owner) || may_be_moved_and_edited(fs_, *recorded, owner);
    if (!is_related || !is_same_game(*recorded, cart)) continue;
    const std::pair rank(has_left(fs_, *recorded), fs_.stamp(join_path(data_.path(), file)).time);
    if (!best.empty() && rank <= best_rank) continue;
    best = file;
    best_rank = rank;
  }
  return best;
}

// Fails if an overlay that is named after this cart cannot be read, since it may hold the cart's
// saves.
Status OverlayFolder::check_for_damage(const cart::Cart& cart) {
  const auto stem_of = [](const std::string& file) { return file.substr(0, file.rfind('-')); };
  const std::string stem = stem_of(cart::overlay_file(cart.name, ""));
  for (const auto& [file, recorded] : index()) {
    if (recorded || stem_of(file) != stem) continue;
    if (const auto overlay = read_overlay(file, cart); !overlay) return overlay.error();
  }
  return {};
}

// The name depends only on the cart, so that two running copies of it choose the same file.
std::string OverlayFolder::unused_name(const cart::Cart& cart, const cart::OverlayOwner& owner) {
  std::string identity = owner.path;
  while (index().contains(cart::overlay_file(cart.name, identity))) identity += '\n';
  return cart::overlay_file(cart.name, identity);
}

const OverlayFolder::Summary& OverlayFolder::summary_of(const cart::Cart& cart) {
  if (summaries_.size() > max_remembered_carts) summaries_.clear();
  Summary& summary = summaries_[cart.name];
  const std::string& code = cart.source.text;
  if (summary.digest.empty() || summary.rom != cart.rom || summary.code != code) {
    summary = {cart.rom, code, sha1(concat(as_text(cart.rom), code)), cart::sketch_code(code)};
  }
  return summary;
}

OverlayFolder::OpenCart& OverlayFolder::open(const cart::Cart& cart, const cart::Cart& caller) {
  if (open_.size() > max_remembered_carts) {
    std::erase_if(open_, [](const auto& entry) { return entry.second.file.empty(); });
  }
  const std::string path = fs_.real_path(cart.name);
  const std::string caller_path = fs_.real_path(caller.name);
  OpenCart& opened = open_[path];
  cart::OverlayOwner& owner = opened.owner;
  owner.path = path;
  if (owner.caller_path.empty()) owner.caller_path = caller_path;
  owner.code = summary_of(cart).sketch;
  add_fingerprints(owner.fingerprints,
                   {fingerprint_of(path, caller_path, summary_of(caller).digest)});
  if (opened.file.empty()) opened.file = find_in_place(cart, owner);
  // Another running copy may have made the overlay since the folder was listed.
  if (const std::string name = unused_name(cart, owner); opened.file.empty() && data_.has(name)) {
    opened.file = name;
  }
  return opened;
}

void OverlayFolder::catch_up() {
  if (const auto cart = std::exchange(put_off_, std::nullopt)) open(*cart, *cart);
}

Result<std::optional<cart::Overlay>> OverlayFolder::read(const cart::Cart& cart,
                                                         const cart::Cart& caller) {
  // Most carts never store anything, and hashing one is a good part of the time that it takes to
  // start.
  if (open_.empty() && !put_off_ && cart.name == caller.name && index().empty()) {
    put_off_ = cart;
    return std::optional<cart::Overlay>();
  }
  catch_up();
  auto& [owner, file, unflushed] = open(cart, caller);
  const std::string found = file.empty() ? find_elsewhere(cart, owner) : file;
  if (found.empty()) {
    if (Status status = check_for_damage(cart); !status) return status.error();
    return std::optional<cart::Overlay>();
  }
  Result<std::optional<cart::Overlay>> read = read_overlay(found, cart);
  if (!read || !*read) return read;

  cart::Overlay& overlay = **read;
  const std::string recorded = cart::encode_overlay(overlay);
  // A cart that has moved takes its overlay along, and a copy of a cart gets a copy.
  if (file.empty()) file = has_left(fs_, overlay.owner) ? found : unused_name(cart, owner);
  add_fingerprints(overlay.owner.fingerprints, owner.fingerprints);
  owner.fingerprints = overlay.owner.fingerprints;
  if (overlay.owner.path == owner.path) owner.caller_path = overlay.owner.caller_path;
  index()[file] = overlay.owner = owner;
  overlay.drop_edited_bytes(cart.rom);

  const std::string updated = cart::encode_overlay(overlay);
  if (updated == recorded) return read;
  // Failure is ignored, since a data folder that cannot be written to still has saves to read.
  if (data_.is_pending(file)) {
    static_cast<void>(write(cart, overlay, 0, 0));
  } else if (!data_.write_at_once(file, updated) && file != found) {
    index().erase(std::exchange(file, ""));
  }
  return read;
}

Result<std::string> OverlayFolder::write(const cart::Cart& cart, cart::Overlay overlay,
                                         size_t address, size_t length) {
  catch_up();
  auto& [owner, file, unflushed] = open_.at(fs_.real_path(cart.name));
  if (file.empty()) file = unused_name(cart, owner);
  index()[file] = overlay.owner = owner;
  if (!data_.is_pending(file)) unflushed.reset();
  for (size_t i = 0; i < length; ++i) unflushed.set(address + i);

  // Another copy of the game may store before this reaches the disk, and keeps its other bytes.
  const auto merge = [overlay, ours = unflushed, rom = cart.rom](std::string_view on_disk) {
    cart::Overlay merged = cart::decode_overlay(on_disk, rom).value_or(overlay);
    merged.owner = overlay.owner;
    for (size_t i = 0; i < rom.size(); ++i) {
      if (!ours[i]) continue;
      merged.before[i] = overlay.before[i];
      merged.after[i] = overlay.after[i];
    }
    merged.drop_edited_bytes(rom);
    return cart::encode_overlay(merged);
  };
  const Status status = data_.update(file, cart::encode_overlay(overlay), merge);
  if (!status) return status.error();
  return join_path(data_.path(), file);
}

}  // namespace cantrip::session
