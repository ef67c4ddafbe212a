#include "cart/first_cart.h"

#include <doctest.h>

namespace cantrip::cart {
namespace {

// Takes the code of each file, and makes a cart of those that are named as one.
std::string first_of(const std::map<std::string, std::string>& codes) {
  std::map<std::string, std::string> files;
  for (const auto& [path, code] : codes) {
    files[path] = path.ends_with(".p8") ? "pico-8 cartridge\nversion 43\n__lua__\n" + code : code;
  }
  return find_first_cart(files).value_or("(none)");
}

TEST_CASE("a game starts with the cart that no other names") {
  CHECK(first_of({{"a.p8", "x=1"}, {"zone.p8", "load('a')"}}) == "zone.p8");
  CHECK(first_of({{"a.p8", "x=1"}, {"src/zone.p8", "load('../A.p8')"}}) == "src/zone.p8");
  CHECK(first_of({{"a.p8", "x=1"}, {"zone.p8", "#include a.p8"}}) == "zone.p8");
  CHECK(first_of({{"quest1.p8", "load('quest')"}, {"quest.p8", "load('quest'..n)"}}) == "quest.p8");
  CHECK(first_of({{"l1.p8", "x=1"}, {"l2.p8", "x=1"}, {"quest.p8", "load('l'..n)"}}) == "quest.p8");
}

TEST_CASE("carts that name each other start with the title, or with the one that names the most") {
  CHECK(first_of({{"a.p8", "load('title')"}, {"title.p8", "load('a')"}}) == "title.p8");
  CHECK(first_of({{"a.p8", "load('hub')"}, {"b.p8", "load('hub')"}, {"hub.p8", "l={'a','b'}"}}) ==
        "hub.p8");
}

TEST_CASE("data, listings and tests are not the game, and other files are no carts") {
  CHECK(first_of({{"a.p8", ""},
                  {"b.lua", "x=1"},
                  {"c_test.p8", "#include game.p8"},
                  {"game.p8", "x=1"}}) == "game.p8");
  CHECK(first_of({{"b.lua", "x=1"}, {"notes.txt", "x=1"}}) == "b.lua");
  CHECK(first_of({{"notes.txt", "x=1"}, {"cover.png", "no picture"}}) == "(none)");
}

}  // namespace
}  // namespace cantrip::cart
