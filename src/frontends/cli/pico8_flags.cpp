#include "frontends/cli/pico8_flags.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "base/text.h"
#include "cart/cart_file.h"
#include "session/format_text.h"

namespace cantrip::cli {
namespace {

struct Counterpart {
  std::string_view theirs;
  std::string_view ours;
};

// Each of these flags takes one value.
constexpr std::array<Counterpart, 7> counterparts = {{
    {"-p", "--param"},
    {"-home", "--data-dir"},
    {"-root_path", "--root"},
    {"-width", "--width"},
    {"-height", "--height"},
    {"-i", "--serial-in"},
    {"-o", "--serial-out"},
}};

std::string percent_from_volume(const std::string& volume) {
  const std::optional<int64_t> value = parse_integer(volume);
  return value ? concat((std::clamp<int64_t>(*value, 0, 256) * 100 + 128) / 256) : volume;
}

class Translator {
 public:
  Translator(const session::Platform& platform, const Command& run,
             const std::vector<std::string>& words)
      : platform_(platform), run_(run), words_(words) {}

  std::vector<std::string> translate() {
    while (next_ < words_.size()) translate_word(words_[next_++]);
    return std::move(ours_);
  }

 private:
  void translate_word(const std::string& word) {
    const auto counterpart =
        std::find_if(counterparts.begin(), counterparts.end(),
                     [&word](const Counterpart& entry) { return entry.theirs == word; });
    if (counterpart != counterparts.end()) {
      keep_with_value(counterpart->ours);
    } else if (is_our_flag_with_value(word)) {
      keep_with_value(word);
    } else if (word == "-run") {
      return;  // its value is the cart
    } else if (word == "-x") {
      ours_.emplace_back(has_option("--script") ? "--script" : "--headless");
    } else if (word == "-export" && has_option("--export LINE")) {
      keep_with_value("--export");
    } else if (word == "-volume") {
      ours_.insert(ours_.end(), {"--volume", percent_from_volume(take_value())});
    } else if (word == "-windowed") {
      ours_.emplace_back(take_value() == "0" ? "--full-screen" : "--windowed");
    } else if (is_other_flag(word)) {
      if (word == "-export" && next_ < words_.size()) {
        ++next_;  // its value can be named like a cart
      } else {
        take_value();
      }
      platform_.terminal.report(
          session::format_text("cantrip: note: PICO-8's flag {} is ignored", word));
    } else {
      ours_.push_back(word);
    }
  }

  // The value is never translated, whatever it looks like.
  void keep_with_value(std::string_view flag) {
    ours_.emplace_back(flag);
    if (next_ < words_.size()) ours_.push_back(words_[next_++]);
  }

  // Returns whether the command has an option. An exported game lacks some of those of `run`.
  bool has_option(std::string_view usage) const {
    return std::any_of(run_.options.begin(), run_.options.end(),
                       [usage](const Option& option) { return option.usage == usage; });
  }

  bool is_our_flag_with_value(const std::string& word) const {
    return std::any_of(run_.options.begin(), run_.options.end(), [&word](const Option& option) {
      return option.usage.starts_with(word + ' ');
    });
  }

  static bool is_other_flag(const std::string& word) {
    return word.size() > 2 && word[0] == '-' && is_letter(word[1]);
  }

  // Not every flag has a value, so another flag or a cart is never taken for one.
  std::string take_value() {
    if (next_ == words_.size()) return "";
    const std::string& word = words_[next_];
    const bool is_flag = word.starts_with('-') && !parse_integer(word);
    return is_flag || cart::format_from_name(word) ? "" : words_[next_++];
  }

  const session::Platform& platform_;
  const Command& run_;
  const std::vector<std::string>& words_;
  size_t next_ = 0;
  std::vector<std::string> ours_;
};

}  // namespace

std::vector<std::string> translate_pico8_flags(const session::Platform& platform,
                                               const Command& run,
                                               const std::vector<std::string>& words) {
  return Translator(platform, run, words).translate();
}

}  // namespace cantrip::cli
