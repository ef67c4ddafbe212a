#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace cantrip {

// Remembers how code was typed where P8SCII cannot tell. A character that P8SCII lacks, such as
// "ü", lies in the code as its UTF-8 bytes, C3 BC, and those are also the codes of two kana. Only
// the file that the code came from says which was meant.
class TypedText {
 public:
  TypedText() = default;
  // `utf8` is the text that utf8_to_p8scii() made the code from.
  explicit TypedText(std::string_view utf8);
  // Adds what is known of another file, such as an included one.
  void merge(const TypedText& other);

  bool has_foreign_characters() const { return !foreign_.empty(); }
  // The length of the character outside P8SCII that `p8scii` starts with, or 0.
  size_t foreign_length(std::string_view p8scii) const;

  // As p8scii_to_utf8(), but the lines of the file come back as they were typed. In other text,
  // such as minified code, the bytes of a foreign character are taken to be that character.
  std::string to_utf8(std::string_view p8scii) const;
  // Puts the foreign characters back into a message that quotes code through p8scii_to_utf8().
  std::string restore(std::string_view message) const;

 private:
  std::string line_to_utf8(std::string_view p8scii) const;

  std::set<std::string, std::less<>> foreign_;
  // Maps each line whose bytes could be read both ways to its text in the file.
  std::map<std::string, std::string, std::less<>> lines_;
};

}  // namespace cantrip
