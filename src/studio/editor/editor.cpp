#include "studio/editor/editor.h"

#include <algorithm>
#include <utility>

#include "base/p8scii.h"
#include "cart/load.h"
#include "cart/rom_layout.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/built_in.h"

namespace cantrip::studio {
namespace {

// The editors get enough CPU to fill the whole sprite sheet within a frame.
constexpr int editor_cpu_scale = 64;
constexpr int steps_between_drafts = console::steps_per_second;
// This is the longest string that a cart can index, and twice the longest text that the editors
// copy.
constexpr size_t max_pasted_string_size = 32767;

bool is_shared(const RomDiff::Byte& byte) {
  constexpr cart::rom_layout::Region shared = cart::rom_layout::lower_map;
  return byte.address >= shared.address && byte.address < shared.address + shared.size;
}

}  // namespace

Editor::Editor(Document document, EditorWindow& window)
    : document_(std::move(document)), window_(window) {
  add_calls();
  Result<cart::Cart> program = cart::load_built_in(editor_files(), "main.lua");
  if (!program) window_.show_error(program.error());
  console_.emplace(program ? std::move(*program) : cart::Cart{}, static_cast<console::Host&>(*this),
                   console::Settings{.cpu_scale = editor_cpu_scale, .system_program = true});
  show_document();
}

void Editor::greet() {
  if (document_.draft_warning()) {
    window_.show_error(*document_.draft_warning());
  } else if (has_recovered_work_) {
    window_.notify("unsaved work is back from last time; ctrl+z drops it");
  } else if (document_.needs_name()) {
    window_.notify("change what you like; ctrl+s saves a copy of your own");
  } else if (!document_.exists()) {
    window_.notify(session::format_text("{} is a new cart; ctrl+s creates it",
                                        session::file_name_of(document_.path())));
  }
}

void Editor::step(const console::Input& input) {
  if (steps_ == 0) greet();
  // The editors get no buttons, since those would open the pause menu.
  console::Input devices = input;
  devices.buttons = {};
  const bool had_failed = error().has_value();
  console_->step(devices);
  stand_ins_.take_out(console_->ram());
  if (error() && !had_failed) window_.show_error(*error());
  if (++steps_ % steps_between_drafts == 0) keep_draft();
}

// The program has finished its frame, and the step's sound is made next.
void Editor::flipped(const Picture& picture) {
  picture_ = picture;
  art_.put_back(picture_);
  stand_ins_.put_in(console_->ram());
}

void Editor::step_unseen() {
  if (steps_ == 0) greet();
  follow_file();
  if (++steps_ % steps_between_drafts == 0) keep_draft();
}

// Updates the draft. A failure is reported once, and the write is then retried silently.
void Editor::keep_draft() {
  const Status status = document_.update_draft();
  if (!status && !draft_has_failed_) window_.show_error(status.error());
  draft_has_failed_ = !status;
}

Status Editor::suspend() {
  event_ = "resume";
  recover_saved_work();
  return document_.update_draft();
}

void Editor::recover_saved_work() {
  const cart::Rom before = document_.rom();
  const Document::OutsideChange change = document_.follow_files(LostWork::keep_unsaved);
  if (change.merge != Merge::merged) report(change, LostWork::keep_unsaved);
  if (document_.rom() != before) show_document();
}

void Editor::report(const Document::OutsideChange& change, LostWork lost_work) {
  const std::string name = session::file_name_of(change.path);
  if (change.merge == Merge::overwritten) {
    const std::string copy = document_.saved_copy(change.path);
    window_.show_error(
        {{change.path},
         session::format_text("another program wrote over your saved work; {}{}",
                              lost_work == LostWork::follow ? "ctrl+z brings it back"
                                                            : "the editors still have it, unsaved",
                              copy.empty() ? "" : ". a copy is in backups/"),
         Error::Kind::input,
         copy});
  } else if (change.merge == Merge::conflict && change.is_code) {
    window_.notify(
        session::format_text("another program changed the lines that you edited in {}; both "
                             "versions follow <<<<<<<, and ctrl+z keeps only yours",
                             name));
  } else if (change.merge == Merge::conflict) {
    window_.notify("another program changed what you edited; saving keeps yours");
  } else if (change.merge == Merge::merged) {
    window_.notify(session::format_text("another program changed {}; ctrl+z takes that back",
                                        change.is_code ? name : "the cart's data"));
  }
}

void Editor::add_calls() {
  calls_.add("event", [this] { return std::exchange(event_, {}); });
  calls_.add("chosen_editor", [this](int shown) {
    shown_editor_ = chosen_editor_ != 0 ? chosen_editor_ : shown;
    return std::exchange(chosen_editor_, 0);
  });
  calls_.add("status", [this] {
    return script::plain_values(document_.unsaved() || !document_.exists(), document_.can_undo(),
                                document_.can_redo());
  });
  calls_.add("play_key", [this] { return window_.play_key(); });
  calls_.add("changes", [this] { return describe_changes(); });
  calls_.add("undo", [this] { return show_step(document_.undo()); });
  calls_.add("redo", [this] { return show_step(document_.redo()); });
  calls_.add("follow_file", [this] { return follow_file(); });
  calls_.add("save", [this] { return save(); });
  calls_.add("commit", [this](script::PlainValues place) {
    document_.commit(edited_rom(), std::move(place));
  });
  calls_.add("revert", [this] { show_document(); });
  calls_.add("shown_colour", [this](int color) { return art_.palette()[color & 15]; });
  calls_.add("lift_art", [this](int x, int y, int width, int height) {
    art_.lift(console_->ram(), x, y, width, height);
  });
  calls_.add("stand_in", [this](int sound, std::string bytes) {
    return stand_ins_.add(sound, std::move(bytes));
  });
  calls_.add("say", [this](const std::string& text) { window_.notify(p8scii_to_utf8(text)); });
  calls_.add("play", [this] { window_.play(); });
  calls_.add("show_code", [this] { window_.show_code(); });
  calls_.add("file_menu", [this] { window_.open_file_menu(); });
  calls_.add("close", [this] { close(); });
}

Status Editor::set_clipboard(std::string_view text) {
  return window_.set_clipboard(std::string(text));
}

std::string Editor::clipboard() { return window_.clipboard().substr(0, max_pasted_string_size); }

cart::Rom Editor::edited_rom() {
  cart::Rom rom;
  std::copy_n(console_->ram().begin(), rom.size(), rom.begin());
  return rom;
}

void Editor::show_document() {
  std::copy(document_.rom().begin(), document_.rom().end(), console_->ram().begin());
}

// Returns whether RAM has any uncommitted changes, and whether any is in the memory that sprites
// and map share.
script::PlainValues Editor::describe_changes() {
  const cart::Rom edited = edited_rom();
  if (edited == document_.rom()) return {false};
  const RomDiff change(document_.rom(), edited);
  return {true, std::any_of(change.bytes().begin(), change.bytes().end(), is_shared)};
}

script::PlainValues Editor::show_step(std::optional<script::PlainValues> place) {
  if (!place) return {false};
  show_document();
  place->insert(place->begin(), true);
  return *place;
}

bool Editor::follow_file() {
  constexpr int steps_between_looks = console::steps_per_second / 4;
  if (steps_ % steps_between_looks != 0) return false;
  const cart::Rom before = document_.rom();
  report(document_.follow_files(), LostWork::follow);
  if (document_.rom() == before) return false;
  show_document();
  return true;
}

bool Editor::save() {
  if (document_.needs_name()) {
    window_.ask_for_name();
    return false;
  }
  const Status status = document_.save();
  show_document();
  if (status) {
    window_.notify(session::format_text("saved {}", session::file_name_of(document_.path())));
  } else {
    window_.show_error(status.error());
  }
  return static_cast<bool>(status);
}

void Editor::discard() {
  document_.discard();
  show_document();
  keep_draft();
}

void Editor::close() {
  discard();
  window_.close();
}

}  // namespace cantrip::studio
