#include "cart/overlay.h"

#include <algorithm>

#include "base/archive.h"
#include "base/concat.h"
#include "base/text.h"

namespace cantrip::cart {
namespace {

constexpr std::string_view overlay_header_1 = "cantrip overlay 1\n";
constexpr std::string_view overlay_header_2 = "cantrip overlay 2\n";

}  // namespace

Error too_many_stored_carts() {
  return {{}, concat("the limit is ", max_stored_carts, " carts written in one run")};
}

Status copy_into(Rom& rom, int address, std::span<const uint8_t> bytes) {
  if (address < 0 || address + bytes.size() > rom.size()) {
    return Error{{}, "the range is outside the cart's data"};
  }
  std::copy(bytes.begin(), bytes.end(), rom.begin() + address);
  return {};
}

Status Overlay::store(const Rom& original, int address, std::span<const uint8_t> bytes) {
  if (Status status = copy_into(after, address, bytes); !status) return status;
  return copy_into(before, address, std::span(original).subspan(address, bytes.size()));
}

Rom Overlay::applied_to(Rom original) const {
  for (size_t address = 0; address < original.size(); ++address) {
    if (original[address] == before[address]) original[address] = after[address];
  }
  return original;
}

void Overlay::drop_edited_bytes(const Rom& original) {
  for (size_t address = 0; address < original.size(); ++address) {
    const bool is_kept = original[address] == before[address] && after[address] != before[address];
    if (!is_kept) before[address] = after[address] = 0;
  }
}

std::string encode_overlay(const Overlay& overlay) {
  Writer out;
  out(overlay.owner);
  for (size_t start = 0; start < sizeof(Rom); ++start) {
    size_t end = start;
    while (end < sizeof(Rom) && overlay.after[end] != overlay.before[end]) ++end;
    if (end == start) continue;
    out(static_cast<uint16_t>(start), static_cast<uint16_t>(end - start));
    out.put_bytes(&overlay.after[start], end - start);
    out.put_bytes(&overlay.before[start], end - start);
    start = end;
  }
  return concat(overlay_header_2, as_text(out.finish()));
}

std::optional<Overlay> decode_overlay(std::string_view bytes, const Rom& original) {
  const bool is_version_1 = bytes.starts_with(overlay_header_1);
  if (!is_version_1 && !bytes.starts_with(overlay_header_2)) return std::nullopt;
  Reader in(as_bytes(bytes).subspan(overlay_header_2.size()));
  Overlay overlay;
  if (!is_version_1) in(overlay.owner);
  while (!in.at_end()) {
    const auto address = in.read<uint16_t>();
    const auto length = in.read<uint16_t>();
    if (!overlay.store(original, address, in.take(length))) return std::nullopt;
    if (!is_version_1 && !copy_into(overlay.before, address, in.take(length))) return std::nullopt;
  }
  return in.ok() ? std::optional(std::move(overlay)) : std::nullopt;
}

Error unreadable_overlay(const std::string& file, const std::string& cart) {
  return {{file},
          concat("what ", cart,
                 " stored here is damaged, or is from a later release of cantrip; move the file "
                 "away to start afresh")};
}

}  // namespace cantrip::cart
