#include "machine/draw/pixel.h"
#include "machine/text/print.h"

#include <doctest.h>

#include "machine/easel.h"

namespace cantrip::machine {
namespace {

using namespace std::literals;

// In these strings \6 is what carts write as \^, and \1 to \5 are \* \# \- \| and \+.
struct Page : Easel {
  int print(std::string_view text, Point at = {}) { return print_at(*this, text, at.x, at.y, 7); }
  void print_at_cursor(std::string_view text) {
    PrintJob job = PrintJob::begin(ram, std::nullopt);
    REQUIRE(continue_print(*this, job, text).finished);
  }
  Point cursor() const { return {ram[addr::cursor_x], ram[addr::cursor_y]}; }
};

}  // namespace

TEST_CASE_FIXTURE(Page, "plain text, cut by the edge of the screen") {
  CHECK(print("hi", {-1, -1}) == 7);
  CHECK(picture(7, 5) == Rows{".7..7..", "77..7..", ".7..7..", ".7.777.", "......."});
  print("h", {126, 126});
  CHECK(picture(2, 2, {126, 126}) == Rows{"7.", "7."});
}

TEST_CASE_FIXTURE(Page, "the width of text") {
  CHECK(print("hello\nb") == 20);
  CHECK(print("\x80") == 8);
  CHECK(print("\6wab\6-wc") == 20);
  CHECK(print("\1"
              "5a") == 20);
  CHECK(print("a\tb\t") == 32);
  CHECK(print("\6s2a\t") == 8);
  CHECK(print("a\3kb") == 12);
  CHECK(print("ab\b\b\6x9c") == 9);
  CHECK(print("\6j52") == 20);
  CHECK(print("ab", {-100, 0}) == -92);
}

TEST_CASE_FIXTURE(Page, "a line is as high as its tallest glyph") {
  print("\6ta\nb\nc", {5, 0});
  CHECK(cursor() == Point{5, 36});
  print("\6ta\6-ta\nb");
  CHECK(cursor() == Point{0, 18});
}

TEST_CASE_FIXTURE(Page, "what leaves out the final newline") {
  for (const std::string_view text : {"a\0b"sv, "a\6"sv, "a\6.12"sv, "a\ax"sv, "a\6!4300b"sv}) {
    print(text);
    CHECK(cursor().y == 0);
  }
  enable(Feature::no_final_newline);
  print("a");
  CHECK(cursor() == Point{4, 0});
}

TEST_CASE_FIXTURE(Page, "only text at the cursor scrolls") {
  set_screen_pixel(ram, {100, 20});
  print("a\nb", {0, 120});
  CHECK(pixel({100, 20}) == 6);
  ram[addr::cursor_y] = 118;
  print_at_cursor("a");
  CHECK(cursor().y == 118);
  CHECK(pixel({100, 14}) == 6);
}

TEST_CASE_FIXTURE(Page, "wrapping") {
  CHECK(print("\6r2abcde") == 8);
  CHECK(cursor().y == 18);
}

TEST_CASE_FIXTURE(Page, "modes") {
  const std::string dot = "\6x2\6y2\x10";  // a block, cropped to its cell
  SUBCASE("pinball") {
    print("\6p" + dot);
    CHECK(picture(4, 4) == Rows{".7.7", "....", ".7.7", "...."});
  }
  SUBCASE("pinball, on a one-off glyph") {
    print("\6p\6:0303000000000000");
    CHECK(picture(4, 4) == Rows{"7.7.", "....", "7.7.", "...."});
  }
  SUBCASE("a background, with padding") {
    print(
        "\2"
        "3" +
            dot,
        {1, 1});
    CHECK(picture(4, 4) == Rows{"333.", "377.", "377.", "...."});
  }
  SUBCASE("inverted") {
    print("\6i" + dot, {1, 1});
    CHECK(picture(4, 4) == Rows{"777.", "7...", "7...", "...."});
  }
  SUBCASE("an outline") {
    print("\6o15a" + dot, {1, 1});
    CHECK(picture(4, 4) == Rows{".11.", "1771", "1771", ".11."});
  }
  SUBCASE("an outline alone") {
    print("\6o!ff" + dot, {1, 1});
    CHECK(picture(4, 4) == Rows{"7777", "7..7", "7..7", "7777"});
  }
  SUBCASE("underlined") {
    print("\6u" + dot, {1, 1});
    CHECK(picture(4, 4) == Rows{"....", ".77.", ".77.", "777."});
  }
  SUBCASE("a one-off glyph") {
    CHECK(print("\6:0106000000000000") == 8);
    CHECK(picture(4, 2) == Rows{"7...", ".77."});
  }
}

TEST_CASE_FIXTURE(Page, "a custom font, loaded by the string that uses it") {
  ram[addr::font + 8 * 'a'] = 0x07;
  ram[addr::font + 'a' / 2] = 0xf0;  // one narrower, and raised
  CHECK(print("\6@56000006\3\3\2\0\0\1\16aa"sv, {0, 1}) == 4);
  CHECK(picture(5, 2) == Rows{"7777.", "....."});
}

TEST_CASE_FIXTURE(Page, "text waits where it asks to, and takes up where it was") {
  const std::string_view text =
      "a\6"
      "3\6d2bc";
  PrintJob job = PrintJob::begin(ram, Point{});
  std::vector<std::pair<int, int>> stops;
  for (PrintProgress progress; !progress.finished;) {
    progress = continue_print(*this, job, text);
    stops.emplace_back(job.reach.x, progress.frames_to_wait);
  }
  CHECK(stops == decltype(stops){{4, 4}, {8, 2}, {12, 2}, {12, 0}});
}

TEST_CASE_FIXTURE(Page, "a repeated code can wait") {
  const std::string_view text =
      "\1"
      "3\6"
      "2a";
  PrintJob job = PrintJob::begin(ram, Point{});
  std::vector<int> waits;
  for (PrintProgress progress; !progress.finished;) {
    progress = continue_print(*this, job, text);
    waits.push_back(progress.frames_to_wait);
  }
  CHECK(waits == std::vector{2, 2, 2, 0});
  CHECK(job.reach.x == 4);
}

TEST_CASE_FIXTURE(Page, "an outline doubles the cost of a character") {
  const auto cycles = [this](const std::string& text) {
    PrintJob job = PrintJob::begin(ram, Point{});
    return continue_print(*this, job, text).cycles;
  };
  CHECK(cycles("\6o1ffab") - cycles("\6o1ffa") == 2 * (cycles("ab") - cycles("a")));
}

TEST_CASE_FIXTURE(Page, "a job from a version 1 state keeps its pinball and its outline") {
  ram[addr::pen_color] = 9;
  PrintJob job = PrintJob::begin(ram, Point{0, 1});
  job.style = {
      .modes = TextStyle::wide | TextStyle::tall | TextStyle::stripey | TextStyle::outlined,
      .outline_color = 0xff,
      .outline_neighbors = 0x02,
      .width = 2,
      .height = 1};
  job.upgrade_from_version_1(ram);
  continue_print(*this, job, "\x10");
  CHECK(picture(4, 3) == Rows{".9.9", ".9.9", "...."});
}

TEST_CASE_FIXTURE(Page, "a long text is printed in parts") {
  PrintJob job = PrintJob::begin(ram, Point{});
  const PrintProgress progress = continue_print(*this, job, std::string(100000, 'a'));
  CHECK_FALSE(progress.finished);
  CHECK(progress.frames_to_wait == 0);
}

}  // namespace cantrip::machine
