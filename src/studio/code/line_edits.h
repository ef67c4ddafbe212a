#pragma once

#include <string_view>

#include "studio/code/text_document.h"

namespace cantrip::studio {

// The edits that know about lines of Lua. Each acts on the selection, and is one step of undo.

// Starts a line, indented as the code suggests. With `adds_end`, the block is closed on the next.
void break_line(TextDocument& text, bool adds_end);
// Moves the cursor's line in or out a level if typing has just made it an `end` or the like, or
// has made it into a longer name again. `typed` has just been put before the cursor.
void realign_line(TextDocument& text, std::string_view typed);
// Indents the selected lines, or types one level of indentation if nothing is selected.
void indent_lines(TextDocument& text);
void unindent_lines(TextDocument& text);
// Comments the lines out, or back in if all of them are comments.
void toggle_comment(TextDocument& text);
void duplicate_lines(TextDocument& text);

}  // namespace cantrip::studio
