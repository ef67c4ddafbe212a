#pragma once

#include <string>

#include "base/result.h"
#include "studio/canvas.h"

namespace cantrip::studio {

// What screens may ask of the desktop that the window is on. Text is UTF-8.
class Desktop {
 public:
  virtual ~Desktop() = default;

  // Returns the size of the window in pixels.
  virtual Size size() const = 0;
  // Makes room for the game beside the code, unless the user has chosen the window's size.
  virtual void widen() {}
  virtual bool full_screen() const = 0;
  virtual void set_full_screen(bool on) = 0;
  virtual std::string clipboard() const = 0;
  virtual Status set_clipboard(const std::string& text) = 0;
  // Shows a folder, given by its full path, in the file manager.
  virtual Status show_folder(const std::string& path) = 0;

  // A web page has a code editor, a prompt and a file menu of its own, and shows errors and notices
  // itself. The studio then leaves those out, and asks for one when the user wants it.
  enum class Tool { code, files };
  virtual bool has_own_tools() const { return false; }
  virtual void show_tool(Tool /*tool*/) {}
};

}  // namespace cantrip::studio
