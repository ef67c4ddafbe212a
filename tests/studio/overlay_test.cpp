#include "studio/overlay.h"

#include <doctest/doctest.h>

#include <algorithm>

namespace cantrip::studio {

TEST_CASE("any name can be shown, and none is taken for a control code") {
  CHECK(displayable("Año\x06Ü ⬅️ 漢\xff") == "ano u \x8b ?\xff");
}

TEST_CASE("a notice of any length leaves most of the picture") {
  View view;
  draw_notice(view, std::string(100'000, 'w') + "\n\n x");
  const auto half = view.picture.begin() + view.picture.size() / 2;
  CHECK(std::count(view.picture.begin(), half, 0) == half - view.picture.begin());
  CHECK(view.picture.back() != 0);
}

}  // namespace cantrip::studio
