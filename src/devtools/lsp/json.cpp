#include "devtools/lsp/json.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "devtools/language/documents.h"
#include "lang/token_count.h"

namespace cantrip::devtools::lsp {
namespace {

constexpr std::array color_channels = {"red", "green", "blue"};

int completion_kind(language::NameKind kind) {
  // The protocol's numbers are listed in the order of NameKind.
  return std::array{14, 3, 6, 5, 21, 9}[static_cast<size_t>(kind)];
}

}  // namespace

const Json& member(const Json& json, std::initializer_list<const char*> path) {
  static const Json null;
  const Json* found = &json;
  for (const char* name : path) {
    const auto next = found->find(name);
    if (next == found->end()) return null;
    found = &*next;
  }
  return *found;
}

std::optional<std::string> read_string(const Json& json) {
  return json.is_string() ? std::optional(json.get<std::string>()) : std::nullopt;
}

std::optional<int> read_count(const Json& json) {
  if (!json.is_number_unsigned()) return std::nullopt;
  // Clients write a huge number for "the end". The bound leaves room to add to it.
  return static_cast<int>(std::min<uint64_t>(json.get<uint64_t>(), 1 << 30));
}

std::optional<language::Position> read_position(const Json& json) {
  const std::optional<int> line = read_count(member(json, {"line"}));
  const std::optional<int> column = read_count(member(json, {"character"}));
  if (!line || !column) return std::nullopt;
  return language::Position{*line, *column};
}

std::optional<language::Range> read_range(const Json& json) {
  const auto begin = read_position(member(json, {"start"}));
  const auto end = read_position(member(json, {"end"}));
  if (!begin || !end || *end < *begin) return std::nullopt;
  return language::Range{*begin, *end};
}

std::optional<uint32_t> read_color(const Json& json) {
  uint32_t rgb = 0;
  for (const char* name : color_channels) {
    const Json& channel = member(json, {name});
    if (!channel.is_number()) return std::nullopt;
    rgb = rgb << 8 |
          static_cast<uint32_t>(std::lround(std::clamp(channel.get<double>(), 0.0, 1.0) * 255));
  }
  return rgb;
}

// The answers that come in long lists are built member by member, which is several times faster
// than through the library's initializer lists.
Json encode(language::Position position) {
  Json json;
  json["line"] = position.line;
  json["character"] = position.column;
  return json;
}

Json encode(language::Range range) {
  Json json;
  json["start"] = encode(range.begin);
  json["end"] = encode(range.end);
  return json;
}

Json encode(const language::TextEdit& edit) {
  Json json;
  json["range"] = encode(edit.location.range);
  json["newText"] = edit.text;
  return json;
}

Json encode(const language::Diagnostic& diagnostic) {
  constexpr int error = 1;
  constexpr int warning = 2;
  constexpr int unnecessary = 1;
  Json json;
  json["range"] = encode(diagnostic.location.range);
  json["severity"] = diagnostic.is_error ? error : warning;
  json["source"] = "cantrip";
  json["message"] = diagnostic.message;
  if (!diagnostic.kind.empty()) json["code"] = diagnostic.kind;
  if (diagnostic.is_unused_code) json["tags"].push_back(unnecessary);
  return json;
}

Json encode(const language::Completions& completions) {
  Json items = Json::array();
  for (const language::Completion& completion : completions.items) {
    Json& item = items.emplace_back();
    item["label"] = completion.name;
    item["kind"] = completion_kind(completion.kind);
    item["sortText"] = std::to_string(completion.rank) + completion.name;
    if (!completion.detail.empty()) item["detail"] = completion.detail;
    if (!completion.help.empty()) item["documentation"] = completion.help;
    if (!completion.alias.empty()) item["filterText"] = completion.alias;
    // An editor finds the start of a plain word by itself, but it does not take a glyph for a
    // letter.
    if (language::count_columns(completion.name) != std::ssize(completion.name)) {
      item["textEdit"] = encode(language::TextEdit{{{}, completions.replaced}, completion.name});
    }
  }
  return items;
}

Json encode(const language::SignatureHelp& help) {
  Json json;
  for (const language::Signature& form : help.forms) {
    Json& signature = json["signatures"].emplace_back();
    signature["label"] = form.text();
    signature["documentation"] = form.help;
    // Parameters are given by their columns, since one's name can be part of another's.
    Json& parameters = signature["parameters"] = Json::array();
    int begin = language::count_columns(form.name) + 1;
    for (const std::string& parameter : form.parameters) {
      const int end = begin + language::count_columns(parameter);
      parameters.emplace_back()["label"] = Json::array({begin, end});
      begin = end + 2;
    }
  }
  json["activeSignature"] = 0;
  json["activeParameter"] = help.parameter;
  return json;
}

Json encode(const language::OutlineItem& item) {
  Json json;
  json["name"] = item.name;
  json["kind"] = symbol_kind(item.kind);
  json["detail"] = item.detail;
  json["range"] = encode(item.range);
  json["selectionRange"] = encode(item.name_range);
  if (!item.children.empty()) json["children"] = encode(item.children);
  return json;
}

Json encode(const language::Note& note) {
  Json json;
  json["position"] = encode(note.position);
  json["label"] = note.text;
  json["paddingLeft"] = true;
  return json;
}

Json encode(const language::ProgramSummary& summary) {
  Json json;
  json["isTest"] = summary.is_test;
  json["tokens"] = summary.tokens;
  json["tokenLimit"] = lang::token_limit;
  json["characters"] = summary.characters;
  json["characterLimit"] = lang::character_limit;
  Json& tests = json["tests"] = Json::array();
  for (const auto& [name, range] : summary.tests) {
    Json& test = tests.emplace_back();
    test["name"] = name;
    test["range"] = encode(range);
  }
  return json;
}

Json encode(const language::Swatch& swatch) {
  Json json;
  json["range"] = encode(swatch.range);
  json["color"]["alpha"] = 1;
  int shift = 24;
  for (const char* name : color_channels) {
    json["color"][name] = (swatch.rgb >> (shift -= 8) & 0xff) / 255.0;
  }
  return json;
}

// Each token is five numbers, and its position is relative to the token before it.
Json encode_semantic_tokens(const std::vector<language::Highlight>& highlights) {
  std::vector<int> data;
  language::Position last;
  for (const language::Highlight& highlight : highlights) {
    const auto [line, column] = highlight.range.begin;
    data.insert(data.end(), {line - last.line, line == last.line ? column - last.column : column,
                             highlight.range.end.column - column, static_cast<int>(highlight.kind),
                             (highlight.is_built_in ? 1 : 0) | (highlight.is_global ? 2 : 0)});
    last = highlight.range.begin;
  }
  Json json;
  json["data"] = data;
  return json;
}

int symbol_kind(language::NameKind kind) {
  // The protocol's numbers are listed in the order of NameKind.
  return std::array{20, 12, 13, 8, 14, 2}[static_cast<size_t>(kind)];
}

// The token types are in the order of Highlight::Kind.
Json capabilities() {
  constexpr std::string_view text = R"json({
    "textDocumentSync": {"openClose": true, "change": 2, "save": true},
    "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    "colorProvider": true,
    "completionProvider": {"triggerCharacters": [".", ":"]},
    "definitionProvider": true,
    "documentFormattingProvider": true,
    "documentHighlightProvider": true,
    "documentRangeFormattingProvider": true,
    "documentSymbolProvider": true,
    "hoverProvider": true,
    "inlayHintProvider": true,
    "referencesProvider": true,
    "renameProvider": {"prepareProvider": true},
    "semanticTokensProvider": {
      "full": true,
      "legend": {
        "tokenTypes": ["keyword", "number", "string", "comment", "macro", "function", "parameter",
                       "variable", "property", "label"],
        "tokenModifiers": ["defaultLibrary", "global"]
      }
    },
    "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
    "workspaceSymbolProvider": true
  })json";
  return Json::parse(text, nullptr, false);
}

}  // namespace cantrip::devtools::lsp
