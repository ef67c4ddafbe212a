#include "frontends/libretro/cheats.h"

#include <algorithm>

#include "base/text.h"

namespace cantrip::libretro {

bool Cheats::set(unsigned index, bool enabled, std::string_view code) {
  pokes_.erase(index);
  if (!enabled) return true;
  std::vector<Poke> pokes;
  while (!code.empty()) {
    const std::string_view part = code.substr(0, code.find('+'));
    code.remove_prefix(std::min(code.size(), part.size() + 1));
    const size_t colon = part.find(':');
    if (colon == std::string_view::npos) return false;
    const int64_t address = parse_integer(trim(part.substr(0, colon)), 16).value_or(-1);
    const int64_t value = parse_integer(trim(part.substr(colon + 1)), 16).value_or(-1);
    if (address < 0 || address > UINT16_MAX || value < 0 || value > UINT8_MAX) return false;
    pokes.push_back({static_cast<uint16_t>(address), static_cast<uint8_t>(value)});
  }
  pokes_[index] = std::move(pokes);
  return true;
}

void Cheats::apply(std::span<uint8_t, 0x10000> ram) const {
  for (const auto& cheat : pokes_) {
    for (const Poke& poke : cheat.second) ram[poke.address] = poke.value;
  }
}

}  // namespace cantrip::libretro
