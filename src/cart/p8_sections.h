#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace cantrip::cart {

// These are in the order in which PICO-8 writes them.
inline constexpr std::array<std::string_view, 7> standard_sections = {"lua", "gfx", "label", "gff",
                                                                      "map", "sfx", "music"};

// Returns the name in a line such as "__gfx__", if the line is a marker.
std::optional<std::string> marker_name(std::string_view line);

// A stretch of a .p8 file. The first has no marker and no name: it is the header.
struct Section {
  std::string name;
  std::string_view marker;  // the whole line
  std::string_view body;    // whole lines
  int first_line = 1;       // of the body
};

// Walks through a text. The markers and bodies of its sections add up to all of it.
class SectionReader {
 public:
  explicit SectionReader(std::string_view text) : rest_(text) {}
  std::optional<Section> next();

 private:
  std::string_view rest_;
  std::optional<Section> next_ = Section{};
};

}  // namespace cantrip::cart
