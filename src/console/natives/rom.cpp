// reload() and cstore().

#include <algorithm>

#include "console/natives/host_calls.h"
#include "console/system.h"

namespace cantrip::natives {
namespace {

// Unverified: both costs are from the PICO-8 wiki.
constexpr int reload_cycles_per_byte = 16;
constexpr int cstore_cycles_per_byte = 128;

// The part of a block that lies in the ROM, and the matching part of RAM.
struct Transfer {
  int rom_address;
  int ram_address;
  int length;
};

Transfer transfer_of(const Call& call, int rom_argument, int ram_argument) {
  const int rom_address = call.integer(rom_argument) & 0xffff;
  const int length = std::min(call.integer(2, addr::rom_end), addr::rom_end - rom_address);
  if (length <= 0) return {};
  return {rom_address, call.integer(ram_argument), length};
}

bool names_a_cart(const Call& call) { return call[3].is_string() && !call[3].text().empty(); }

// The file has been read already, so the bill is capped where it would end the frame in any case.
void spend_work_of_reading(Call& call, const cart::Cart& cart) {
  constexpr size_t most_bytes = 4 << 20;
  constexpr size_t most_files = 1000;
  call.spend_work(work::read_cart_byte,
                  static_cast<int64_t>(std::min(cart.bytes_read, most_bytes)));
  call.spend_work(work::included_file,
                  static_cast<int64_t>(std::min(cart.source.origins.size(), most_files)));
}

Result<cart::Cart> find_named_cart(Call& call) {
  System& system = system_of(call);
  Result<cart::Cart> cart = system.host.find_cart(system.cart.name, name_argument(call, 3));
  call.spend_work(work::cart_file);
  if (cart) {
    spend_work_of_reading(call, *cart);
  } else if (!cart.error().place.file.empty()) {
    // A file has been read and refused, and there is no telling how large it was.
    call.meter.end_frame();
  }
  return cart;
}

}  // namespace

Outcome api_reload(Call& call) {
  System& system = system_of(call);
  const Transfer transfer = transfer_of(call, 1, 0);
  const auto copy_from = [&](const cart::Rom& rom) {
    call.machine.ram.write(transfer.ram_address,
                           std::span(rom).subspan(transfer.rom_address, transfer.length));
    call.charge(int64_t{reload_cycles_per_byte} * transfer.length);
    return call.results(transfer.length);
  };
  if (!names_a_cart(call)) return copy_from(system.working_cart().rom);

  const Result<cart::Cart> other = find_named_cart(call);
  if (other) return copy_from(other->rom);
  system.warn("reload", other.error());
  return call.results(0);
}

Outcome api_cstore(Call& call) {
  System& system = system_of(call);
  const Transfer transfer = transfer_of(call, 0, 1);
  std::vector<uint8_t> bytes(transfer.length);
  call.machine.ram.read(transfer.ram_address, bytes);
  call.charge(int64_t{cstore_cycles_per_byte} * transfer.length);

  const std::string name = names_a_cart(call) ? name_argument(call, 3) : "";
  cart::Cart& caller = name.empty() ? system.working_cart() : system.cart;
  if (name.empty()) {
    call.spend_work(work::cart_file);
    std::copy(bytes.begin(), bytes.end(), caller.rom.begin() + transfer.rom_address);
  } else {
    // The host reads a cart before it stores in it. Reading it here as well is the only way to bill
    // that work.
    static_cast<void>(find_named_cart(call));
  }
  const Status stored = system.host.store_rom(caller.name, name, transfer.rom_address, bytes);
  if (!stored) system.warn("cstore", stored.error());
  return call.results(stored || name.empty() ? transfer.length : 0);
}

}  // namespace cantrip::natives
