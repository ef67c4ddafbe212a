#include "session/timeline/delta.h"

#include <algorithm>
#include <bit>
#include <cstring>

// A delta is a series of edits. Each is a count of new bytes, those bytes, and then the length and
// the place of a run to copy from the base.

namespace cantrip::session {
namespace {

using ByteView = std::span<const uint8_t>;

// A shorter run would cost about as much to name as to spell out.
constexpr size_t shortest_run = 8;

uint64_t word_at(ByteView bytes, size_t offset) {
  uint64_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

size_t shared_length(ByteView a, ByteView b) {
  const size_t limit = std::min(a.size(), b.size());
  size_t length = 0;
  while (length + 8 <= limit && word_at(a, length) == word_at(b, length)) length += 8;
  while (length < limit && a[length] == b[length]) ++length;
  return length;
}

// Guesses where in the base a block of bytes is to be found.
class BlockIndex {
 public:
  static constexpr size_t block_size = 16;

  explicit BlockIndex(ByteView base) : offsets_(std::bit_ceil(base.size() / block_size + 1)) {
    for (size_t offset = 0; offset + block_size <= base.size(); offset += block_size) {
      offsets_[slot(base.subspan(offset))] = static_cast<uint32_t>(offset);
    }
  }

  size_t guess(ByteView block) const { return offsets_[slot(block)]; }

 private:
  size_t slot(ByteView block) const {
    constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    const uint64_t mixed = std::rotl(word_at(block, 0) * golden_ratio, 32) ^ word_at(block, 8);
    return static_cast<size_t>(mixed * golden_ratio >> 40) & (offsets_.size() - 1);
  }

  std::vector<uint32_t> offsets_;
};

void put_number(std::vector<uint8_t>& delta, size_t number) {
  for (; number >= 0x80; number >>= 7) delta.push_back(static_cast<uint8_t>(number | 0x80));
  delta.push_back(static_cast<uint8_t>(number));
}

ByteView take_bytes(ByteView& delta, size_t count) {
  const ByteView bytes = delta.first(count);
  delta = delta.subspan(count);
  return bytes;
}

size_t take_number(ByteView& delta) {
  const uint8_t byte = take_bytes(delta, 1)[0];
  return byte < 0x80 ? byte : (byte & 0x7fU) | take_number(delta) << 7;
}

struct Run {
  size_t offset = 0;  // in the base
  size_t length = 0;
};

void put_edit(std::vector<uint8_t>& delta, ByteView new_bytes, Run run) {
  put_number(delta, new_bytes.size());
  delta.insert(delta.end(), new_bytes.begin(), new_bytes.end());
  put_number(delta, run.length);
  put_number(delta, run.offset);
}

}  // namespace

std::vector<uint8_t> make_delta(ByteView base, ByteView target) {
  const BlockIndex index(base);
  std::vector<uint8_t> delta;
  size_t described = 0;  // bytes of the target
  size_t expected = 0;   // where the base would go on if bytes had only been overwritten
  for (size_t at = 0; at + BlockIndex::block_size <= target.size();) {
    const ByteView rest = target.subspan(at);
    const auto run_from = [&](size_t offset) {
      return Run{offset, shared_length(rest, base.subspan(std::min(offset, base.size())))};
    };
    Run run = run_from(expected + at - described);
    if (run.length < shortest_run) run = run_from(index.guess(rest));
    if (run.length < shortest_run) {
      ++at;
      continue;
    }
    put_edit(delta, target.subspan(described, at - described), run);
    described = at += run.length;
    expected = run.offset + run.length;
  }
  put_edit(delta, target.subspan(described), {});
  delta.shrink_to_fit();
  return delta;
}

std::vector<uint8_t> apply_delta(ByteView base, ByteView delta) {
  std::vector<uint8_t> target;
  target.reserve(base.size());
  const auto append = [&](ByteView bytes) {
    target.insert(target.end(), bytes.begin(), bytes.end());
  };
  while (!delta.empty()) {
    const size_t new_count = take_number(delta);
    append(take_bytes(delta, new_count));
    const size_t length = take_number(delta);
    append(base.subspan(take_number(delta), length));
  }
  return target;
}

}  // namespace cantrip::session
