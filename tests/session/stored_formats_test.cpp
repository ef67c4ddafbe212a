#include <doctest.h>

#include "base/text.h"
#include "cart/overlay.h"
#include "console/save_file.h"
#include "session/platform/terminal.h"

namespace cantrip::session {
namespace {

using namespace std::string_literals;

TEST_CASE("a save has the high digit of each number first") {
  console::SaveData data{};
  data[2] = 1;
  data[252] = 0xab;
  const std::string text = console::encode_save(data);
  CHECK(text.size() == 8 * 65);
  CHECK(text.starts_with("00010000"));
  CHECK(text.ends_with("000000ab\n"));
  CHECK(console::decode_save(text) == data);
  CHECK(console::decode_save("\ufeff" + text.substr(0, text.size() - 3) + "AB \r\n\r\n") == data);
  CHECK(!console::decode_save(text.substr(0, 300)));
  CHECK(!console::decode_save(text + "0"));
  CHECK(!console::decode_save("g" + text.substr(1)));
}

TEST_CASE("an overlay of version 1") {
  const std::string sample = "cantrip overlay 1\n\x01\0\x02\0ab\xff\x42\x01\0c"s;
  cart::Rom changed{0, 'a', 'b'};
  changed.back() = 'c';
  CHECK(cart::decode_overlay(sample, {}).value().applied_to({}) == changed);
  CHECK(cart::decode_overlay(sample, {7, 7}).value().applied_to({7, 7})[0] == 7);
  CHECK(cart::decode_overlay(sample, {7, 7}).value().applied_to({7, 7})[1] == 'a');
  CHECK(!cart::decode_overlay(sample.substr(0, sample.size() - 1), {}));
  CHECK(!cart::decode_overlay("cantrip overlay 1\n\xff\x42\x02\0ab"s, {}));
}

TEST_CASE("an overlay of version 2") {
  cart::Overlay overlay{.owner = {"/a", "/b", {"f"}, {1}}};
  REQUIRE(overlay.store({0, 'x', 'y'}, 1, as_bytes("ab")));
  const std::string sample =
      "cantrip overlay 2\n\2\0\0\0/a\2\0\0\0/b\1\0\0\0\1\0\0\0f\1\0\0\0\1\0\0\0\1\0\2\0abxy"s;
  CHECK(cart::encode_overlay(overlay) == sample);
  CHECK(cart::decode_overlay(sample, {}) == overlay);
  CHECK(overlay.applied_to({0, 'x', 'e'}) == cart::Rom{0, 'a', 'e'});
  CHECK(!cart::decode_overlay(sample.substr(0, sample.size() - 1), {}));
  CHECK(!cart::decode_overlay(replace_all(sample, "overlay 2", "overlay 3"), {}));
}

TEST_CASE("nothing that a terminal would obey is printable") {
  CHECK(printable("a\x1b[2J\r\a\x9b\u009b\x7f\tb♥\n") == "a[2J\tb♥\n");
}

}  // namespace
}  // namespace cantrip::session
