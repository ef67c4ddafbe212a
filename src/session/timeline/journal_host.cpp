#include "session/timeline/journal_host.h"

#include <algorithm>
#include <utility>

namespace cantrip::session {

void JournalHost::set_mode(Mode mode, int64_t position) {
  mode_ = mode;
  position_ = position;
}

void JournalHost::seek(int64_t position) {
  const auto is_earlier = [position](const Answer& each) { return each.position < position; };
  next_answer_ =
      std::partition_point(answers_.begin(), answers_.end(), is_earlier) - answers_.begin();
  effects_seen_ = 0;
}

void JournalHost::drop_before(int64_t position) {
  while (!answers_.empty() && answers_.front().position < position) answers_.pop_front();
}

void JournalHost::drop_rest() {
  answers_.resize(next_answer_);
  effects_made_ = effects_seen_;
}

bool JournalHost::takes_effect() {
  if (mode_ == Mode::passing || mode_ == Mode::muted) return mode_ == Mode::passing;
  if (++effects_seen_ <= effects_made_ || mode_ == Mode::repeating) return false;
  effects_made_ = effects_seen_;
  return true;
}

void JournalHost::begin_run(bool finds_first_saves) {
  answers_.clear();
  effects_made_ = 0;
  if (!finds_first_saves) first_saves_.clear();
  saves_to_find_ = first_saves_;
}

// A repeated step asks the same questions in the same order. Should it not, the real host answers,
// unless that would write a file or use up a stream.
template <typename Ask>
auto JournalHost::answer(Ask ask) -> decltype(ask()) {
  using Value = decltype(ask());
  if ((mode_ == Mode::repeating || mode_ == Mode::noting) && next_answer_ < answers_.size()) {
    const Answer& next = answers_[next_answer_];
    const auto* value = std::any_cast<Value>(&next.value);
    if (value != nullptr && next.position == position_) {
      ++next_answer_;
      return *value;
    }
  }
  Value value = ask();
  if (mode_ == Mode::noting) {
    answers_.push_back({position_, value});
    next_answer_ = answers_.size();
  }
  return value;
}

void JournalHost::print(std::string_view text) {
  if (takes_effect()) real_.print(text);
}

void JournalHost::warn(std::string_view message) {
  if (!is_repeating()) real_.warn(message);
}

Result<cart::Cart> JournalHost::find_cart(const std::string& from, const std::string& name) {
  if (mode_ == Mode::passing) return real_.find_cart(from, name);
  const auto found = answer([&]() -> Result<std::shared_ptr<const cart::Cart>> {
    Result<cart::Cart> cart = real_.find_cart(from, name);
    if (!cart) return cart.error();
    std::shared_ptr<const cart::Cart>& last = last_carts_[cart->name];
    if (last == nullptr || last->rom != cart->rom || last->source != cart->source) {
      last = std::make_shared<const cart::Cart>(std::move(*cart));
    }
    return last;
  });
  return found ? Result<cart::Cart>(**found) : found.error();
}

void JournalHost::loaded(const std::string& name, const Status& status) {
  if (takes_effect()) real_.loaded(name, status);
}

// Loading a state takes back the writes that went only to memory, so those are made again.
Status JournalHost::store_rom(const std::string& from, const std::string& name, int address,
                              std::span<const uint8_t> bytes) {
  const auto store = [&] { return real_.store_rom(from, name, address, bytes); };
  return has_memory_carts_ ? store() : answer([&] { return is_repeating() ? Status{} : store(); });
}

Status JournalHost::write_save(const std::string& id, const console::SaveData& data,
                               console::SaveSlots changed) {
  if (is_repeating() && !keeps_cartdata_in_memory()) return {};
  return real_.write_save(id, data, changed);
}

Result<std::vector<std::string>> JournalHost::list(const std::string& from,
                                                   const std::string& folder) {
  return answer([&] { return real_.list(from, folder); });
}

Result<std::optional<console::SaveData>> JournalHost::read_save(const std::string& id) {
  return answer([&]() -> Result<std::optional<console::SaveData>> {
    if (const auto earlier = saves_to_find_.extract(id)) return earlier.mapped();
    Result<std::optional<console::SaveData>> save = real_.read_save(id);
    constexpr size_t most_saves = 1024;
    if (save && first_saves_.size() < most_saves) first_saves_.try_emplace(id, *save);
    return save;
  });
}

Status JournalHost::write_log(const std::string& name, std::string_view text, bool overwrite) {
  return takes_effect() ? real_.write_log(name, text, overwrite) : Status{};
}

Status JournalHost::set_clipboard(std::string_view text) {
  return takes_effect() ? real_.set_clipboard(text) : Status{};
}

std::string JournalHost::clipboard() {
  return *answer([this] {
    std::string text = real_.clipboard();
    if (last_clipboard_ == nullptr || *last_clipboard_ != text) {
      last_clipboard_ = std::make_shared<const std::string>(std::move(text));
    }
    return last_clipboard_;
  });
}

Result<int> JournalHost::read_stream(int channel, std::span<uint8_t> bytes) {
  const auto read = answer([&]() -> Result<std::vector<uint8_t>> {
    if (is_repeating()) return std::vector<uint8_t>();
    const Result<int> count = real_.read_stream(channel, bytes);
    if (!count) return count.error();
    return std::vector(bytes.begin(), bytes.begin() + *count);
  });
  if (!read) return read.error();
  const size_t count = std::min(read->size(), bytes.size());
  std::copy_n(read->begin(), count, bytes.begin());
  return static_cast<int>(count);
}

Result<int> JournalHost::write_stream(int channel, std::span<const uint8_t> bytes) {
  return answer(
      [&] { return is_repeating() ? Result<int>(0) : real_.write_stream(channel, bytes); });
}

bool JournalHost::stream_has_data(int channel) {
  return answer([&] { return real_.stream_has_data(channel); });
}

Status JournalHost::command(const std::string& name, const script::PlainValues& arguments) {
  return takes_effect() ? real_.command(name, arguments) : Status{};
}

void JournalHost::flipped(const Picture& picture) {
  if (takes_effect()) real_.flipped(picture);
}

console::Date JournalHost::date(bool local) {
  return answer([&] { return real_.date(local); });
}

void JournalHost::change_menu_option(int row, int direction) {
  if (takes_effect()) real_.change_menu_option(row, direction);
}

}  // namespace cantrip::session
