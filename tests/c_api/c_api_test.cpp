#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "c_api/embedder.h"
#include "support/busy_cart.h"

namespace {

bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST_CASE_FIXTURE(Embedder, "a console with no cart is safe to use") {
  cantrip_restart(console);
  CHECK(cantrip_step(console) == CANTRIP_NO_CART);
  CHECK(cantrip_frame(console) == 0);
  CHECK(output() == std::string(size_t{CANTRIP_WIDTH} * CANTRIP_HEIGHT, '\0'));
  uint8_t byte = 1;
  cantrip_poke(console, 0, &byte, 1);
  cantrip_peek(console, 0, &byte, 1);
  CHECK(byte == 0);
  CHECK(save_state().empty());
  CHECK(!load_state("state"));
  CHECK(contains(error(), "no cart"));
  cantrip_destroy(nullptr);
}

TEST_CASE_FIXTURE(Embedder, "pixels, samples and frames") {
  REQUIRE(load("pal(8, 136, 1) pset(3, 2, 8) print('\\ac', 0, 99) function _update() end"));
  CHECK(step(4) == CANTRIP_RUNNING);
  CHECK(cantrip_frame(console) == 2);
  CHECK(cantrip_frame_rate(console) == 30);
  CHECK(cantrip_palette()[cantrip_pixels(console)[2 * CANTRIP_WIDTH + 3]] == 0xbe1250);

  cantrip_restart(console);
  size_t total = 0;
  bool heard = false;
  for (int i = 0; i < CANTRIP_STEPS_PER_SECOND; ++i) {
    step();
    size_t count = 0;
    const int16_t* samples = cantrip_samples(console, &count);
    total += count;
    heard = heard || *std::max_element(samples, samples + count) > 1000;
  }
  CHECK(total == CANTRIP_SAMPLE_RATE);
  CHECK(heard);
}

TEST_CASE_FIXTURE(Embedder, "how a cart ends") {
  for (const auto& [code, phase] : {std::pair{"x = 1", CANTRIP_FINISHED},
                                    {"stop()", CANTRIP_STOPPED},
                                    {"extcmd('shutdown')", CANTRIP_SHUT_DOWN},
                                    {"while true do end", CANTRIP_RUNNING},
                                    {"\nnothing()", CANTRIP_FAILED}}) {
    REQUIRE(load(code));
    CHECK(step(4) == phase);
    CHECK(error().starts_with("game.lua:2: ") == (phase == CANTRIP_FAILED));
  }
}

TEST_CASE_FIXTURE(Embedder, "a refused cart leaves the old one running") {
  REQUIRE(load("function _update60() printh('old') end"));
  CHECK(!load("if", "broken.lua"));
  CHECK(error().starts_with("broken.lua:1: "));
  CHECK(!load("", "empty.p8.png"));
  CHECK(error().starts_with("empty.p8.png: "));
  step(2);
  CHECK(contains(printed, "old\n"));
}

TEST_CASE_FIXTURE(Embedder, "the seed and the parameter") {
  cantrip_set_seed(console, 7 << 16);
  cantrip_set_parameter(console, "♥ hard");
  REQUIRE(load("first = rnd() srand(7) printh(tostr(first == rnd()) .. #stat(6) .. stat(6))"));
  step();
  CHECK(printed == "true6♥ hard\n");
}

TEST_CASE_FIXTURE(Embedder, "input") {
  REQUIRE(load(R"(poke(0x5f2d, 5)
    function _update60()
      local text = ""
      while (stat(30)) text ..= stat(31)
      printh(btn() .. " " .. stat(32) .. " " .. stat(33) .. " " .. stat(34) .. " " .. stat(36)
             .. " " .. stat(38) .. " " .. tostr(stat(28, 44)) .. " " .. text)
    end)"));
  step(2);
  printed.clear();
  cantrip_set_buttons(console, 0, CANTRIP_RIGHT | CANTRIP_O);
  cantrip_set_buttons(console, 1, CANTRIP_LEFT);
  cantrip_set_mouse(console, 10, 20, CANTRIP_MOUSE_RIGHT);
  cantrip_move_mouse(console, 3, 0, 1);
  cantrip_move_mouse(console, 4, 0, 0);
  cantrip_set_key(console, 44, true);
  cantrip_type(console, "hi");
  for (const int out_of_range : {-1, 256}) {
    cantrip_set_buttons(console, out_of_range, CANTRIP_X);
    cantrip_set_key(console, out_of_range, true);
  }
  step(2);
  CHECK(printed == "274 10 20 2 1 7 true hi\n274 10 20 2 0 0 true \n");
  cantrip_set_buttons(console, 0, CANTRIP_PAUSE);
  CHECK(step(2) == CANTRIP_PAUSED);
}

TEST_CASE_FIXTURE(Embedder, "peek and poke wrap") {
  REQUIRE(load("poke(1, @0xffff + @0)"));
  std::array<uint8_t, 3> bytes = {20, 22, 0};
  cantrip_poke(console, 0xffff, bytes.data(), 2);
  step();
  cantrip_peek(console, 0x1ffff, bytes.data(), 3);
  CHECK(bytes == std::array<uint8_t, 3>{20, 22, 42});
}

TEST_CASE_FIXTURE(Embedder, "a state continues in another console") {
  const Embedder other;
  REQUIRE(load(cantrip::busy_cart));
  REQUIRE(other.load(cantrip::busy_cart));
  step(17);
  const std::string state = save_state();
  CHECK(!other.load_state(state.substr(0, state.size() / 2)));
  CHECK(!other.error().empty());
  REQUIRE(other.load_state(state));
  CHECK(other.error().empty());
  for (int i = 0; i < 20; ++i) {
    step();
    other.step();
    REQUIRE(output() == other.output());
  }
}

struct Files : Embedder {
  std::map<std::string, std::string> files;
  std::vector<std::string> asked;

  Files() {
    cantrip_read_file_fn* const read = [](void* user, const char* path, size_t* size) {
      auto& self = *static_cast<Files*>(user);
      self.asked.emplace_back(path);
      const auto file = self.files.find(path);
      if (file == self.files.end()) return static_cast<const void*>(nullptr);
      *size = file->second.size();
      return static_cast<const void*>(file->second.data());
    };
    cantrip_on_read_file(console, read, this);
  }

  static std::string p8(const std::string& code) {
    return "pico-8 cartridge // http://www.pico-8.com\nversion 42\n__lua__\n" + code + "\n";
  }
};

TEST_CASE_FIXTURE(Files, "other files are found relative to the cart that names them") {
  files = {
      {"lib.lua", "word = 'shared'"},
      {"levels/two.p8", p8("#include ../lib.lua\nprinth(word .. @0) load('../one', nil, 'x')")}};
  REQUIRE(load(p8("if (stat(6) == 'x') printh('back') stop()\n"
                  "poke(0, 9) cstore(0, 0, 1, 'levels/two.p8') load('levels/two')"),
               "games/one.p8"));
  CHECK(step(20) == CANTRIP_STOPPED);
  CHECK(printed == "shared9\nback\n");
}

TEST_CASE_FIXTURE(Files, "paths that leave the cart's folder are not asked for") {
  CHECK(!load(p8("#include ../secret.lua"), "games/one.p8"));
  REQUIRE(load(R"(for name in all{"../a", "b/../../a", "/a", "c:/a", "..\\a", "a\0"} do
                    printh(load(name))
                  end)"));
  CHECK(step(30) == CANTRIP_FINISHED);
  CHECK(!contains(printed, "true"));
  CHECK(asked.empty());
  CHECK(contains(warnings, "folder"));
}

TEST_CASE_FIXTURE(Embedder, "saves") {
  const std::string counter = "cartdata('me_game') dset(0, dget(0) + 1) printh(dget(0))";
  using Saves = std::map<std::string, std::array<uint8_t, CANTRIP_SAVE_SIZE>>;
  Saves saves;
  SUBCASE("last through a restart without callbacks") {
    REQUIRE(load(counter));
    step(2);
    cantrip_restart(console);
    step(2);
    REQUIRE(load(counter));
    step(2);
    CHECK(printed == "1\n2\n1\n");
  }
  SUBCASE("are part of a state while they are in memory") {
    const std::string game =
        "cartdata('a') dset(0, 7) cartdata('b') poke(0, 8) cstore(0, 0, 1, 'slot') "
        "for i = 1, 9 do flip() end cartdata('a') reload(1, 0, 1, 'slot') printh(dget(0) .. @1)";
    REQUIRE(load(game));
    step(6);
    const std::string state = save_state();
    REQUIRE(load(game));
    REQUIRE(load_state(state));
    step(60);
    CHECK(printed == "78\n");
  }
  SUBCASE("go through the callbacks") {
    cantrip_on_saves(
        console,
        [](void* user, const char* id, uint8_t* data) {
          const Saves& all = *static_cast<Saves*>(user);
          if (all.contains(id)) std::copy_n(all.at(id).begin(), CANTRIP_SAVE_SIZE, data);
          return all.contains(id);
        },
        [](void* user, const char* id, const uint8_t* data) {
          std::copy_n(data, CANTRIP_SAVE_SIZE, (*static_cast<Saves*>(user))[id].begin());
          return true;
        },
        &saves);
    for (int run = 0; run < 2; ++run) {
      REQUIRE(load(counter));
      step(2);
    }
    owner.reset();
    CHECK(printed == "1\n2\n");
    CHECK(saves["me_game"][2] == 2);
  }
}

}  // namespace
