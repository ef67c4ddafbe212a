#pragma once

#include <functional>
#include <string>
#include <utility>

#include "studio/code/text_keys.h"
#include "studio/widgets.h"

namespace cantrip::studio {

// Something that takes the keys from the code for a while. Esc closes any.
class Dialog {
 public:
  virtual ~Dialog() = default;

  virtual void handle(const Keystroke& stroke) = 0;
  // Draws the dialog, and takes the mouse. One that is a bar removes its strip from `area`.
  virtual void run(Widgets& widgets, Rect& area) = 0;
  // A bar lies beside the code, which can still be clicked. Any other dialog lies over it.
  virtual bool is_bar() const { return false; }

  bool is_closed() const { return is_closed_; }
  void close() { is_closed_ = true; }

 private:
  bool is_closed_ = false;
};

// One line of text in a dialog.
class TextField {
 public:
  // The text starts selected, so that typing replaces it.
  explicit TextField(Desktop& desktop, const std::string& text = {});

  const std::string& text() const { return text_.text(); }
  // Makes Shift with a letter type a capital, where code would get a glyph.
  void type_capitals() { keys_.types_capitals = true; }
  void handle(const Keystroke& stroke);
  // Returns whether the field has been clicked.
  bool run(Widgets& widgets, Rect area, std::string_view label, bool has_focus) const;

 private:
  TextDocument text_;
  TextKeys keys_;
};

// A bar that asks for one line of text.
class QuestionBar final : public Dialog {
 public:
  using Answer = std::function<void(const std::string& text)>;

  QuestionBar(Desktop& desktop, std::string label, const std::string& text, Answer answer)
      : label_(std::move(label)), field_(desktop, text), answer_(std::move(answer)) {}

  void handle(const Keystroke& stroke) override;
  void run(Widgets& widgets, Rect& area) override;
  bool is_bar() const override { return true; }

 private:
  std::string label_;
  TextField field_;
  Answer answer_;
};

}  // namespace cantrip::studio
