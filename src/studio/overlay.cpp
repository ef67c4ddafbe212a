#include "studio/overlay.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "base/font.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "session/platform/paths.h"
#include "studio/paint.h"

namespace cantrip::studio {
namespace {

using namespace paint;

constexpr int graph_width = 40;
constexpr int graph_height = 12;

char glyph_for(std::string_view character) {
  // These are the letters U+00C0 to U+00FF without their accents.
  constexpr std::string_view plain =
      "aaaaaaaceeeeiiiidnoooooxouuuuypsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
  if (character.size() == 2 && character[0] == '\xc3') return plain[character[1] & 0x3f];
  const std::string glyph = utf8_to_p8scii(to_lower(character));
  if (glyph.size() != 1) return '?';
  return static_cast<uint8_t>(glyph[0]) < first_glyph ? ' ' : glyph[0];
}

// Returns an error's detail without the folder in each path, and without the caret's line, which
// wrapping would misplace.
std::string short_detail(const Error& error) {
  const std::string folder = session::folder_of(error.place.file) + '/';
  std::string detail;
  for (std::string_view rest = error.detail; !rest.empty();) {
    std::string_view line = trim(take_line(rest));
    if (line.starts_with(folder)) line.remove_prefix(folder.size());
    if (!line.starts_with('|')) detail += concat(line, '\n');
  }
  return detail;
}

int height_of(const std::vector<std::string>& lines) {
  return static_cast<int>(lines.size()) * line_height;
}

}  // namespace

std::string displayable(std::string_view utf8) {
  constexpr std::string_view emoji_selector = "\xef\xb8\x8f";
  std::string glyphs;
  while (!utf8.empty()) {
    size_t length = std::max<size_t>(1, utf8_length(utf8));
    if (utf8.substr(length).starts_with(emoji_selector)) length += emoji_selector.size();
    glyphs += glyph_for(utf8.substr(0, length));
    utf8.remove_prefix(length);
  }
  return glyphs;
}

std::vector<std::string> wrap(std::string_view utf8, size_t max_lines, int width) {
  // This many bytes more than fill the screen, even where each glyph takes several.
  constexpr size_t longest_line = 4096;
  std::vector<std::string> lines;
  while (!utf8.empty() && lines.size() < max_lines) {
    const std::string glyphs = displayable(take_line(utf8).substr(0, longest_line));
    for (const std::string& row : rows_of(trim(glyphs), Break::after_words, width)) {
      if (!trim(row).empty() && lines.size() < max_lines) lines.emplace_back(trim(row));
    }
  }
  return lines;
}

std::string short_description(const Error& error) {
  return Error{{session::file_name_of(error.place.file), error.place.line}, error.message}
      .describe();
}

void draw_notice(View& view, std::string_view text) {
  const std::vector<std::string> lines = wrap(text, 8);
  int y = screen_size - height_of(lines) - 1;
  fill_rect(view.picture, {0, y - margin, screen_size, screen_size}, yellow);
  std::erase_if(view.insets, [&](const Inset& inset) { return inset.y + inset.size > y - margin; });
  for (const std::string& line : lines) {
    write(view.picture, line, margin, y, night);
    y += line_height;
  }
}

void draw_badge(Picture& picture, std::string_view text) {
  const std::string glyphs = displayable(text);
  fill_rect(picture, {0, 0, width_of(glyphs) + 2 * margin - 1, line_height + 2 * margin - 1},
            night);
  write(picture, glyphs, margin, margin, white);
}

void draw_error(Picture& picture, const Error& error, std::string_view hint) {
  const std::array<std::pair<std::vector<std::string>, Color>, 3> paragraphs = {{
      {wrap(short_description(error), 7), white},
      {wrap(short_detail(error), 8), grey},
      {wrap(hint, 3), yellow},
  }};
  int y = screen_size;
  for (const auto& [lines, color] : paragraphs) y -= height_of(lines) + margin;
  fill_rect(picture, {0, y - margin - 1, screen_size, 1}, red);
  fill_rect(picture, {0, y - margin, screen_size, screen_size}, night);
  for (const auto& [lines, color] : paragraphs) {
    for (const std::string& line : lines) {
      write(picture, line, margin, y, color);
      y += line_height;
    }
    y += margin;
  }
}

void LoadMeter::add_frame(Fixed cpu_load, Fixed memory_kib) {
  cpu_percents_.push_back(static_cast<int>(int64_t{cpu_load.raw} * 100 / Fixed::one));
  if (cpu_percents_.size() > graph_width) cpu_percents_.pop_front();
  memory_kib_ = memory_kib.to_int();
}

void LoadMeter::draw(Picture& picture) const {
  if (cpu_percents_.empty()) return;
  constexpr int left = screen_size - graph_width - margin;
  constexpr int graph_top = margin + 3 * line_height + 1;
  fill_rect(picture, {left - margin, 0, screen_size, graph_top + graph_height + margin}, black);

  int y = margin;
  const auto row = [&](std::string_view name, const std::string& value) {
    write(picture, name, left, y, grey);
    write(picture, value, left + graph_width + 1 - width_of(value), y, white);
    y += line_height;
  };
  row("cpu", concat(cpu_percents_.back(), '%'));
  row("peak", concat(*std::max_element(cpu_percents_.begin(), cpu_percents_.end()), '%'));
  row("mem", concat(memory_kib_, 'k'));

  fill_rect(picture, {left, graph_top, graph_width, graph_height}, navy);
  int x = left + graph_width - static_cast<int>(cpu_percents_.size());
  for (const int percent : cpu_percents_) {
    const int height = std::clamp(percent * graph_height / 100, 1, graph_height);
    const Color color = percent > 100 ? red : percent > 80 ? orange : green;
    fill_rect(picture, {x++, graph_top + graph_height - height, 1, height}, color);
  }
}

}  // namespace cantrip::studio
