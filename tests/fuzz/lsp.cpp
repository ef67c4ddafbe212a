// The target for the language server: its reader of messages, and all that a message can reach.
#include <algorithm>

#include "base/text.h"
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
  }
  void write_error_line(std::string_view /*line*/) override {}

  Choices input;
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

}  // namespace cantrip::fuzz
