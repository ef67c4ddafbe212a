#include "base/fixed.h"

#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "base/fixed_math.h"
#include "base/fixed_text.h"

using namespace cantrip;

namespace {

Fixed n(std::string_view numeral) { return parse_number(numeral).value(); }

}  // namespace

TEST_CASE("sums and products wrap, and products round down") {
  CHECK(n("32767") + n("1") == n("-32768"));
  CHECK(-n("-32768") == n("-32768"));
  CHECK(n("1000") * n("1000") == n("16960"));
  CHECK((n("-0.1") * n("0.2")).raw == -1311);
}

TEST_CASE("division rounds toward zero and saturates") {
  CHECK((n("-1") / n("6")).bits() == 0xffffd556);
  CHECK((n("0") / n("0")).bits() == 0x7fffffff);
  CHECK((n("-1") / n("0")).bits() == 0x80000001);
  CHECK((n("20000") / n("0.5")).bits() == 0x7fffffff);
  CHECK((n("-32768") / n("-1")).bits() == 0x7fffffff);
  CHECK(n("-32768") / n("1") == n("-32768"));
  CHECK(floor_divide(n("-5"), n("2")) == n("-3"));
  CHECK(floor_divide(n("-5"), n("0")) == n("-32768"));
  CHECK(floor_divide(Fixed{-1}, n("2")) == n("0"));
}

TEST_CASE("a remainder is never negative") {
  CHECK(n("-3.5") % n("512") == n("508.5"));
  CHECK(n("-13035") % n("-7937") == n("2839"));
  CHECK(n("5") % n("0") == n("0"));
  CHECK(n("-32768") % Fixed{-1} == n("0"));
}

TEST_CASE("rounding and magnitude at the ends of the range") {
  CHECK(floor(n("-0.5")) == n("-1"));
  CHECK(ceil(n("-0.5")) == n("0"));
  CHECK(ceil(n("32767.5")) == n("-32768"));
  CHECK(abs(n("-32768")).bits() == 0x7fffffff);
}

TEST_CASE("shifts take the floor of any count") {
  CHECK(shift_left(n("1"), n("0.5")) == n("1"));
  CHECK(shift_left(n("-1"), n("-0.5")).bits() == 0x7fff8000);
  CHECK(shift_left(n("1"), n("32")) == n("0"));
  CHECK(shift_right(n("-1"), n("40")).raw == -1);
  CHECK(shift_right(n("1"), n("-2")) == n("4"));
  CHECK(shift_right(n("1"), n("-32768")) == n("0"));
  CHECK(shift_right_logical(n("-1"), n("16")).bits() == 0xffff);
  CHECK(rotate_left(n("0x8000"), n("33")).raw == 1);
  CHECK(rotate_right(Fixed{1}, n("1")) == n("0x8000"));
}

TEST_CASE("numerals are truncated, wrapped and then negated") {
  CHECK(n("0.1").bits() == 0x1999);
  CHECK(n("-0.1").bits() == 0xffffe667);
  CHECK(n("0.000023").raw == 1);
  CHECK(n("32767.99999").bits() == 0x7fffffff);
  CHECK(n("0.99999999999999999999").raw == Fixed::one);
  CHECK(n("100000") == Fixed::from_int(-31072));
  CHECK(n("0X1234f.8000f").bits() == 0x234f8000);
  CHECK(n("0b10.01").bits() == 0x24000);
  CHECK(n("-0x9000") == Fixed::from_int(0x7000));
  CHECK(n(" \t+5.\n") == Fixed::from_int(5));
  CHECK(n(".5E3") == Fixed::from_int(500));
  CHECK(n("1e-2").bits() == 0x28f);
  CHECK(n("2e38").raw == -1);
  CHECK(n("1e99999999999999999999").raw == -1);
}

TEST_CASE("anything but one whole numeral is refused") {
  for (const char* text :
       {"", " ", ".", "-", "ff", "--3", "+-3", "- 3", "1a", "1e", "0x", "0b2", "1.2.3", "inf"}) {
    CHECK_MESSAGE(!parse_number(text), text);
  }
}

TEST_CASE("numbers are shown with up to four decimals") {
  CHECK(to_string(n("0")) == "0");
  CHECK(to_string(n("-100.5")) == "-100.5");
  CHECK(to_string(n("0.01")) == "0.01");
  CHECK(to_string(Fixed{0x5555}) == "0.3333");
  CHECK(to_string(Fixed{0xfffe}) == "1");
  CHECK(to_string(Fixed{0x800}) == "0.0313");
  CHECK(to_string(Fixed{6}) == "0");
  CHECK(to_string(Fixed{10}) == "0.0002");
  CHECK(to_string(Fixed{-1}) == "-0");
  CHECK(to_string(Fixed{Fixed::largest}) == "32768");
  CHECK(to_string(n("-32768")) == "-32768");
  CHECK(to_string(n("0x7fff.fffa")) == "32768");
  CHECK(to_string(n("0x7fff.fff9")) == "32767.9999");
  CHECK(to_string(n("0x8000.0006")) == "-32768");
}

TEST_CASE("a square root is rounded down") {
  CHECK(sqrt(n("2")).bits() == 0x16a09);
  CHECK(sqrt(n("-4")) == n("0"));
  int wrong = 0;
  for (int64_t raw = Fixed::largest; raw > 0; raw -= raw / 5000 + 1) {
    const int64_t root = sqrt(Fixed::from_raw(raw)).raw;
    wrong += root * root > raw << 16 || (root + 1) * (root + 1) <= raw << 16;
  }
  CHECK(wrong == 0);
}

TEST_CASE("powers are built from products and roots") {
  CHECK(power(n("0"), n("0")) == n("1"));
  CHECK(power(n("0"), n("-1")).raw == Fixed::largest);
  CHECK(power(n("-2"), n("3")) == n("-8"));
  CHECK(power(n("-2"), n("2.5")) == n("0"));
  CHECK(power(n("2"), n("16")) == n("0"));
  CHECK(power(n("2"), n("-16")).raw == 1);
  CHECK(power(n("10"), n("5")).raw == -2036334592);
  CHECK(power(n("9"), n("0.9")).raw == 473406);
  CHECK(power(n("1.1"), n("7")).raw == 127700);
}

TEST_CASE("the tables agree with the maths library at every entry") {
  int wrong = 0;
  for (int raw = -Fixed::one; raw < Fixed::one; raw += 4) {
    const double radians = raw * std::numbers::pi / 32768;
    wrong += sin(Fixed{raw}).raw != std::lround(-65536 * std::sin(radians));
    wrong += cos(Fixed{raw}).raw != std::lround(65536 * std::cos(radians));
  }
  for (int rise = 0; rise <= 2048; ++rise) {
    const double angle = 32768 * std::atan(rise / 2048.0) / std::numbers::pi;
    wrong += atan2(Fixed{2048}, Fixed{-rise}).raw != std::lround(angle);
  }
  CHECK(wrong == 0);
}

TEST_CASE("angles round to the nearest step and run clockwise on the screen") {
  CHECK(sin(Fixed{1}) == n("0"));
  CHECK(sin(Fixed{2}).raw == -25);
  CHECK(atan2(n("0"), n("0")).raw == 0x4000);
  CHECK(atan2(n("-1"), n("0")).raw == 0x8000);
  CHECK(atan2(n("0"), n("1")).raw == 0xc000);
  CHECK(atan2(n("2"), n("1")).raw == 0xed1c);
  CHECK(atan2(n("1"), n("2")).raw == 0xd2e4);
  CHECK(atan2(n("1"), n("-32768")).raw == 0x4000);
  CHECK(atan2(n("-32768"), n("-32768")).raw == 0x6003);
}
