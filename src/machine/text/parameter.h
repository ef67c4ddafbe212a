#pragma once

namespace cantrip::machine {

// A control code's parameter is a digit in base 36, but goes on counting after z.
constexpr int parameter_value(int byte) {
  if (byte >= '0' && byte <= '9') return byte - '0';
  return byte >= 'a' ? byte - 'a' + 10 : 0;
}

}  // namespace cantrip::machine
