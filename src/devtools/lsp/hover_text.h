#pragma once

#include <string>

#include "devtools/language/answers.h"

namespace cantrip::devtools::lsp {

struct HoverStyle {
  bool is_markdown = false;
  // Editors in a terminal cannot show images, so their pictures are made of coloured symbols.
  bool has_images = false;
};

std::string hover_text(const language::Hover& hover, HoverStyle style);

}  // namespace cantrip::devtools::lsp
