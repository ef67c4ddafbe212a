#include "session/download/cart_downloader.h"
#include "test_player.h"

namespace cantrip::studio {
namespace {

// Gives each request the same reply, once there is one.
struct TestNetwork final : session::Network {
  struct Pending final : session::Transfer {
    explicit Pending(const TestNetwork& owner) : network(owner) {}
    std::optional<Result<session::HttpReply>> poll(int /*milliseconds*/) override {
      if (!network.reply) return std::nullopt;
      return *network.reply;
    }
    size_t bytes_received() const override { return 0; }

    const TestNetwork& network;
  };

  Result<std::unique_ptr<session::Transfer>> get(const session::HttpRequest& request) override {
    urls.push_back(request.url);
    return std::unique_ptr<session::Transfer>(std::make_unique<Pending>(*this));
  }

  std::optional<session::HttpReply> reply;
  std::vector<std::string> urls;
};

struct Online : TestPlatform {
  Online() {
    platform.network = &network;
    folder.write("data/settings.txt", "download_from = http://127.0.0.1:1\n");
    shell.emplace(platform, desktop, session::RunOptions{.data_dir = folder.path("data")},
                  WindowOptions{});
  }

  void play(std::string_view code) {
    REQUIRE(shell->play_file(folder.write("cart.lua", code)));
    run(30);
  }
  void run(int steps) {
    for (int i = 0; i < steps; ++i) shell->step();
  }
  void tap(std::string_view name) {
    const Trigger key = parse_key(name).value();
    shell->controls().press_key({key});
    run(4);
    shell->controls().release_key(key.code);
    run(30);
  }
  bool shows(std::string_view title) const {
    View view;
    shell->draw(view);
    return view.title == concat(title, " - cantrip");
  }

  const session::HttpReply part{200,
                                "pico-8 cartridge\nversion 43\n__lua__\nprinth(stat(6))\n"
                                "function _draw() end\n"};
  TestNetwork network;
  TestFolder folder{fs};
  TestDesktop desktop;
  std::optional<Shell> shell;
};

TEST_CASE("the default address is the one that other tools use") {
  CHECK(*session::cart_address(parse_settings("", "").settings.download_from, "a_b-1") ==
        "https://www.lexaloffle.com/bbs/get_cart.php?cat=7&lid=a_b-1");
}

TEST_CASE_FIXTURE(Online, "a missing part is downloaded if the user agrees, and the game goes on") {
  std::string after;
  SUBCASE("that has played on") { after = "function _draw() end"; }
  SUBCASE("that has failed") { after = "boom()"; }
  SUBCASE("that has stopped") { after = "stop()"; }
  SUBCASE("that has shut down") { after = "extcmd'shutdown'"; }
  play("printh'once' flip() load('two') load('#Two',nil,'hello') " + after);
  REQUIRE(shows("a part is missing"));
  CHECK(network.urls.empty());
  tap("enter");
  CHECK(shows("downloading"));
  CHECK(network.urls.at(0) == "http://127.0.0.1:1/bbs/get_cart.php?cat=7&lid=two");
  network.reply = part;
  run(30);
  CHECK(shows("cart"));
  CHECK(terminal.output == "once\nhello\n");
  View view;
  shell->draw(view);
  CHECK(view.is_playing);
  CHECK(shell->finish());
}

TEST_CASE_FIXTURE(Online, "the press that led to a missing part is not needed again") {
  network.reply = part;
  play("function _update() if (btnp(4)) load('#two',nil,'hello')\nend");
  SUBCASE("in one step of a frame") { run(1); }
  SUBCASE("in the other") { run(2); }
  tap("z");
  REQUIRE(shows("a part is missing"));
  run(30);
  tap("enter");
  CHECK(terminal.output == "hello\n");
}

TEST_CASE_FIXTURE(Online, "a download that fails can be tried again, or stopped") {
  network.reply = {200, "<html>"};
  play("load('#two') function _draw() end");
  tap("enter");
  CHECK(shows("a part is missing"));
  CHECK(terminal.errors.find("#two: the reply is not a cart") != std::string::npos);
  network.reply.reset();
  tap("enter");
  CHECK(network.urls.size() == 2);
  tap("escape");
  network.reply = part;
  run(30);
  CHECK(shows("cart"));
  CHECK(fs.list(folder.path("data/carts")).empty());
}

TEST_CASE_FIXTURE(Online,
                  "a controller answers, but not with a press that was meant for the game") {
  const auto press = [this] {
    for (const bool down : {true, false}) {
      shell->controls().set_controller_button(0, parse_controller_button("a")->code, down);
      run(2);
    }
  };
  play("load('#two') function _draw() end");
  press();
  CHECK(shows("a part is missing"));
  run(30);
  press();
  CHECK(shows("downloading"));
}

TEST_CASE_FIXTURE(Online, "a cart cannot keep asking, or choose an address") {
  play("n=0 function _update() n+=1 load('#http://127.0.0.1:2/'..n) end");
  for (int i = 0; i < 3; ++i) {
    REQUIRE(shows("a part is missing"));
    tap("enter");
  }
  CHECK(shows("cart"));
  CHECK(network.urls.empty());
}

TEST_CASE_FIXTURE(Online, "a game that finds its part by another name is not stopped") {
  folder.write("local.p8", part.body);
  play("load('#two') load('local',nil,'found')");
  CHECK(shows("cart"));
  CHECK(terminal.output == "found\n");
}

}  // namespace
}  // namespace cantrip::studio
