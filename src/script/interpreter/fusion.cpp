#include "script/interpreter/fusion.h"

#include <array>

namespace cantrip::script {
namespace {

struct Fusion {
  OpKind first;
  OpKind second;
  OpKind both;
};

#define CANTRIP_FUSION(first, second) \
  Fusion{OpKind::first, OpKind::second, OpKind::first##_then_##second},
constexpr std::array fusions = {CANTRIP_FUSED_OPS(CANTRIP_FUSION)};
#undef CANTRIP_FUSION

constexpr size_t number_of(OpKind kind) { return static_cast<size_t>(kind); }
constexpr size_t plain_kind_count = number_of(fusions.front().both);

// For each kind and the kind that follows it, this has the kind that the first Op gets.
constexpr auto fused_kinds = [] {
  std::array<std::array<OpKind, plain_kind_count>, plain_kind_count> kinds{};
  for (size_t first = 0; first < kinds.size(); ++first) {
    kinds[first].fill(static_cast<OpKind>(first));
  }
  for (const auto [first, second, both] : fusions) {
    kinds[number_of(first)][number_of(second)] = both;
  }
  return kinds;
}();

}  // namespace

void fuse(std::span<Op> code) {
  for (size_t next = 1; next < code.size(); ++next) {
    OpKind& kind = code[next - 1].kind;
    kind = fused_kinds[number_of(kind)][number_of(code[next].kind)];
  }
}

void unfuse(std::span<Op> code) {
  for (Op& op : code) {
    const size_t number = number_of(op.kind);
    if (number >= plain_kind_count) op.kind = fusions[number - plain_kind_count].first;
  }
}

}  // namespace cantrip::script
