#pragma once

#include <doctest.h>

#include <fstream>
#include <sstream>
#include <string>

#include "cart/load.h"

namespace cantrip::testing {

inline std::string bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  REQUIRE_MESSAGE(file.is_open(), path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

inline std::string sample_file(const std::string& name) {
  return bytes_of(CANTRIP_SOURCE_DIR "/tests/samples/" + name);
}

inline cart::Cart sample_cart(const std::string& name) {
  const Result<cart::Cart> cart =
      cart::load_cart(name.substr(name.find('/') + 1), sample_file(name));
  REQUIRE_MESSAGE(cart, cart.error().describe());
  return *cart;
}

}  // namespace cantrip::testing
