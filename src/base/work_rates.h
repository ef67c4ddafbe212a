#pragma once

#include <cstdint>

// Cycles say what an operation costs on PICO-8, and some that are cheap there are slow in fact. So
// a frame has a second budget, of work, which is roughly nanoseconds on a desktop processor. It
// bounds the real time that a step can take, and no published cart comes near it.
//
// This is the whole table of rates. Meter::spend_work() applies them, and the benchmark
// `work_budget` sets each API function's real time beside what it is billed.
namespace cantrip {

struct WorkRate {
  int64_t sixteenths = 0;  // of a nanosecond, for each item
  // Whether the count is the same in every run. If a cache or the layout of the heap can change it,
  // the work must not decide where a frame ends, and counts only towards `work::overdraft`.
  bool is_repeatable = true;
};

namespace work {

// The budget of a frame, whose cycles are forfeit once this much is spent.
inline constexpr int64_t per_frame = 30'000'000;
// Some code cannot be paused. A cart fails if it goes this far over the budget in one frame.
inline constexpr int64_t overdraft = 100'000'000;
// Where one figure has to stand for both budgets, a cycle counts as this much work.
inline constexpr int64_t per_cycle = 100;

constexpr WorkRate nanoseconds(double each) { return {static_cast<int64_t>(each * 16)}; }
constexpr WorkRate unrepeatable(WorkRate rate) { return {rate.sixteenths, false}; }

// The heap. Bytes are virtual ones.
inline constexpr WorkRate allocate_byte = nanoseconds(1.0 / 16);
inline constexpr WorkRate collect_byte = nanoseconds(1.0 / 4);
inline constexpr WorkRate visit_slot = nanoseconds(1);  // of a table or a stack
inline constexpr WorkRate fill_slot = nanoseconds(4);
inline constexpr WorkRate follow_link = unrepeatable(nanoseconds(3));  // between keys that collide
inline constexpr WorkRate compare_key_byte = unrepeatable(nanoseconds(1.0 / 16));
inline constexpr WorkRate pass_colliding_string = unrepeatable(nanoseconds(8));
inline constexpr WorkRate trace_weak_key = unrepeatable(nanoseconds(8));
inline constexpr WorkRate find_top_local = unrepeatable(nanoseconds(16'000));

// Text.
inline constexpr WorkRate compare_byte = nanoseconds(1.0 / 16);
inline constexpr WorkRate scan_byte = nanoseconds(1);
inline constexpr WorkRate parse_digit = nanoseconds(3);
inline constexpr WorkRate convert_byte = nanoseconds(16);  // between P8SCII and UTF-8, or to fields

// Errors.
inline constexpr WorkRate word_error = nanoseconds(2000);
inline constexpr WorkRate search_instruction = nanoseconds(8);  // for the name of a variable

// Drawing. Empty cells of the map cost no cycles.
inline constexpr WorkRate scan_map = nanoseconds(500);

// The host.
inline constexpr WorkRate ask_host = nanoseconds(2000);
inline constexpr WorkRate list_file = nanoseconds(3000);
inline constexpr WorkRate small_file = nanoseconds(100'000);
inline constexpr WorkRate cart_file = nanoseconds(2'000'000);
inline constexpr WorkRate read_cart_byte = nanoseconds(8);
inline constexpr WorkRate included_file = nanoseconds(40'000);

}  // namespace work
}  // namespace cantrip
