#include "studio/settings/player_settings.h"

#include <algorithm>
#include <map>

#include "base/concat.h"
#include "base/picture.h"
#include "base/text.h"
#include "studio/built_in.h"

namespace cantrip::studio {
namespace {

constexpr int largest_window = 16384;

// Text that is pasted from a web page may have no-break spaces.
std::string plain_text(std::string_view bytes) {
  constexpr std::string_view no_break_space = "\xc2\xa0";
  return replace_all(normalize_text(bytes), no_break_space, " ");
}

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  const bool quoted =
      text.size() >= 2 && text.starts_with('"') && text.find('"', 1) == text.size() - 1;
  return quoted ? text.substr(1, text.size() - 2) : text;
}

// Names may be written as "Full Screen", "full-screen" or "Ctrl + R".
std::string canonical(std::string_view name) {
  std::string result;
  bool gap = false;
  for (const char character : to_lower(trim(name))) {
    if (character == ' ' || character == '\t') {
      gap = true;
      continue;
    }
    if (gap && character != '+' && !result.ends_with('+')) result += '_';
    result += character == '-' ? '_' : character;
    gap = false;
  }
  return result;
}

// A semicolon begins a comment only after a space, so that "z; c" is not silently taken for "z".
std::string_view without_comment(std::string_view line) {
  line = trim(line);
  if (line.starts_with(';')) return {};
  return trim(line.substr(0, std::min({line.find('#'), line.find(" ;"), line.find("\t;")})));
}

// A line of the file is "name = value", "[section]" or nothing, and may end in a comment.
struct Line {
  explicit Line(std::string_view whole) : text(without_comment(whole)) {
    if (const size_t equals = text.find('='); equals != std::string_view::npos) {
      name = trim(text.substr(0, equals));
      value = unquoted(text.substr(equals + 1));
    }
  }

  bool is_heading() const { return text.starts_with('[') && text.ends_with(']'); }

  std::string_view text;
  std::string_view name;
  std::string_view value;
};

Error setting_error(std::string message) { return {.message = std::move(message)}; }

Status read_switch(const Line& line, bool& target) {
  const std::string word = to_lower(line.value);
  const bool on = word == "on" || word == "true" || word == "yes" || word == "1";
  const bool off = word == "off" || word == "false" || word == "no" || word == "0";
  if (!on && !off) {
    return setting_error(concat(line.name, " is on or off, not ", excerpt(line.value)));
  }
  target = on;
  return {};
}

Status read_number(const Line& line, int lowest, int highest, int& target) {
  const std::optional<int64_t> number = parse_integer(line.value);
  if (!number || *number < lowest || *number > highest) {
    return setting_error(concat(line.name, " is a whole number from ", lowest, " to ", highest,
                                ", not ", excerpt(line.value)));
  }
  target = static_cast<int>(*number);
  return {};
}

Status read_percent(Line line, int& target) {
  if (line.value.ends_with('%')) line.value = trim(line.value.substr(0, line.value.size() - 1));
  return read_number(line, 0, 100, target);
}

Status read_size(const Line& line, int least, int most, int& target) {
  if (to_lower(line.value) == "auto") {
    target = 0;
  } else if (!read_number(line, least, most, target)) {
    return setting_error(concat(line.name, " is auto or a whole number from ", least, " to ", most,
                                ", not ", excerpt(line.value)));
  }
  return {};
}

Status read_filter(const Line& line, Filter& target) {
  const auto found = std::find(filter_names.begin(), filter_names.end(), to_lower(line.value));
  if (found == filter_names.end()) {
    return setting_error(concat(line.name, " is sharp, lcd or crt, not ", excerpt(line.value)));
  }
  target = static_cast<Filter>(found - filter_names.begin());
  return {};
}

Status check_version(const Line& line) {
  int version = 0;
  if (Status read = read_number(line, 1, INT32_MAX, version); !read) return read;
  if (version <= settings_version) return {};
  return setting_error(concat(
      "version ", version, " is from a newer cantrip; this one reads version ", settings_version));
}

Status read_setting(const Line& line, PlayerSettings& settings) {
  const std::string name = canonical(line.name);
  if (name == "version") return check_version(line);
  if (name == "volume") return read_percent(line, settings.volume);
  if (name == "mute") return read_switch(line, settings.mute);
  if (name == "full_screen") return read_switch(line, settings.full_screen);
  if (name == "width") return read_size(line, screen_size, largest_window, settings.width);
  if (name == "height") return read_size(line, screen_size, largest_window, settings.height);
  if (name == "text_size") return read_size(line, 1, max_text_size, settings.text_size);
  if (name == "whole_pixels") return read_switch(line, settings.whole_pixels);
  if (name == "filter") return read_filter(line, settings.filter);
  if (name == "fast_forward_speed") {
    return read_number(line, min_fast_forward_speed, max_fast_forward_speed,
                       settings.fast_forward_speed);
  }
  if (name == "vsync") return read_switch(line, settings.vsync);
  if (name == "download_from") {
    settings.download_from = line.value;
    return {};
  }
  if (parse_action(name)) {
    return setting_error(concat(excerpt(line.name), " belongs under [keys] or [controller]"));
  }
  return setting_error(concat("there is no setting called ", excerpt(line.name)));
}

struct Device {
  std::string_view heading;
  std::string_view trigger_noun;
  std::optional<Trigger> (*parse_trigger)(std::string_view name);
  Bindings PlayerSettings::*bindings;
};

constexpr std::array devices = {
    Device{"keys", "key", parse_key, &PlayerSettings::keys},
    Device{"controller", "controller button", parse_controller_button, &PlayerSettings::controller},
};

Status read_binding(const Line& line, const Device& device, PlayerSettings& settings) {
  const std::optional<Action> action = parse_action(canonical(line.name));
  if (!action) {
    return setting_error(concat("there is no action called ", excerpt(line.name)));
  }
  // The value is empty when a line names the key # ; or , by its character, so the message explains
  // those.
  if (line.value.find_first_not_of(", ") == std::string_view::npos) {
    return setting_error(
        concat(excerpt(line.name), " needs a ", device.trigger_noun,
               ", or none; the keys # ; and , are called hash, semicolon and comma"));
  }
  Bindings added;
  for (std::string_view rest = line.value; !rest.empty();) {
    const std::string_view item = unquoted(rest.substr(0, rest.find(',')));
    rest.remove_prefix(std::min(rest.find(','), rest.size() - 1) + 1);
    const std::string name = canonical(item);
    if (name.empty() || name == "none") continue;
    const std::optional<Trigger> trigger = device.parse_trigger(name);
    if (!trigger) {
      return setting_error(concat("there is no ", device.trigger_noun, " called ", excerpt(item)));
    }
    added.push_back({*trigger, *action});
  }
  Bindings& bindings = settings.*device.bindings;
  std::erase_if(bindings, [&](const Binding& binding) { return binding.action == *action; });
  bindings.insert(bindings.end(), added.begin(), added.end());
  return {};
}

class SettingsReader {
 public:
  explicit SettingsReader(PlayerSettings& settings) : settings_(settings) {}

  std::vector<Error> read(const std::string& name, std::string_view bytes) {
    std::vector<Error> mistakes;
    const std::string text = plain_text(bytes);
    for (std::string_view rest = text; !rest.empty();) {
      ++line_number_;
      if (const Status status = read_line(Line(take_line(rest))); !status) {
        mistakes.push_back({{name, line_number_}, status.error().message});
      }
    }
    return mistakes;
  }

 private:
  Status read_line(const Line& line) {
    if (line.text.empty()) return {};
    if (line.is_heading()) return begin_section(line.text);
    if (line.name.empty()) {
      return setting_error(concat("expected 'name = value', not ", excerpt(line.text)));
    }
    if (!section_.empty() && device_ == nullptr) return {};  // its heading has been reported
    Status status = read_once(line);
    // People often add a setting at the end of the file, which is inside a section.
    if (PlayerSettings unused; !status && device_ != nullptr && read_setting(line, unused)) {
      return setting_error(concat(excerpt(line.text), " belongs at the top, above the sections"));
    }
    return status;
  }

  Status read_once(const Line& line) {
    const auto [first, is_new] = seen_.try_emplace(section_ + canonical(line.name), line_number_);
    if (!is_new) {
      return setting_error(concat(excerpt(line.name), " is already set on line ", first->second));
    }
    return device_ != nullptr ? read_binding(line, *device_, settings_)
                              : read_setting(line, settings_);
  }

  Status begin_section(std::string_view heading) {
    const std::string name = canonical(heading.substr(1, heading.size() - 2));
    section_ = concat('[', name, ']');
    device_ = nullptr;
    for (const Device& device : devices) {
      if (device.heading == name) device_ = &device;
    }
    if (device_ != nullptr) return {};
    return setting_error(
        concat("the sections are [keys] and [controller], not ", excerpt(heading)));
  }

  PlayerSettings& settings_;
  int line_number_ = 0;
  std::string section_;
  const Device* device_ = nullptr;
  std::map<std::string, int> seen_;
};

}  // namespace

std::string_view default_settings() { return default_settings_files().files.front().bytes; }

ParsedSettings parse_settings(const std::string& name, std::string_view bytes) {
  ParsedSettings parsed;
  SettingsReader(parsed.settings).read({}, default_settings());
  parsed.mistakes = SettingsReader(parsed.settings).read(name, bytes);
  return parsed;
}

std::string with_setting(std::string_view bytes, std::string_view setting, std::string_view value,
                         std::string_view section) {
  std::string text = plain_text(bytes);
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  bool is_in_section = section.empty();
  size_t end_of_section = is_in_section ? 0 : std::string::npos;
  for (std::string_view rest = text; !rest.empty();) {
    const Line line(take_line(rest));
    if (line.is_heading()) {
      is_in_section = canonical(line.text.substr(1, line.text.size() - 2)) == section;
    }
    if (!is_in_section) continue;
    if (canonical(line.name) == setting) {
      return text.replace(line.value.data() - text.data(), line.value.size(), value);
    }
    if (!line.text.empty()) end_of_section = text.size() - rest.size();
  }
  const std::string added = concat(setting, " = ", value, '\n');
  if (end_of_section == std::string::npos) return concat(text, "\n[", section, "]\n", added);
  return text.insert(end_of_section, added);
}

}  // namespace cantrip::studio
