#include <algorithm>

#include "base/concat.h"
#include "base/fixed_text.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "console/input/input_script.h"
#include "console/save_file.h"

namespace cantrip::console {
namespace {

constexpr size_t max_changes = 1'000'000;
constexpr size_t max_reported_overlays = 1024;
constexpr int64_t max_frame = 1'000'000'000'000;
constexpr int64_t max_unix_time = 100'000'000'000;

constexpr std::array<std::string_view, 7> button_names = {"left", "right", "up",   "down",
                                                          "o",    "x",     "pause"};
constexpr std::array<std::string_view, 6> button_glyphs = {"⬅", "➡", "⬆", "⬇", "🅾", "❎"};
constexpr std::array<std::string_view, 3> click_names = {"left", "right", "middle"};

std::optional<int> find_name(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<int>(found - names.begin());
}

std::optional<int64_t> parse_within(std::string_view text, int64_t least, int64_t most) {
  const std::optional<int64_t> value = parse_integer(text);
  return value && *value >= least && *value <= most ? value : std::nullopt;
}

// Restores the spaces and hyphens that word processors and spreadsheets replace with look-alikes.
std::string plain_punctuation(std::string line) {
  using Swap = std::pair<std::string_view, std::string_view>;
  if (std::all_of(line.begin(), line.end(), [](uint8_t byte) { return byte < 0x80; })) return line;
  for (const auto& [fancy, plain] : {Swap{"\u00a0", "  "}, Swap{"\u2013", "  -"},
                                     Swap{"\u2014", "  -"}, Swap{"\ufe0f", "   "}}) {
    for (size_t at = 0; (at = line.find(fancy, at)) != std::string::npos;) {
      line.replace(at, fancy.size(), plain);
    }
  }
  return line;
}

// Removes the next word from `line`. A comma parts words too, except inside a point.
std::string_view take_word(std::string_view& line) {
  constexpr std::string_view separators = " \t\r,;+|\"";
  line.remove_prefix(std::min(line.find_first_not_of(separators), line.size()));
  size_t end = line.find_first_of(separators);
  const std::string start = to_lower(line.substr(0, 6));
  if ((start == "mouse:" || start.starts_with("move:")) && end < line.size() && line[end] == ',') {
    end = line.find_first_of(separators, end + 1);
  }
  const std::string_view word = line.substr(0, end);
  line.remove_prefix(word.size());
  return word;
}

bool parse_button(std::string_view name, uint8_t& buttons) {
  std::optional<int> button = find_name(button_names, name);
  if (!button) button = find_name(button_glyphs, name);
  if (button) buttons |= bit(static_cast<Button>(*button));
  return button || name == "-";
}

bool parse_amount(std::string_view text, int& amount) {
  const std::optional<int64_t> value = parse_within(text, INT16_MIN, INT16_MAX);
  amount = static_cast<int>(value.value_or(0));
  return value.has_value();
}

bool parse_point(std::string_view text, int& x, int& y) {
  const size_t comma = text.find(',');
  return comma != std::string_view::npos && parse_amount(text.substr(0, comma), x) &&
         parse_amount(text.substr(comma + 1), y);
}

bool parse_typed(std::string_view escaped, std::string& typed) {
  const std::string text = utf8_to_p8scii(escaped);
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%') {
      typed += text[at];
      continue;
    }
    const std::optional<int64_t> code = parse_integer(text.substr(at + 1, 2), 16);
    if (!code || *code < 0 || at + 2 >= text.size()) return false;
    typed += static_cast<char>(*code);
    at += 2;
  }
  return true;
}

// Reads a scancode, or the name of one of the keys that games mostly use.
std::optional<int64_t> parse_key(std::string_view name) {
  constexpr int key_a = 4;
  constexpr int key_enter = 40;
  constexpr std::array<std::string_view, 5> from_enter = {"enter", "escape", "backspace", "tab",
                                                          "space"};
  if (name.size() == 1 && is_letter(name[0])) return key_a + (name[0] - 'a');
  if (const std::optional<int> index = find_name(from_enter, name)) return key_enter + *index;
  return parse_within(name, 0, 255);
}

bool parse_pin(std::string_view text, Input& input) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) return false;
  const std::optional<int64_t> pin = parse_within(text.substr(0, equals), 0, gpio_pin_count - 1);
  const std::optional<int64_t> value = parse_within(text.substr(equals + 1), 0, UINT8_MAX);
  if (pin && value) input.gpio[static_cast<int>(*pin)] = static_cast<uint8_t>(*value);
  return pin && value;
}

bool parse_word(std::string_view word, Input& input) {
  const size_t colon = word.find(':');
  const std::string kind = to_lower(word.substr(0, colon));
  if (colon == std::string_view::npos) return parse_button(kind, input.buttons[0]);
  const std::string value = to_lower(word.substr(colon + 1));
  if (kind == "type") return parse_typed(word.substr(colon + 1), input.typed);
  if (kind == "mouse") return parse_point(value, input.mouse_x, input.mouse_y);
  if (kind == "move") return parse_point(value, input.mouse_dx, input.mouse_dy);
  if (kind == "wheel") return parse_amount(value, input.wheel);
  if (kind == "gpio") return parse_pin(value, input);
  if (kind == "click") {
    const std::optional<int> button = find_name(click_names, value);
    if (button) input.mouse_buttons |= static_cast<uint8_t>(1 << *button);
    return button.has_value();
  }
  if (kind == "key") {
    const std::optional<int64_t> scancode = parse_key(value);
    if (scancode) input.keys.set(static_cast<size_t>(*scancode));
    return scancode.has_value();
  }
  if (!kind.starts_with('p')) return false;
  const std::optional<int64_t> player = parse_within(kind.substr(1), 0, player_count - 1);
  return player && parse_button(value, input.buttons[static_cast<size_t>(*player)]);
}

// Reads what follows "#! NAME" in a crash report, and returns whether it is well formed.
bool parse_report_line(const std::string& name, std::string_view line, CrashReport& report) {
  std::string first;
  std::string second;
  if (!parse_typed(take_word(line), first) || !parse_typed(take_word(line), second)) return false;
  if (name == "domain") report.domain = first;
  if (name == "crash" || name == "paste") {
    const std::optional<int64_t> frame = parse_within(first, 0, max_frame);
    if (!frame) return false;
    if (name == "crash") report.last_frame = *frame;
    (name == "crash" ? report.cart : report.pastes[*frame]) = second;
  }
  if (name == "cartdata") {
    const std::optional<SaveData> data = decode_save(second);
    if (!data || !is_save_id(first)) return false;
    report.saves.cartdata[first] = *data;
    return report.saves.cartdata.size() <= MemorySaves::max_cartdata;
  }
  if (name == "cstore") {
    std::optional<cart::Overlay> overlay = cart::decode_overlay(second, cart::Rom{});
    if (!overlay) return false;
    report.saves.overlays[first] = std::move(*overlay);
    return report.saves.overlays.size() <= max_reported_overlays;
  }
  return true;
}

// The errors of this function and the next have no place. Their caller adds the line.
Status parse_setting(std::string_view line, int64_t& version, InputScript& script) {
  const std::string name = to_lower(take_word(line));
  if (name == "crash" && version >= 2 && !script.report) script.report.emplace();
  if (script.report && !parse_report_line(name, line, *script.report)) {
    return Error{{}, concat("the crash report's ", name, " line is damaged")};
  }
  const std::string value = to_lower(take_word(line));
  if (name == "version") {
    version = parse_within(value, 1, input_script_version).value_or(0);
    if (version != 0) return {};
    return Error{
        {},
        concat("the script is of version ", excerpt(value),
               ", and this release of cantrip reads up to version ", input_script_version)};
  }
  if (name == "seed") {
    script.seed = parse_number(value);
    if (!script.seed) return Error{{}, concat("the seed ", excerpt(value), " is not a number")};
  }
  if (name == "time") {
    const std::optional<int64_t> time = parse_within(value, 0, max_unix_time);
    const std::optional<int64_t> offset = parse_within(take_word(line), -86400, 86400);
    if (!time || !offset) return Error{{}, "expected seconds since 1970, then seconds east of UTC"};
    script.start = {*time, static_cast<int>(*offset)};
  }
  return {};
}

Status parse_change(std::string_view line, std::vector<InputScript::Change>& changes) {
  std::string_view number = take_word(line);
  if (number.empty()) return {};
  if (number.ends_with(':')) number.remove_suffix(1);
  const std::optional<int64_t> frame = parse_within(number, 0, max_frame);
  if (!frame) return Error{{}, concat("expected a frame number, and found ", excerpt(number))};

  InputScript::Change change{std::max<int64_t>(*frame, 1)};
  if (!changes.empty()) {
    const InputScript::Change& last = changes.back();
    if (change.frame < last.frame) {
      return Error{{},
                   concat("frame ", *frame, " comes after frame ", last.frame,
                          "; the lines must be in order")};
    }
    change.input.mouse_x = last.input.mouse_x;
    change.input.mouse_y = last.input.mouse_y;
    if (change.frame == last.frame) changes.pop_back();
  }
  for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
    if (parse_word(word, change.input)) continue;
    return Error{
        {},
        concat(excerpt(word), " is not a button"),
        Error::Kind::input,
        "  buttons: left right up down o x pause, or - for none; p1:left for player 1\n"
        "  devices: mouse:X,Y click:left key:SCANCODE type:TEXT wheel:N move:X,Y gpio:PIN=N"};
  }
  if (changes.size() == max_changes) {
    return Error{{}, concat("too long: the limit is ", max_changes, " lines of input")};
  }
  changes.push_back(std::move(change));
  return {};
}

std::string escape_typed(std::string_view typed) {
  std::string text;
  for (const char character : typed) {
    text += digit_value(character) >= 0 ? concat(character) : "%" + to_hex(character, 2);
  }
  return text;
}

std::string write_words(const Input& input, const Input& before) {
  std::string words;
  for (int player = 0; player < player_count; ++player) {
    for (size_t button = 0; button < button_names.size(); ++button) {
      if ((input.buttons[player] >> button & 1) == 0) continue;
      words += concat(player == 0 ? " " : concat(" p", player, ":"), button_names[button]);
    }
  }
  if (input.mouse_x != before.mouse_x || input.mouse_y != before.mouse_y) {
    words += concat(" mouse:", input.mouse_x, ",", input.mouse_y);
  }
  for (size_t button = 0; button < click_names.size(); ++button) {
    if ((input.mouse_buttons >> button & 1) != 0) words += concat(" click:", click_names[button]);
  }
  if (input.wheel != 0) words += concat(" wheel:", input.wheel);
  if (input.mouse_dx != 0 || input.mouse_dy != 0) {
    words += concat(" move:", input.mouse_dx, ",", input.mouse_dy);
  }
  for (size_t key = 0; key < input.keys.size(); ++key) {
    if (input.keys[key]) words += concat(" key:", key);
  }
  if (!input.typed.empty()) words += " type:" + escape_typed(input.typed);
  for (const auto& [pin, value] : input.gpio) words += concat(" gpio:", pin, "=", int{value});
  return words.empty() ? " -" : words;
}

std::string write_report(const CrashReport& report) {
  std::string text = concat("#! crash ", report.last_frame, " ", escape_typed(report.cart),
                            "\n#! domain ", escape_typed(report.domain), "\n");
  for (const auto& [id, data] : report.saves.cartdata) {
    text += concat("#! cartdata ", id, " ", replace_all(encode_save(data), "\n", ""), "\n");
  }
  for (const auto& [path, overlay] : report.saves.overlays) {
    text += concat("#! cstore ", escape_typed(path), " ",
                   escape_typed(cart::encode_overlay(overlay)), "\n");
  }
  for (const auto& [frame, pasted] : report.pastes) {
    text += concat("#! paste ", frame, " ", escape_typed(pasted), "\n");
  }
  return text;
}

// A script that release 1.0.0 can play is marked as one of its own.
int version_needed(const InputScript& script) {
  const auto sets_pins = [](const InputScript::Change& change) {
    return !change.input.gpio.empty();
  };
  const bool has_pins = std::any_of(script.changes.begin(), script.changes.end(), sets_pins);
  return script.report || has_pins ? 2 : 1;
}

}  // namespace

Result<InputScript> parse_input_script(const std::string& name, std::string_view bytes) {
  const std::string text = normalize_text(bytes);
  InputScript script;
  int64_t version = 1;
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string line = plain_punctuation(std::string(trim(take_line(rest))));
    const Status status = line.starts_with("#!")
                              ? parse_setting(line.substr(2), version, script)
                              : parse_change(line.substr(0, line.find('#')), script.changes);
    if (status) continue;
    Error error = status.error();
    error.place = {name, number};
    return error;
  }
  return script;
}

std::string write_input_script(const InputScript& script) {
  std::string text = concat("#! version ", version_needed(script), "\n");
  if (script.seed) {
    const uint32_t bits = script.seed->bits();
    text += concat("#! seed 0x", to_hex(bits >> 16, 4), ".", to_hex(bits, 4), "\n");
  }
  if (script.start) {
    text += concat("#! time ", script.start->unix_time, " ", script.start->utc_offset, "\n");
  }
  if (script.report) text += write_report(*script.report);
  text += "# frame, then what is held from that frame on\n";
  Input before;
  for (const InputScript::Change& change : script.changes) {
    text += concat(change.frame, write_words(change.input, before), "\n");
    before = change.input;
  }
  return text;
}

}  // namespace cantrip::console
