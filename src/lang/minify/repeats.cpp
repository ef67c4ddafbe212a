#include "lang/minify/repeats.h"

#include <algorithm>
#include <array>

namespace cantrip::lang::minifier {
namespace {

constexpr std::array<size_t, 3> run_lengths = {3, 4, 6};
constexpr int hash_bits = 19;
constexpr uint64_t hash_multiplier = 0x9e37'79b9'7f4a'7c15;
constexpr uint32_t open_place = UINT32_MAX;

}  // namespace

RepeatCounter::RepeatCounter(std::vector<uint32_t> symbols)
    : symbols_(std::move(symbols)), counts_(size_t{1} << hash_bits) {
  for (const size_t length : run_lengths) {
    for (size_t start = 0; start + length <= symbols_.size(); ++start) {
      ++counts_[slot(run_at(start, length), 0)];
    }
  }
}

RepeatCounter::Run RepeatCounter::run_at(size_t start, size_t length) const {
  Run run{length, 0};
  for (const uint32_t symbol : std::span(symbols_).subspan(start, length)) {
    run.fixed = (run.fixed + (symbol == open_place ? 0 : symbol)) * hash_multiplier;
    run.factor = (run.factor + (symbol == open_place ? 1 : 0)) * hash_multiplier;
  }
  return run;
}

size_t RepeatCounter::slot(const Run& run, uint32_t symbol) {
  return static_cast<size_t>((run.fixed + run.factor * symbol) >> (64 - hash_bits));
}

void RepeatCounter::take_out(std::span<const size_t> places) {
  const uint32_t old = symbols_[places.front()];
  places_ = places;
  for (const size_t place : places) symbols_[place] = open_place;
  taken_out_.clear();
  for (const size_t length : run_lengths) {
    size_t start = 0;
    for (const size_t place : places) {
      start = std::max(start, place + 1 - std::min(length, place + 1));
      for (; start <= place && start + length <= symbols_.size(); ++start) {
        taken_out_.push_back(run_at(start, length));
        --counts_[slot(taken_out_.back(), old)];
      }
    }
  }
}

int RepeatCounter::count_with(uint32_t symbol) const {
  int count = 0;
  for (const Run& run : taken_out_) count += counts_[slot(run, symbol)] > 0 ? 1 : 0;
  return count;
}

void RepeatCounter::put_back(uint32_t symbol) {
  for (const size_t place : places_) symbols_[place] = symbol;
  for (const Run& run : taken_out_) ++counts_[slot(run, symbol)];
}

}  // namespace cantrip::lang::minifier
