#include <algorithm>
#include <fstream>
#include <sstream>

#include "libretro/test_frontend.h"
#include "support/busy_cart.h"

namespace {

using Bytes = std::vector<int>;

TEST_CASE_FIXTURE(TestFrontend, "only libretro's functions are exported") {
  CHECK(CORE(retro_api_version)() == RETRO_API_VERSION);
  CHECK(dlsym(library, "cantrip_create") == nullptr);
  CHECK(dlsym(library, "lua_newstate") == nullptr);
}

TEST_CASE_FIXTURE(TestFrontend, "sixty runs are a second at either frame rate") {
  for (const int rate : {30, 60}) {
    REQUIRE(load(std::string("pset(1, 0, 8) print('\\ac', 0, 99) function _update") +
                 (rate == 60 ? "60" : "") + "() poke(0x8000, @0x8000 + 1) end"));
    retro_system_av_info info{};
    CORE(retro_get_system_av_info)(&info);
    CHECK(info.timing.fps == 60);
    samples.clear();
    run(60);
    CHECK(results(1) == Bytes{rate});
    CHECK(samples.size() == 2 * info.timing.sample_rate);
    CHECK(*std::max_element(samples.begin(), samples.end()) > 1000);
    CHECK(pixels.size() == 128 * 128);
    CHECK((pixels[1] & 0xffffff) == 0xff004d);  // XRGB8888 leaves the top byte undefined
  }
}

TEST_CASE_FIXTURE(TestFrontend, "pads") {
  REQUIRE(load("function _update60() poke(0x8000, btn() & 0xff, btn(5, 7) and 1 or 0) end"));
  inputs[{0, RETRO_DEVICE_JOYPAD, RETRO_DEVICE_ID_JOYPAD_UP}] = 1;
  inputs[{0, RETRO_DEVICE_JOYPAD, RETRO_DEVICE_ID_JOYPAD_B}] = 1;
  inputs[{7, RETRO_DEVICE_JOYPAD, RETRO_DEVICE_ID_JOYPAD_A}] = 1;
  run(3);
  CHECK(results(2) == Bytes{4 + 16, 1});
  CHECK(button_names[RETRO_DEVICE_ID_JOYPAD_B] == "O");

  options["cantrip_swap_buttons"] = "enabled";
  options_changed = true;
  run();
  CHECK(results(2) == Bytes{4 + 32, 0});
  CHECK(button_names[RETRO_DEVICE_ID_JOYPAD_B] == "X");
}

TEST_CASE_FIXTURE(TestFrontend, "the left stick is a pad, and the right one is left alone") {
  REQUIRE(load("function _update60() poke2(0x8000, btn()) end"));
  sticks[{0, RETRO_DEVICE_INDEX_ANALOG_LEFT, RETRO_DEVICE_ID_ANALOG_X}] = -32768;
  sticks[{0, RETRO_DEVICE_INDEX_ANALOG_LEFT, RETRO_DEVICE_ID_ANALOG_Y}] = 5000;
  sticks[{1, RETRO_DEVICE_INDEX_ANALOG_LEFT, RETRO_DEVICE_ID_ANALOG_Y}] = 23000;
  run(3);
  CHECK(results(2) == Bytes{1, 8});
  CHECK(!sticks.contains({0, RETRO_DEVICE_INDEX_ANALOG_RIGHT, RETRO_DEVICE_ID_ANALOG_X}));

  REQUIRE(load("poke(0x5f2d, 1) function _update60() poke(0x8000, stat(32)) end"));
  sticks[{0, RETRO_DEVICE_INDEX_ANALOG_RIGHT, RETRO_DEVICE_ID_ANALOG_X}] = 32767;
  run(10);
  CHECK(results(1)[0] > 70);
}

TEST_CASE_FIXTURE(TestFrontend, "options have help where the front end can show it") {
  CHECK(declared_options["cantrip_state_size"] == "Room for a state, in KiB; 3072|512|1024|8192");
  options_version = 2;
  declared_options.clear();
  CORE(retro_set_environment)([](unsigned ask, void* data) { return current->answer(ask, data); });
  CHECK(declared_options.size() == 4);
  CHECK(declared_options["cantrip_state_size"].starts_with("Most carts fit"));
}

TEST_CASE_FIXTURE(TestFrontend, "reset starts the content, and not the cart that it has loaded") {
  const std::string first =
      "poke(0x8000, @0x8000 + 1, #stat(6), @0) poke(0, 9) cstore(0, 0, 1) load('two', 'back', "
      "'abc')";
  folder.write("game.p8", p8(first));
  folder.write("two.p8", p8("poke(0x8003, @0x8003 + 1) function _draw() end"));
  REQUIRE(load(first));
  run(20);
  CORE(retro_reset)();
  run(20);
  CHECK(results(4) == Bytes{2, 0, 9, 2});
}

TEST_CASE_FIXTURE(TestFrontend, "mouse and touch") {
  REQUIRE(
      load("poke(0x5f2d, 1) function _update60() poke(0x8000, stat(32), stat(33), stat(34)) end"));
  inputs[{0, RETRO_DEVICE_POINTER, RETRO_DEVICE_ID_POINTER_X}] = -0x4000;
  inputs[{0, RETRO_DEVICE_POINTER, RETRO_DEVICE_ID_POINTER_Y}] = 0x7fff;
  inputs[{0, RETRO_DEVICE_POINTER, RETRO_DEVICE_ID_POINTER_PRESSED}] = 1;
  run(3);
  CHECK(results(3) == Bytes{32, 127, 1});

  const std::string state = save_state();
  inputs = {{{0, RETRO_DEVICE_MOUSE, RETRO_DEVICE_ID_MOUSE_X}, 8},
            {{0, RETRO_DEVICE_MOUSE, RETRO_DEVICE_ID_MOUSE_RIGHT}, 1}};
  run(5);
  CHECK(results(3) == Bytes{42, 127, 2});
  REQUIRE(load_state(state));
  run();
  CHECK(results(1) == Bytes{34});
}

TEST_CASE_FIXTURE(TestFrontend, "keyboard") {
  REQUIRE(load(R"(poke(0x5f2d, 1) function _update60()
    poke(0x8000, tonum(stat(28, 29)), tonum(stat(28, 80)), ord(stat(31)), ord(stat(31)))
  end)"));
  run(2);
  inputs[{0, RETRO_DEVICE_KEYBOARD, RETROK_z}] = 1;
  inputs[{0, RETRO_DEVICE_KEYBOARD, RETROK_LEFT}] = 1;
  send_key(true, RETROK_z, 'z', 0);
  send_key(false, RETROK_z, 'z', 0);
  send_key(true, RETROK_BACKSPACE, 0, 0);
  run();
  CHECK(results(4) == Bytes{1, 1, 'z', '\b'});
}

TEST_CASE_FIXTURE(TestFrontend, "a state continues the same from another folder") {
  REQUIRE(load(std::string(cantrip::busy_cart)));
  run(25);
  const std::string state = save_state();
  CHECK((state == save_state('?')));
  const auto play_on = [&] {
    samples.clear();
    run(25);
    return std::tuple(pixels, samples, save_state());
  };
  const auto first = play_on();

  REQUIRE(load(std::string(cantrip::busy_cart), "elsewhere/game.p8"));
  REQUIRE(load_state(state));
  CHECK((play_on() == first));
}

TEST_CASE_FIXTURE(TestFrontend, "a state of 1.0.0 goes on from its fortieth step") {
  REQUIRE(load("n=0 function _update60() n+=1 poke(0x8000,n) end"));
  std::ostringstream state;
  state << std::ifstream(SAMPLE_STATES "/1.0.0/libretro.state", std::ios::binary).rdbuf();
  REQUIRE_MESSAGE(load_state(state.str()), message);
  CHECK(results(1) == Bytes{40});
  run(5);
  CHECK(results(1) == Bytes{45});
}

TEST_CASE_FIXTURE(TestFrontend, "the trailer of the first release is read, and can be left out") {
  REQUIRE(load("poke(0x5f2d, 1) function _update60() poke(0x8000, stat(32), stat(33)) end"));
  run(2);
  const std::string bare = save_state().substr(0, 400000);
  for (const std::string& state : {bare + std::string("ptr1\x28\0\x90\x01\0\0\0\0", 12), bare}) {
    REQUIRE(load_state(state));
    run();
    CHECK(results(2) == Bytes{10, 100});
  }
}

TEST_CASE_FIXTURE(TestFrontend, "a bad state is refused with the reason") {
  REQUIRE(load("function _update60() poke(0x8000, @0x8000 + 1) end"));
  std::string state = save_state();
  run(3);
  CHECK(!load_state(state.substr(0, 100)));
  CHECK(message == "the state is cut off");
  CHECK(!load_state(""));
  CHECK(!CORE(retro_serialize)(state.data(), state.size() - 1));
  CHECK(results(1) == Bytes{3});
}

TEST_CASE_FIXTURE(TestFrontend, "the default room holds the state of the largest cart") {
  // Long strings make the largest states. The cart has as much code as PICO-8 allows, fills 2.5
  // MiB, and then adds all that it can before the next collection would stop it.
  const std::string hoarder = "--" + std::string(65000, '-') + R"(
    hoard, text = {}, "x"
    for i = 1, 14 do text ..= text end
    for i = 1, 157 do hoard[i] = text .. i end
    stat(0)
    for i = 158, 172 do hoard[i] = text .. i end
    function _update60() poke(0x8000, #hoard) poke(0x8001, @0x8001 + 1) end)";
  REQUIRE(load(hoarder));
  const size_t size = CORE(retro_serialize_size)();
  run(40);
  const Bytes at_save = results(2);
  REQUIRE(at_save[0] == 172);
  const std::string state = save_state();
  CHECK(state.size() == size);
  run(5);
  REQUIRE(load_state(state));
  CHECK(results(2) == at_save);

  options["cantrip_state_size"] = "512";
  REQUIRE(load(hoarder));
  CHECK(save_state().size() == 512 * 1024);
  run(40);
  CHECK(save_state().empty());
  CHECK(message.find("Room for a state") != std::string::npos);
}

TEST_CASE_FIXTURE(TestFrontend, "saves last from one run to the next") {
  for (int count = 1; count <= 2; ++count) {
    REQUIRE(load("cartdata('me_game') dset(0, dget(0) + 1) poke(0x8000, dget(0))"));
    run(2);
    CHECK(results(1) == Bytes{count});
  }
}

TEST_CASE_FIXTURE(TestFrontend, "an old state does not write its slots over newer ones") {
  const std::string game = "cartdata('g') dset(0, 1) for i = 1, 9 do flip() end dset(1, 5)";
  REQUIRE(load(game));
  run(4);
  const std::string state = save_state();
  REQUIRE(load("cartdata('g') dset(0, 90)", "best.p8"));
  run(2);
  REQUIRE(load(game));
  REQUIRE(load_state(state));
  run(60);
  REQUIRE(load("cartdata('g') poke(0x8000, dget(0), dget(1))", "show.p8"));
  run(2);
  CHECK(results(2) == Bytes{90, 5});
}

TEST_CASE_FIXTURE(TestFrontend, "a game of several files") {
  folder.write("number.lua", "number = 5");
  folder.write("levels/two.p8", p8("poke(0x8001, @0) load('../game', nil, 'again')"));
  REQUIRE(load(R"(#include number.lua
    if (stat(6) == "again") poke(0x8002, 7) stop()
    poke(0x8000, number) poke(0, 6) cstore(0, 0, 1, "levels/two.p8") load("levels/two"))"));
  run(20);
  CHECK(results(3) == Bytes{5, 6, 7});
  CHECK(memory.ptr == CORE(retro_get_memory_data)(RETRO_MEMORY_SYSTEM_RAM));
  CHECK(memory.len == CORE(retro_get_memory_size)(RETRO_MEMORY_SYSTEM_RAM));
}

TEST_CASE_FIXTURE(TestFrontend, "cheats") {
  REQUIRE(load("function _update60() poke(0x8000, @0x8000 + 1) end"));
  CORE(retro_cheat_set)(3, true, "8000:10 + 8001:FF");
  run(3);
  CHECK(results(2) == Bytes{0x11, 0xff});
  CORE(retro_cheat_reset)();
  for (const char* code : {"8000", "10000:1", "8000:100", "8000:0+x:y"}) {
    message.clear();
    CORE(retro_cheat_set)(0, true, code);
    CHECK_MESSAGE(!message.empty(), code);
  }
  run();
  CHECK(results(1) == Bytes{0x12});
}

TEST_CASE_FIXTURE(TestFrontend, "options that count from a restart") {
  const auto start = [&] {
    REQUIRE(load("poke4(0x8000, rnd(-1)) for i = 1, 1000 do cls() poke2(0x8004, i) end"));
    run();
    return results(6);
  };
  CHECK(start() != start());
  options["cantrip_repeatable"] = "enabled";
  const Bytes normal = start();
  CHECK(start() == normal);
  options["cantrip_cpu_scale"] = "4";
  const Bytes fast = start();
  CHECK((fast[4] + 256 * fast[5]) / (normal[4] + 256.0 * normal[5]) ==
        doctest::Approx(4).epsilon(0.1));
}

TEST_CASE_FIXTURE(TestFrontend, "errors, reset and shutdown reach the front end") {
  CHECK(!CORE(retro_load_game)(nullptr));
  CHECK(!load("if"));
  CHECK(message.starts_with("game.p8:"));
  CHECK(CORE(retro_serialize_size)() == 0);

  REQUIRE(load("if (@0x8000 == 1) extcmd('shutdown')\npoke(0x8000, 1) nothing()"));
  run(2);
  CHECK(message.starts_with("game.p8:5: "));
  CHECK(!shut_down);
  CORE(retro_reset)();
  run(2);
  CHECK(shut_down);
}

}  // namespace
