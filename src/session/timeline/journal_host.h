#pragma once

#include <any>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "console/host.h"

namespace cantrip::session {

// Stands between a console and its real host, so that a step can be taken again with the same
// result and no effect. While a step is first played, the host's answers are noted in a journal.
// When it is repeated they are given again from there, and its output and writes go nowhere.
class JournalHost final : public console::Host {
 public:
  // A step that is being noted may have been begun before, and interrupted. It is then repeated as
  // far as it had got. While muted, nothing is noted and nothing has an effect.
  enum class Mode { passing, noting, repeating, muted };

  // `has_memory_carts` says that cstore() goes only to memory.
  JournalHost(console::Host& real, bool has_memory_carts)
      : real_(real), has_memory_carts_(has_memory_carts) {}

  // Sets what happens to the calls of the step at `position`, or of whatever runs between steps.
  void set_mode(Mode mode, int64_t position);
  // Goes back to the first answer of the step at `position`.
  void seek(int64_t position);
  void drop_before(int64_t position);
  // Drops all that comes after this point of the step that is under way.
  void drop_rest();
  // Says that the step which was being noted has ended.
  void end_step() { effects_made_ = 0; }
  // Takes over the journal of another host.
  void take_journal(JournalHost& other) { answers_ = std::move(other.answers_); }
  size_t size() const { return answers_.size(); }

  // A run with other code cannot use the journal, but must find each save as the first run found
  // it.
  void begin_run(bool finds_first_saves);

  void print(std::string_view text) override;
  void warn(std::string_view message) override;
  Result<cart::Cart> find_cart(const std::string& from, const std::string& name) override;
  void loaded(const std::string& name, const Status& status) override;
  Status store_rom(const std::string& from, const std::string& name, int address,
                   std::span<const uint8_t> bytes) override;
  Result<std::vector<std::string>> list(const std::string& from,
                                        const std::string& folder) override;
  std::string current_folder(const std::string& from) override {
    return real_.current_folder(from);
  }
  Result<std::optional<console::SaveData>> read_save(const std::string& id) override;
  Status write_save(const std::string& id, const console::SaveData& data,
                    console::SaveSlots changed) override;
  console::MemorySaves memory_saves() const override { return real_.memory_saves(); }
  void restore_memory_saves(const console::MemorySaves& saves) override {
    real_.restore_memory_saves(saves);
  }
  bool keeps_cartdata_in_memory() const override { return real_.keeps_cartdata_in_memory(); }
  Status write_log(const std::string& name, std::string_view text, bool overwrite) override;
  Status set_clipboard(std::string_view text) override;
  std::string clipboard() override;
  Result<int> read_stream(int channel, std::span<uint8_t> bytes) override;
  Result<int> write_stream(int channel, std::span<const uint8_t> bytes) override;
  bool stream_has_data(int channel) override;
  Status command(const std::string& name, const script::PlainValues& arguments) override;
  void flipped(const Picture& picture) override;
  Status prompt_command(const std::string& name, const std::string& line,
                        cart::Cart& cart) override {
    return mode_ == Mode::muted ? Status{} : real_.prompt_command(name, line, cart);
  }
  console::Date date(bool local) override;
  std::vector<std::string> menu_options() override { return real_.menu_options(); }
  void change_menu_option(int row, int direction) override;

 private:
  struct Answer {
    int64_t position;
    std::any value;
  };
  using Saves = std::map<std::string, std::optional<console::SaveData>>;

  // Returns the next answer of the journal when repeating, and otherwise what `ask()` returns.
  template <typename Ask>
  auto answer(Ask ask) -> decltype(ask());
  bool is_repeating() const { return mode_ == Mode::repeating || mode_ == Mode::muted; }
  // Counts a call that has no answer, and returns whether the real host is to get it.
  bool takes_effect();

  console::Host& real_;
  bool has_memory_carts_;
  Mode mode_ = Mode::passing;
  int64_t position_ = 0;
  std::deque<Answer> answers_;
  size_t next_answer_ = 0;
  int64_t effects_seen_ = 0;  // in the step that is under way
  int64_t effects_made_ = 0;  // by the step that is being noted, at its furthest

  // A cart may ask for these on every frame, so equal answers share one copy.
  std::map<std::string, std::shared_ptr<const cart::Cart>> last_carts_;
  std::shared_ptr<const std::string> last_clipboard_;

  Saves first_saves_;
  Saves saves_to_find_;
};

}  // namespace cantrip::session
