// The targets for the language server and the debug adapter: their reader of messages, and all that
// a message can reach.
#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "devtools/dap/server.h"
#include "devtools/lsp/transport.h"
#include "session/platform/memory_file_system.h"
#include "targets.h"

namespace cantrip::fuzz {
namespace {

struct EditorPipes final : session::Terminal {
  explicit EditorPipes(std::string_view bytes) : input(bytes) {}

  size_t read_input(std::span<uint8_t> bytes, bool /*wait*/) override {
    const std::string_view taken = input.text(bytes.size());
    std::copy(taken.begin(), taken.end(), bytes.begin());
    return taken.size();
  }
  void write_output(std::string_view bytes) override {
    require(is_utf8(bytes), "a reply is UTF-8");
    output += bytes;
  }
  bool has_input_ended() const override { return input.empty(); }
  void write_error_line(std::string_view /*line*/) override {}

  Choices input;
  std::string output;
};

// Time passes a little at each look, so that a search which waits for the clock comes to an end.
struct TickingClock final : session::WallClock {
  console::Timestamp timestamp() override { return {}; }
  int64_t microseconds() override { return now += 1000; }
  void sleep(int64_t /*milliseconds*/) override {}
  Fixed random_seed() override { return {}; }

  int64_t now = 0;
};

}  // namespace

void lsp_target(std::string_view bytes) {
  const std::map<std::string, std::string> files = {
      {"/game.p8", "pico-8 cartridge\n__lua__\nhero={x=1}\n#include main.lua\n__gfx__\n8c\n"},
      {"/main.lua", "function _draw() spr(0,hero.x) end"},
      {"/game_test.lua", "cart'game.p8' expect(hero.x)"}};
  session::MemoryFileSystem fs(files);
  devtools::lsp::Server server(fs);
  EditorPipes pipes(bytes);
  devtools::lsp::serve(server, pipes);
  // Most mutations would make a header's length wrong, so each line is also taken as a message.
  devtools::lsp::Server unframed(fs);
  while (!bytes.empty()) unframed.handle(take_line(bytes));
  const auto replies = unframed.handle(R"({"id":"last","method":"shutdown"})");
  require(!replies.empty() && replies.front().find("\"last\"") != std::string::npos,
          "the server goes on");
}

void dap_target(std::string_view bytes) {
  std::string stream;
  const auto send = [&stream](std::string_view json) {
    stream += concat("Content-Length: ", json.size(), "\r\n\r\n", json);
  };
  while (!bytes.empty()) send(take_line(bytes));
  send(R"({"seq":1,"type":"request","command":"disconnect"})");
  const std::map<std::string, std::string> files = {{"/game.lua", R"(hero={x=1}
function walk() while true do hero.x+=9000 yield() end end
legs=cocreate(walk)
function _update() coresume(legs) end
function _draw() cls() pset(hero.x,1,7) end)"}};
  session::MemoryFileSystem fs(files);
  EditorPipes pipes(stream);
  TickingClock clock;
  session::Tasks tasks;
  devtools::dap::Server server({fs, pipes, clock, tasks}, {});
  while (server.serve_without_window()) server.end_window({});
  require(pipes.output.find(R"("command":"disconnect")") != std::string::npos,
          "the server goes on");
}

}  // namespace cantrip::fuzz
