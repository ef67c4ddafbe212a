#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

// These functions get code out of a file and put it back. The file may be a cart in any format, or
// plain text. `name` is for messages, and tells the format where the bytes do not.
namespace cantrip::studio {

struct StoredCode {
  std::string text;         // as it was typed, with "\n" line ends
  int first_line = 1;       // in the file, as errors count it
  bool is_listing = false;  // whether the file holds only code, as a .lua does
};

Result<StoredCode> read_code(const std::string& name, std::string_view bytes);
// Returns the file with `text` as its code. In a text file, every line that stays keeps its bytes,
// and new lines get the file's encoding and line ends.
Result<std::string> write_code(const std::string& name, std::string_view bytes,
                               std::string_view text);
// Fails if a line of `code` would be read as the start of a section of a .p8.
Status check_fits_p8(const std::string& name, std::string_view code, int first_line);

}  // namespace cantrip::studio
