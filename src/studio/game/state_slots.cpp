#include "studio/game/state_slots.h"

#include "base/concat.h"
#include "base/sha1.h"
#include "base/text.h"
#include "cart/cart_file.h"
#include "console/code_patcher.h"
#include "console/inspector.h"
#include "machine/display.h"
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

int64_t StateSlots::file_time(int slot) const { return fs_.stamp(path(slot)).time; }

Result<std::string> StateSlots::read(int slot) const {
  if (!is_used(slot)) return Error{{}, session::format_text("slot {} is empty", slot)};
  return fs_.read(path(slot), console::Console::max_state_size);
}

Status StateSlots::write(int slot, std::string_view state) const {
  if (folder_.empty()) return Error{{}, "there is no data folder for states; --data-dir names one"};
  if (Status made = fs_.make_folders(folder_); !made) return made;
  return fs_.replace_regular(path(slot), state);
}

Status StateSlots::save(int slot, const console::Console& console) const {
  if (console.error()) return Error{{}, "a cart that has failed is not saved"};
  return write(slot, as_text(console.save_state()));
}

Status StateSlots::load(int slot, console::Console& console) const {
  const Result<std::string> state = read(slot);
  if (!state) return state.error();
  const Status loaded = restore(*state, console);
  return loaded ? Status{} : Error{{path(slot)}, loaded.error().message};
}

Status StateSlots::restore(std::string_view state, console::Console& console) {
  if (console.load_state(as_bytes(state))) return {};
  if (Status loaded = console.load_state(as_bytes(state), console::StateMatch::code); !loaded) {
    return loaded;
  }
  // The cart's data has been edited since, so the edits go into the game as they do under --watch.
  const cart::Cart& first = console::Inspector(console).first_cart();
  if (console.cart().name == first.name) console::CodePatcher(console).set_rom(first.rom);
  return {};
}

Result<StateSlots::Preview> StateSlots::preview(std::string_view state) const {
  console::Host nothing;
  console::Console console(cart_, nothing);
  if (Status loaded = restore(state, console); !loaded) return loaded.error();
  Preview preview{console.picture(), console.frame() / console.target_rate()};
  // A state that was saved by way of the pause menu would have that over the game.
  if (console.phase() == console::Phase::paused) {
    machine::present(console::Inspector(console).machine().ram, preview.picture);
  }
  return preview;
}

}  // namespace cantrip::studio
