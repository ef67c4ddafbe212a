#pragma once

#include <optional>
#include <string>

#include "console/console.h"
#include "script/call_table.h"
#include "studio/editor/art_layer.h"
#include "studio/editor/document.h"
#include "studio/editor/stand_in_sounds.h"

namespace cantrip::studio {

// What the editors ask of the window that they are in. Text is UTF-8.
class EditorWindow {
 public:
  virtual ~EditorWindow() = default;

  virtual void notify(const std::string& message) = 0;
  virtual void show_error(const Error& error) = 0;
  virtual std::string clipboard() const = 0;
  virtual Status set_clipboard(const std::string& text) = 0;
  // The name of the key that switches between editing and playing.
  virtual std::string play_key() const = 0;
  virtual void play() = 0;
  virtual void show_code() = 0;
  virtual void open_file_menu() = 0;
  // Asks under what name to save a cart of which only a copy can be saved.
  virtual void ask_for_name() = 0;
  // Closes the window. It is called once nothing is unsaved.
  virtual void close() = 0;
};

// The sprite, map, sound and music editors at work on one document. They are a Lua program, in
// whose console's RAM the document's ROM lies.
class Editor final : private console::Host {
 public:
  // `window` must outlive the editor.
  Editor(Document document, EditorWindow& window);

  // Advances a sixtieth of a second.
  void step(const console::Input& input);
  const Picture& picture() const { return picture_; }
  std::span<const int16_t> samples() const { return console_->samples(); }
  // Returns the error of the editors' own Lua program, if that has failed.
  const std::optional<Error>& error() const { return console_->error(); }

  // Shows the art in a cart's own colours, which are the bytes of its display palette. A palette
  // from the middle of a fade is ignored.
  void set_display_palette(std::span<const uint8_t, 16> colors) { art_.set_palette(colors); }

  // Does the upkeep of a step, for while something else is in front: it follows the files, keeps
  // the draft, and gives the opening notices.
  void step_unseen();

  Document& document() { return document_; }
  const Document& document() const { return document_; }
  // Saves the document, tells the user how that went, and returns whether it is saved.
  bool save();
  // Makes unsaved again any saved work that another program has just written over, and says so.
  void recover_saved_work();
  // Asks the user whether to save, discard or go on editing.
  void ask_to_close() { event_ = "close"; }
  // Each discards what is unsaved. The second also closes the window.
  void discard();
  void close();
  // Brings one of the four editors to the front. They count from 1, as their keys do.
  void show(int editor) { chosen_editor_ = editor; }
  int shown() const { return chosen_editor_ != 0 ? chosen_editor_ : shown_editor_; }
  // Stops playback and puts unsaved work in the draft. Call it when no step will follow for a
  // while.
  Status suspend();

 private:
  Result<script::PlainValues> serve(const script::PlainValues& request) override {
    return calls_.call(request);
  }
  Status set_clipboard(std::string_view text) override;
  std::string clipboard() override;
  void flipped(const Picture& picture) override;

  void add_calls();
  cart::Rom edited_rom();
  void show_document();
  script::PlainValues describe_changes();
  script::PlainValues show_step(std::optional<script::PlainValues> place);
  bool follow_file();
  void report(const Document::OutsideChange& change, LostWork lost_work);
  void greet();
  void keep_draft();

  Document document_;
  EditorWindow& window_;
  script::CallTable calls_;
  std::optional<console::Console> console_;
  ArtLayer art_;
  StandInSounds stand_ins_;
  Picture picture_{};
  std::string event_;      // for the program to fetch
  int chosen_editor_ = 0;  // likewise, unless it is 0
  int shown_editor_ = 1;
  int64_t steps_ = 0;
  bool draft_has_failed_ = false;
  bool has_recovered_work_ = document_.unsaved();
};

}  // namespace cantrip::studio
