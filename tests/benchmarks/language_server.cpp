// The time from an edit to an answer, with the diagnostics that the edit causes and all the JSON.

#include <benchmark/benchmark.h>

#include "base/concat.h"
#include "base/text.h"
#include "devtools/lsp/server.h"
#include "sample_code.h"
#include "session/platform/memory_file_system.h"

namespace cantrip {
namespace {

std::string message(std::string_view start, std::string_view method, std::string_view params) {
  return concat(start, R"("method":"textDocument/)", method,
                R"(","params":{"textDocument":{"uri":"file:///game.p8")", params, "}}");
}

// Each round replaces the call on the second line of the code, and then asks about `hero` in it.
void answer_after_edit(benchmark::State& state, std::string_view method, std::string_view call) {
  session::MemoryFileSystem fs;
  devtools::lsp::Server server(fs);
  server.handle(R"({"id":0,"method":"initialize"})");
  std::string cart =
      "pico-8 cartridge\nversion 43\n__lua__\n" + code_of_size(state.range(0)) + "__gfx__\n";
  for (int row = 0; row < 128; ++row) cart += std::string(128, '7') + '\n';
  server.handle(
      message("{", "didOpen", concat(R"(,"text":")", replace_all(cart, "\n", "\\n"), "\"}")));

  constexpr std::string_view line =
      R"("range":{"start":{"line":4,"character":0},"end":{"line":4,"character":99}})";
  const std::string edit = message(
      "{", "didChange", concat(R"(},"contentChanges":[{)", line, R"(,"text":")", call, "\"}]"));
  const std::string request =
      message(R"({"id":1,)", method,
              concat(R"(},"position":{"line":4,"character":8},"newName":"player",)", line));
  while (state.KeepRunning()) {
    server.handle(edit);
    const std::string reply = server.handle(request).front();
    if (reply.starts_with(R"({"error")") || reply.ends_with("null}")) {
      state.SkipWithError(reply.c_str());
    }
  }
}

void by_size(benchmark::internal::Benchmark* runs) {
  runs->ArgName("tokens")->Arg(8000)->Arg(80000)->Unit(benchmark::kMillisecond);
}

constexpr std::string_view whole = "spr(12,hero.x)";
constexpr std::string_view broken = "spr(12,hero.x";

BENCHMARK_CAPTURE(answer_after_edit, hover, "hover", whole)->Apply(by_size);
BENCHMARK_CAPTURE(answer_after_edit, completion, "completion", whole)->Apply(by_size);
BENCHMARK_CAPTURE(answer_after_edit, rename, "rename", whole)->Apply(by_size);
BENCHMARK_CAPTURE(answer_after_edit, symbols, "documentSymbol", whole)->Apply(by_size);
BENCHMARK_CAPTURE(answer_after_edit, semantic_tokens, "semanticTokens/full", whole)->Apply(by_size);
BENCHMARK_CAPTURE(answer_after_edit, formatting, "formatting", whole)->Apply(by_size);
BENCHMARK_CAPTURE(answer_after_edit, broken_completion, "completion", broken)->Apply(by_size);
BENCHMARK_CAPTURE(answer_after_edit, broken_quick_fix, "codeAction", broken)->Apply(by_size);

}  // namespace
}  // namespace cantrip
