#include "studio/game/state_slots.h"

#include "base/concat.h"
#include "base/sha1.h"
#include "base/text.h"
#include "cart/cart_file.h"
#include "console/code_patcher.h"
#include "console/inspector.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::studio {

StateSlots::StateSlots(session::FileSystem& fs, const std::string& data_folder, cart::Cart cart)
    : fs_(fs), cart_(std::move(cart)) {
  if (data_folder.empty()) return;
  std::string name = concat("states/", cart::cart_stem(cart_.name), '-');
  for (const char byte : sha1(cart_.source.text).substr(0, 4)) {
    name += to_hex(static_cast<uint8_t>(byte), 2);
  }
  folder_ = session::join_path(data_folder, name);
}

std::string StateSlots::path(int slot) const {
  return session::join_path(folder_, concat(slot, ".state"));
}

bool StateSlots::is_used(int slot) const {
  return !folder_.empty() && fs_.kind(path(slot)) == session::FileKind::file;
}

Status StateSlots::save(int slot, const console::Console& console) const {
  if (folder_.empty()) return Error{{}, "there is no data folder for states; --data-dir names one"};
  if (console.error()) return Error{{}, "a cart that has failed is not saved"};
  if (Status made = fs_.make_folders(folder_); !made) return made;
  return fs_.replace_regular(path(slot), as_text(console.save_state()));
}

Status StateSlots::load(int slot, console::Console& console) const {
  if (!is_used(slot)) return Error{{}, session::format_text("slot {} is empty", slot)};
  const Result<std::string> state = fs_.read(path(slot), console::Console::max_state_size);
  if (!state) return state.error();
  if (console.load_state(as_bytes(*state))) return {};
  const Status loaded = console.load_state(as_bytes(*state), console::StateMatch::code);
  if (!loaded) return Error{{path(slot)}, loaded.error().message};
  // The cart's data has been edited since, so the edits go into the game as they do under --watch.
  const cart::Cart& first = console::Inspector(console).first_cart();
  if (console.cart().name == first.name) console::CodePatcher(console).set_rom(first.rom);
  return {};
}

Result<StateSlots::Preview> StateSlots::preview(int slot) const {
  console::Host nothing;
  console::Console console(cart_, nothing);
  if (Status loaded = load(slot, console); !loaded) return loaded.error();
  return Preview{console.picture(), console.frame() / console.target_rate()};
}

}  // namespace cantrip::studio
