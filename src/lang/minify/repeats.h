#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace cantrip::lang::minifier {

// Estimates how well a list of tokens would compress if some were replaced, far more quickly than
// the compressor could. It counts the short runs of tokens that are found more than once.
class RepeatCounter {
 public:
  explicit RepeatCounter(std::vector<uint32_t> symbols);

  // Sets aside the runs that touch these places, which are in rising order and must outlive the
  // call of put_back().
  void take_out(std::span<const size_t> places);
  // Returns how many of those runs would be found elsewhere if the places held this symbol.
  int count_with(uint32_t symbol) const;
  void put_back(uint32_t symbol);

 private:
  // The hash of a run is `fixed + factor * symbol`.
  struct Run {
    uint64_t fixed = 0;
    uint64_t factor = 0;
  };

  Run run_at(size_t start, size_t length) const;
  static size_t slot(const Run& run, uint32_t symbol);

  std::vector<uint32_t> symbols_;
  std::vector<uint32_t> counts_;  // by hash; a collision only makes the estimate worse
  std::span<const size_t> places_;
  std::vector<Run> taken_out_;
};

}  // namespace cantrip::lang::minifier
