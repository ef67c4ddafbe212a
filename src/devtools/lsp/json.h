#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "devtools/language/answers.h"

// The protocol's spelling of the language service's questions and answers.
namespace cantrip::devtools::lsp {

using Json = nlohmann::json;

// Follows a path of members, and gives null if any is missing. It never throws.
const Json& member(const Json& json, std::initializer_list<const char*> path);

// Each of these gives nothing if the JSON has the wrong shape.
std::optional<std::string> read_string(const Json& json);
std::optional<int> read_count(const Json& json);
std::optional<language::Position> read_position(const Json& json);
std::optional<language::Range> read_range(const Json& json);
// Reads a colour as 0xRRGGBB.
std::optional<uint32_t> read_color(const Json& json);

Json encode(language::Position position);
Json encode(language::Range range);
Json encode(const language::TextEdit& edit);
Json encode(const language::Diagnostic& diagnostic);
Json encode(const language::Completions& completions);
Json encode(const language::SignatureHelp& help);
Json encode(const language::OutlineItem& item);
Json encode(const language::Note& note);
Json encode(const language::ProgramSummary& summary);
Json encode(const language::Swatch& swatch);
Json encode_semantic_tokens(const std::vector<language::Highlight>& highlights);
int symbol_kind(language::NameKind kind);

template <typename T>
Json encode(const std::vector<T>& items) {
  Json array = Json::array();
  for (const T& item : items) array.push_back(encode(item));
  return array;
}

// Returns what the server can do, for its reply to `initialize`.
Json capabilities();

}  // namespace cantrip::devtools::lsp
