#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/fixed.h"

// The globals that exist before a cart runs. functions.def is the list of the functions.
namespace cantrip::api {

// Each function's permanent number.
enum class Api : uint8_t {
#define CANTRIP_API(number, name, ...) fn_##name = (number),
#include "api/functions.def"
#undef CANTRIP_API
};

inline constexpr size_t api_function_count = std::size({
#define CANTRIP_API(number, ...) number,
#include "api/functions.def"
#undef CANTRIP_API
});

enum class ApiGroup : uint8_t {
  core,
  table,
  string,
  maths,
  drawing,
  memory,
  input,
  sound,
  system,
  shell,
  internal,
};

// A cart is compiled as if it began with `local f = f` for each function that is `local`.
// One that is `withdrawn` has no name in a cart, and keeps its number for old states.
enum class ApiScope : uint8_t { global, local, withdrawn };

struct ApiFunction {
  Api id;
  std::string_view name;
  ApiGroup group;
  ApiScope scope;
  std::string_view parameters;  // Such as "x1, y1, [col] | [col]".
  std::string_view help;
  std::string_view example;

  // Returns the parameters of each form of the call.
  std::vector<std::string_view> forms() const;
  // Returns how many arguments the longest form takes, or nothing if there is no limit.
  std::optional<int> most_arguments() const;
};

// Returns every API function, in order of number.
std::span<const ApiFunction> api_functions();
// Returns the functions that a cart can name. Withdrawn ones are left out, here and by find_api().
std::span<const ApiFunction> api_globals();
const ApiFunction* find_api(std::string_view name);

// A global whose name is one glyph: a button's number or a fill pattern.
struct GlyphConstant {
  uint8_t byte;
  Fixed value;
};

// The fraction of a pattern is fillp's flag for transparency.
inline constexpr auto glyph_constants = std::to_array<GlyphConstant>({
    {128, Fixed::from_raw(0x0000'8000)},  // █
    {129, Fixed::from_raw(0x5a5a'8000)},  // ▒
    {130, Fixed::from_raw(0x511f'8000)},  // 🐱
    {131, Fixed::from_int(3)},            // ⬇️
    {132, Fixed::from_raw(0x7d7d'8000)},  // ░
    {133, Fixed::from_raw(0xb81d'8000)},  // ✽
    {134, Fixed::from_raw(0xf99f'8000)},  // ●
    {135, Fixed::from_raw(0x51bf'8000)},  // ♥
    {136, Fixed::from_raw(0xb5bf'8000)},  // ☉
    {137, Fixed::from_raw(0x999f'8000)},  // 웃
    {138, Fixed::from_raw(0xb11f'8000)},  // ⌂
    {139, Fixed::from_int(0)},            // ⬅️
    {140, Fixed::from_raw(0xa0e0'8000)},  // 😐
    {141, Fixed::from_raw(0x9b3f'8000)},  // ♪
    {142, Fixed::from_int(4)},            // 🅾️
    {143, Fixed::from_raw(0xb1bf'8000)},  // ◆
    {144, Fixed::from_raw(0xf5ff'8000)},  // …
    {145, Fixed::from_int(1)},            // ➡️
    {146, Fixed::from_raw(0xb15f'8000)},  // ★
    {147, Fixed::from_raw(0x1b1f'8000)},  // ⧗
    {148, Fixed::from_int(2)},            // ⬆️
    {149, Fixed::from_raw(0xf5bf'8000)},  // ˇ
    {150, Fixed::from_raw(0x7adf'8000)},  // ∧
    {151, Fixed::from_int(5)},            // ❎
    {152, Fixed::from_raw(0x0f0f'8000)},  // ▤
    {153, Fixed::from_raw(0x5555'8000)},  // ▥
});

// PICO-8 defines a global table of this name, which starts empty.
inline constexpr std::string_view pause_menu_table_name = "_pausemenu";

// The functions that a cart may define for the console to call.
inline constexpr auto callback_names =
    std::to_array<std::string_view>({"_init", "_update", "_update60", "_draw", "_mainloop"});

}  // namespace cantrip::api
