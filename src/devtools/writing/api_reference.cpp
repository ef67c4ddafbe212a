#include "devtools/writing/api_reference.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "base/fixed_text.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "lang/lexer.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

struct Subject {
  api::ApiGroup group;
  std::string_view title;
};

constexpr auto subjects = std::to_array<Subject>({
    {api::ApiGroup::drawing, "Drawing"},
    {api::ApiGroup::input, "Input"},
    {api::ApiGroup::sound, "Sound"},
    {api::ApiGroup::maths, "Maths"},
    {api::ApiGroup::table, "Tables"},
    {api::ApiGroup::string, "Strings"},
    {api::ApiGroup::core, "Language"},
    {api::ApiGroup::memory, "Memory"},
    {api::ApiGroup::system, "System"},
    {api::ApiGroup::shell, "Shell commands"},
    {api::ApiGroup::internal, "Internals"},
});

struct Callback {
  std::string_view name;
  std::string_view help;
};

constexpr auto callbacks = std::to_array<Callback>({
    {"_init", "Runs once, after the cart's top level."},
    {"_update", "Runs 30 times a second, to read the buttons and move things."},
    {"_update60", "Takes the place of _update, and makes the cart run at 60 frames a second."},
    {"_draw", "Runs after each update, or after every other one if the cart is short of CPU."},
});

std::vector<api::ApiFunction> functions_of(const Subject& subject) {
  std::vector<api::ApiFunction> functions;
  for (const api::ApiFunction& function : api::api_globals()) {
    if (function.group == subject.group) functions.push_back(function);
  }
  return functions;
}

// Breaks text at spaces into lines of at most `width` bytes, each of which starts with `prefix`.
std::string wrapped(std::string_view text, std::string_view prefix, size_t width) {
  std::string lines;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    const size_t room = width - prefix.size();
    const std::string_view line =
        text.size() <= room ? text : text.substr(0, text.rfind(' ', room));
    lines += concat(prefix, line, '\n');
    text.remove_prefix(line.size());
  }
  return lines;
}

std::string prefixed(std::string_view text, std::string_view prefix) {
  std::string lines;
  while (!text.empty()) lines += concat(prefix, take_line(text), '\n');
  return lines;
}

std::string signatures(const api::ApiFunction& function) {
  std::string lines;
  for (const std::string_view form : function.forms()) {
    lines += concat(function.name, '(', form, ")\n");
  }
  return lines;
}

std::string glyph_name(const api::GlyphConstant& glyph) {
  return p8scii_to_utf8(std::string(1, static_cast<char>(glyph.byte)));
}

std::string markdown_callbacks() {
  std::string text = "| A cart may define | |\n|---|---|\n";
  for (const Callback& callback : callbacks) {
    text += concat("| `", callback.name, "()` | ", callback.help, " |\n");
  }
  return text;
}

std::string markdown_glyphs() {
  std::string text = "| Glyph | Value | Use |\n|---|---|---|\n";
  for (const api::GlyphConstant& glyph : api::glyph_constants) {
    const bool is_button = glyph.value == floor(glyph.value);
    text += is_button ? session::format_text("| {} | {} | `btn` |\n", glyph_name(glyph),
                                             to_string(glyph.value))
                      : session::format_text("| {} | `0x{}.8` | `fillp` |\n", glyph_name(glyph),
                                             to_hex(glyph.value.bits() >> 16, 4));
  }
  return text;
}

// Returns the declaration of one form of a call. The language server shows several of one name as
// overloads.
std::string definition(const api::ApiFunction& function, std::string_view form) {
  const std::vector<std::string> keywords = lang::keywords();
  std::string text =
      concat("---", function.help, "\n---```lua\n", prefixed(function.example, "---"), "---```\n");
  std::string names;
  while (!form.empty()) {
    const std::string_view parameter = form.substr(0, form.find(','));
    form = trim(form.substr(std::min(parameter.size() + 1, form.size())));
    const bool is_optional = parameter.starts_with('[');
    std::string name(is_optional ? parameter.substr(1, parameter.size() - 2) : parameter);
    if (std::binary_search(keywords.begin(), keywords.end(), name)) name += '_';
    text += session::format_text("---@param {}{} any\n", name, is_optional ? "?" : "");
    names += concat(names.empty() ? "" : ", ", name);
  }
  return session::format_text("{}---@return any ...\nfunction {}({}) end\n\n", text, function.name,
                              names);
}

constexpr size_t terminal_width = 79;
constexpr size_t page_width = 100;

}  // namespace

std::string help_entry(const api::ApiFunction& function) {
  return concat(signatures(function), '\n', wrapped(function.help, "  ", terminal_width),
                "\nExample:\n", prefixed(function.example, "  "));
}

std::string callback_entry(std::string_view name) {
  const std::string_view help = callback_help(name);
  if (help.empty()) return {};
  return session::format_text("function {}() ... end\n\n{}", name,
                              wrapped(help, "  ", terminal_width));
}

std::string_view callback_help(std::string_view name) {
  for (const Callback& callback : callbacks) {
    if (callback.name == name) return callback.help;
  }
  return {};
}

std::string help_index() {
  std::string text;
  for (const Subject& subject : subjects) {
    std::string names;
    for (const api::ApiFunction& function : functions_of(subject)) {
      names += concat(function.name, ' ');
    }
    text += concat(subject.title, '\n', wrapped(names, "  ", terminal_width));
  }
  return text;
}

std::string markdown_reference() {
  std::string text =
      "<!-- Made from src/api/functions.def by `cantrip help --markdown > docs/api.md`. -->\n\n"
      "# API reference\n\n"
      "Every function that a cart can call. Parameters in [brackets] are optional. `cantrip help "
      "NAME`\nprints one entry, and [language.md](language.md) describes the language.\n\n"
      "| Subject | Functions |\n|---|---|\n";
  std::string entries;
  for (const Subject& subject : subjects) {
    text += concat("| ", subject.title, " |");
    entries += concat("\n## ", subject.title, '\n');
    for (const api::ApiFunction& function : functions_of(subject)) {
      text += concat(" [`", function.name, "`](#", function.name, ')');
      entries += session::format_text("\n### `{}`\n\n{}\n{}\n```lua\n{}\n```\n", function.name,
                                      prefixed(signatures(function), "    "),
                                      wrapped(function.help, "", page_width), function.example);
    }
    text += " |\n";
  }
  return session::format_text("{}\n## Callbacks\n\n{}{}\n## Glyph constants\n\n{}", text,
                              markdown_callbacks(), entries, markdown_glyphs());
}

std::string language_server_definitions() {
  std::string text = "---@meta\n-- The cart API, as written by `cantrip help --definitions`.\n\n";
  for (const api::ApiFunction& function : api::api_globals()) {
    for (const std::string_view form : function.forms()) text += definition(function, form);
  }
  for (const api::GlyphConstant& glyph : api::glyph_constants) {
    text += concat(glyph_name(glyph), " = ", to_string(glyph.value), '\n');
  }
  return concat(text, api::pause_menu_table_name, " = {}\n");
}

}  // namespace cantrip::devtools
