// Code is spelled as literals, copies and raw blocks. Each is an edge between two positions in the
// text, weighted by its bits, and the encoding is the shortest path from start to end.
#include <bit>
#include <climits>
#include <vector>

#include "base/text.h"
#include "cart/compression.h"
#include "cart/move_to_front.h"
#include "cart/rom_layout.h"

namespace cantrip::cart {
namespace {

constexpr int shortest_copy = 3;
constexpr int raw_block_bits = 21;

// These limits set how hard the compressor searches for the shortest encoding.
struct Effort {
  int paths;         // kept at each position
  int sources;       // tried for each copy
  int longest_copy;  // the format has no limit; this one costs a few bits on a longer repeat
};
constexpr Effort rough{1, 64, 65};
constexpr Effort usual{1, 1024, 509};
constexpr Effort thorough{32, 1024, 509};

// A way to write the distance of a copy.
struct Reach {
  int prefix;  // lowest bit first
  int prefix_bits;
  int distance_bits;

  constexpr int farthest() const { return 1 << distance_bits; }
};
constexpr std::array<Reach, 3> reaches = {{{0b110, 3, 5}, {0b010, 3, 10}, {0b00, 2, 15}}};

const Reach& reach_for(int distance) {
  return reaches[(distance > reaches[0].farthest()) + (distance > reaches[1].farthest())];
}

int copy_bits(int distance, int length) {
  const Reach& reach = reach_for(distance);
  return reach.prefix_bits + reach.distance_bits + 3 * ((length - shortest_copy) / 7 + 1);
}

// A literal's index falls in a group of 16, 32, 64 and so on, and the group sets its length in
// bits.
int literal_group(int index) { return static_cast<int>(std::bit_width(index / 16U + 1)) - 1; }
int literal_bits(int index) { return 6 + 2 * literal_group(index); }

struct Item {
  enum class Kind : uint8_t { literal, copy, raw_block };
  Kind kind = Kind::literal;
  int length = 1;
  int distance = 0;
};

class MatchFinder {
 public:
  explicit MatchFinder(std::span<const uint8_t> text) : text_(text), previous_(text.size(), -1) {
    std::vector<int> latest(1 << 16, -1);
    for (size_t at = 0; at + shortest_copy <= text.size(); ++at) {
      const uint32_t start = text[at] | text[at + 1] << 8 | text[at + 2] << 16;
      previous_[at] = std::exchange(latest[start * 0x9e3779b1U >> 16], static_cast<int>(at));
    }
  }

  // Calls visit(distance, length) for each length that can be copied, with its nearest source.
  template <typename Visit>
  void for_each_copy(int at, const Effort& effort, Visit visit) const {
    const int limit = std::min(effort.longest_copy, static_cast<int>(text_.size()) - at);
    const int oldest = std::max(0, at - reaches.back().farthest());
    int best = shortest_copy - 1;
    int tries = effort.sources;
    for (int from = previous_[at]; from >= oldest && best < limit && tries-- > 0;
         from = previous_[from]) {
      if (text_[from + best] != text_[at + best]) continue;
      int length = 0;
      while (length < limit && text_[from + length] == text_[at + length]) ++length;
      while (best < length) visit(at - from, ++best);
    }
  }

 private:
  std::span<const uint8_t> text_;
  std::vector<int> previous_;  // the last position that starts with the same three bytes
};

// The cost of a literal depends on the literals before it, so the cheapest way to a position need
// not be part of the cheapest way to the end. Each position therefore keeps its few cheapest
// paths that leave the characters in different orders.
class PathSearch {
 public:
  PathSearch(std::span<const uint8_t> text, const Effort& effort)
      : text_(text),
        effort_(effort),
        paths_((text.size() + 1) * effort.paths),
        recent_orders_(static_cast<size_t>(effort.longest_copy + 1) * effort.paths) {}

  std::vector<Item> cheapest_items() {
    const MatchFinder matches(text_);
    const int size = static_cast<int>(text_.size());
    paths_[0].bits = 0;
    for (int at = 0; at < size; ++at) {
      offer_raw_block(at);
      offer_literals(at);
      matches.for_each_copy(at, effort_,
                            [&](int distance, int length) { offer_copy(at, distance, length); });
      settle_orders(at + 1);
    }

    std::vector<Item> items;
    for (int at = size, rank = 0; at > 0; at -= items.back().length) {
      items.push_back(path(at, rank).last);
      rank = path(at, rank).parent;
    }
    std::reverse(items.begin(), items.end());
    return items;
  }

 private:
  struct Path {
    int bits = INT_MAX;
    Item last;
    int parent = 0;  // its rank where `last` starts
    uint32_t order_hash = 0;
  };

  // Returns one of the paths that end at a position. Rank 0 is the cheapest.
  Path& path(int at, int rank) { return paths_[at * effort_.paths + rank]; }
  MoveToFront& order(int at, int rank) {
    return recent_orders_[at % (effort_.longest_copy + 1) * effort_.paths + rank];
  }
  bool exists(int at, int rank) { return rank < effort_.paths && path(at, rank).bits != INT_MAX; }

  // Records a path to `end`. Returns false if that position already has enough cheaper ones.
  bool offer(int end, const Path& offered) {
    if (offered.bits > path(end, effort_.paths - 1).bits) return false;
    int rank = 0;
    while (rank < effort_.paths - 1 && exists(end, rank) &&
           path(end, rank).order_hash != offered.order_hash) {
      ++rank;
    }
    if (offered.bits > path(end, rank).bits) return true;
    for (; rank > 0 && offered.bits <= path(end, rank - 1).bits; --rank) {
      path(end, rank) = path(end, rank - 1);
    }
    path(end, rank) = offered;
    return true;
  }

  void offer_literals(int at) {
    for (int rank = 0; exists(at, rank); ++rank) {
      MoveToFront after = order(at, rank);
      const int index = after.index_of(text_[at]);
      after.use(index);
      offer(at + 1, {path(at, rank).bits + literal_bits(index), {}, rank, after.hash()});
    }
  }

  void offer_copy(int at, int distance, int length) {
    const Item copy{Item::Kind::copy, length, distance};
    const int bits = copy_bits(distance, length);
    for (int rank = 0; exists(at, rank); ++rank) {
      const Path& before = path(at, rank);
      if (!offer(at + length, {before.bits + bits, copy, rank, before.order_hash})) break;
    }
  }

  // Of all blocks that end with this character, only the one with the best start is tried.
  void offer_raw_block(int at) {
    const auto bits_until = [this](int end) {
      return path(raw_start_, 0).bits + 8 * (end - raw_start_);
    };
    if (raw_start_ == at || path(at, 0).bits < bits_until(at)) {
      raw_start_ = at;
      raw_order_ = order(at, 0);
    }
    if (text_[at] == 0) {
      raw_start_ = at + 1;
      return;
    }
    const Item block{Item::Kind::raw_block, at + 1 - raw_start_};
    offer(at + 1, {bits_until(at + 1) + raw_block_bits, block, 0, path(raw_start_, 0).order_hash});
  }

  void settle_orders(int at) {
    for (int rank = 0; exists(at, rank); ++rank) {
      const Path& settled = path(at, rank);
      MoveToFront& after = order(at, rank);
      after = settled.last.kind == Item::Kind::raw_block
                  ? raw_order_
                  : order(at - settled.last.length, settled.parent);
      if (settled.last.kind == Item::Kind::literal) after.use(after.index_of(text_[at - 1]));
    }
  }

  std::span<const uint8_t> text_;
  Effort effort_;
  std::vector<Path> paths_;
  std::vector<MoveToFront> recent_orders_;
  int raw_start_ = 0;
  MoveToFront raw_order_;
};

class ItemWriter {
 public:
  void write(const Item& item, std::span<const uint8_t> text) {
    if (item.kind == Item::Kind::literal) write_literal(text[0]);
    if (item.kind == Item::Kind::copy) write_copy(item.distance, item.length);
    if (item.kind == Item::Kind::raw_block) write_raw_block(text);
  }

  const std::vector<uint8_t>& bytes() const { return bytes_; }

 private:
  void write_literal(uint8_t character) {
    const int index = characters_.index_of(character);
    const int group = literal_group(index);
    write_bits((2 << group) - 1, group + 2);
    write_bits(index - 16 * ((1 << group) - 1), 4 + group);
    characters_.use(index);
  }

  void write_copy(int distance, int length) {
    const Reach& reach = reach_for(distance);
    write_bits(reach.prefix, reach.prefix_bits);
    write_bits(distance - 1, reach.distance_bits);
    for (length -= shortest_copy; length >= 0; length -= 7) write_bits(std::min(length, 7), 3);
  }

  // A raw block is marked by a distance of 1 in ten bits, which no copy would use.
  void write_raw_block(std::span<const uint8_t> text) {
    write_bits(reaches[1].prefix, reaches[1].prefix_bits + reaches[1].distance_bits);
    for (const uint8_t character : text) write_bits(character, 8);
    write_bits(0, 8);
  }

  void write_bits(int value, int count) {
    for (int i = 0; i < count; ++i, ++position_) {
      if (position_ % 8 == 0) bytes_.push_back(0);
      bytes_.back() |= static_cast<uint8_t>((value >> i & 1) << position_ % 8);
    }
  }

  MoveToFront characters_;
  std::vector<uint8_t> bytes_;
  size_t position_ = 0;
};

std::string compress(std::string_view code, const Effort& effort) {
  std::span<const uint8_t> text = as_bytes(code);
  ItemWriter writer;
  for (const Item& item : PathSearch(text, effort).cheapest_items()) {
    writer.write(item, text.first(item.length));
    text = text.subspan(item.length);
  }
  std::string region(pxa_magic);
  for (const size_t length : {code.size(), compression_header_size + writer.bytes().size()}) {
    region += {static_cast<char>(length >> 8), static_cast<char>(length)};
  }
  return region.append(as_text(writer.bytes()));
}

}  // namespace

std::string compress_code(std::string_view code) {
  if (code.size() > max_compressed_characters) return compress(code, rough);
  std::string region = compress(code, usual);
  // A thorough search takes ten times as long to save some 50 bytes, so it is kept for near misses.
  constexpr size_t limit = rom_layout::code.size;
  const bool near_miss = region.size() > limit && region.size() < limit + 400;
  return near_miss ? compress(code, thorough) : region;
}

size_t estimate_compressed_size(std::string_view code) { return compress(code, rough).size(); }

}  // namespace cantrip::cart
