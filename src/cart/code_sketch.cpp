#include "cart/code_sketch.h"

#include <algorithm>
#include <bit>

#include "base/ascii.h"

namespace cantrip::cart {
namespace {

// Returns the FNV-1a hash of each run of letters and digits.
std::vector<uint32_t> word_hashes(std::string_view code) {
  std::vector<uint32_t> hashes;
  bool in_word = false;
  for (const char character : code) {
    const bool was_in_word = in_word;
    in_word = is_letter(character) || is_digit(character);
    if (!in_word) continue;
    if (!was_in_word) hashes.push_back(0x811c9dc5);
    hashes.back() = (hashes.back() ^ static_cast<uint8_t>(character)) * 0x01000193;
  }
  return hashes;
}

// Returns the hash of each run of three words, sorted and without repeats.
std::vector<uint32_t> trigram_hashes(std::string_view code) {
  const std::vector<uint32_t> words = word_hashes(code);
  std::vector<uint32_t> hashes;
  for (size_t i = 2; i < words.size(); ++i) {
    hashes.push_back((std::rotl(words[i - 2], 22) ^ std::rotl(words[i - 1], 11) ^ words[i]) *
                     0x9e3779b1);
  }
  std::sort(hashes.begin(), hashes.end());
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  return hashes;
}

}  // namespace

CodeSketch sketch_code(std::string_view code) {
  CodeSketch sketch = trigram_hashes(code);
  sketch.resize(std::min(sketch.size(), full_sketch_size));
  return sketch;
}

int percent_kept(const CodeSketch& sketch, std::string_view code) {
  if (sketch.empty()) return 100;
  const std::vector<uint32_t> hashes = trigram_hashes(code);
  const auto kept = std::count_if(sketch.begin(), sketch.end(), [&](uint32_t hash) {
    return std::binary_search(hashes.begin(), hashes.end(), hash);
  });
  return static_cast<int>(100 * kept / std::ssize(sketch));
}

bool resembles(const CodeSketch& sketch, std::string_view code) {
  return percent_kept(sketch, code) >= 25;
}

}  // namespace cantrip::cart
