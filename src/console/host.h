#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cart/cart.h"
#include "cart/overlay.h"
#include "script/plain_value.h"

namespace cantrip::console {

// The 64 numbers of cartdata(), as they lie in RAM.
using SaveData = std::array<uint8_t, 256>;
// This has a bit for each of the 64 numbers of cartdata().
using SaveSlots = std::bitset<64>;

using CartdataById = std::map<std::string, SaveData>;
using OverlaysByCart = std::map<std::string, cart::Overlay>;  // by Cart::name

// What a cart has saved with cartdata() and cstore() that exists nowhere but in its host's memory.
// A state carries it.
struct MemorySaves {
  static constexpr size_t max_cartdata = 1024;

  CartdataById cartdata;
  OverlaysByCart overlays;

  bool operator==(const MemorySaves&) const = default;
};

struct Date {
  int year = 2000;
  int month = 1;
  int day = 1;
  int hour = 0;
  int minute = 0;
  int second = 0;
};

// All that a console can do to the world. Names come from the cart, so they are untrusted; text is
// UTF-8. The defaults are those of a host that has nothing: each refuses, and the console passes
// the reason to warn().
class Host {
 public:
  virtual ~Host() = default;

  // Takes the text of a printh(), with its newline.
  virtual void print(std::string_view text);
  // Takes a message about a call that could not be carried out. The console sends each message
  // once.
  virtual void warn(std::string_view message);

  // Returns the cart that `from` (a Cart::name) calls `name`, which may lack an extension or be a
  // "#id". Its ROM includes what store_rom() has written.
  virtual Result<cart::Cart> find_cart(const std::string& from, const std::string& name);
  // Tells the host how a load() has turned out, so that it can explain a missing part of a game.
  virtual void loaded(const std::string& name, const Status& status);
  // Carries out cstore(). An empty `name` means the cart `from` itself.
  virtual Status store_rom(const std::string& from, const std::string& name, int address,
                           std::span<const uint8_t> bytes);
  // Carries out ls(). It lists carts, and folders with a slash at the end.
  virtual Result<std::vector<std::string>> list(const std::string& from, const std::string& folder);
  // Answers stat(124): the folder of the cart `from` within all that it may read, such as "/" or
  // "/games/".
  virtual std::string current_folder(const std::string& from);

  // Reads a cart's cartdata. The console has checked `id`. No value means that nothing has been
  // saved yet.
  virtual Result<std::optional<SaveData>> read_save(const std::string& id);
  // Only the `changed` slots may replace those of an existing save. The others may be out of date,
  // as after an old state is loaded or while another copy of the game runs.
  virtual Status write_save(const std::string& id, const SaveData& data, SaveSlots changed);

  virtual MemorySaves memory_saves() const;
  // Replaces the saves that are held in memory, as a state is loaded. A save that the host keeps
  // anywhere else stays, and wins.
  virtual void restore_memory_saves(const MemorySaves& saves);
  // Returns whether write_save() goes only to memory, so that loading a state takes the write back.
  virtual bool keeps_cartdata_in_memory() const;

  // Carries out a printh() to a file.
  virtual Status write_log(const std::string& name, std::string_view text, bool overwrite);

  virtual Status set_clipboard(std::string_view text);
  // Returns what the user last pasted into the cart.
  virtual std::string clipboard();

  // These carry out serial() on a host stream, 0x800-0x807. Each returns how many bytes it moved.
  virtual Result<int> read_stream(int channel, std::span<uint8_t> bytes);
  virtual Result<int> write_stream(int channel, std::span<const uint8_t> bytes);
  virtual bool stream_has_data(int channel);

  // Carries out an extcmd() that concerns the host: captures, the title, the label or the folder.
  virtual Status command(const std::string& name, const script::PlainValues& arguments);
  // Tells the host that the cart or its main loop has shown `picture` with flip().
  virtual void flipped(const Picture& picture);
  // Carries out a build script's export(), import() or save(), with `line` as it would be typed at
  // PICO-8's prompt. They act on `cart`, and import() changes its ROM. "load" says that the script
  // has picked another cart.
  virtual Status prompt_command(const std::string& name, const std::string& line, cart::Cart& cart);

  virtual Date date(bool local);

  // Returns the host's own rows for the pause menu's options, such as "volume 8", in P8SCII.
  virtual std::vector<std::string> menu_options();
  // `direction` is -1 for left, 1 for right and 0 for choosing the row.
  virtual void change_menu_option(int row, int direction);
  static constexpr int library_row = -1;  // see Settings::has_library

  // Answers the global host(...) of a system program; see Settings::system_program.
  virtual Result<script::PlainValues> serve(const script::PlainValues& request);
};

}  // namespace cantrip::console
