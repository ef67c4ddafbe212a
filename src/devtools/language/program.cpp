#include "devtools/language/program.h"

#include <algorithm>

#include "base/p8scii.h"
#include "base/text.h"
#include "cart/load.h"
#include "cart/p8_text.h"
#include "lang/lexer.h"
#include "session/platform/paths.h"
#include "session/sandbox.h"

namespace cantrip::devtools {
// Returns the file runtime/testing/declarations.lua.
EmbeddedFiles test_declaration_files();
}  // namespace cantrip::devtools

namespace cantrip::devtools::language {
namespace {

// The code is loaded once more for each line that fails, so their number is bounded.
constexpr size_t max_load_errors = 20;

bool is_binary_cart(const std::string& path, std::string_view bytes) {
  const std::optional<cart::CartFormat> format = cart::detect_format(path, bytes);
  return format == cart::CartFormat::png || format == cart::CartFormat::rom ||
         bytes.starts_with(cart::stand_in_header);
}

class ProgramLoader {
 public:
  ProgramLoader(const Documents& documents, const std::string& path, const std::string& root)
      : documents_(documents), path_(path), sandbox_(documents.fs(), path, root) {}

  // Loading stops at its first error, such as an #include that is half typed. So the line of each
  // error is blanked, and the rest is tried again.
  Program run() {
    program_.cart = cart::blank_cart(path_);
    program_.includers[path_] = documents_.version(path_);
    for (Status status = load(); !status; status = load()) {
      Error error = status.error();
      if (error.place.file.empty()) error.place.file = path_;
      program_.errors.push_back(error);
      if (program_.errors.size() == max_load_errors || !blank_line(error.place)) break;
    }
    note_includes();
    return std::move(program_);
  }

 private:
  Result<std::string> read(const std::string& path) {
    if (const auto known = usable_.find(path); known != usable_.end()) return known->second;
    program_.versions[path] = documents_.version(path);
    Result<std::string> bytes = documents_.read(path);
    if (!bytes || is_binary_cart(path, *bytes)) return bytes;
    return usable_[path] = program_.texts[path] = normalize_text(*bytes);
  }

  Result<cart::IncludedFile> include(const std::string& name) {
    const Result<std::string> found = sandbox_.resolve(path_, name, matcher_);
    if (!found) return found.error();
    const std::string path = documents_.fs().real_path(*found);
    Result<std::string> bytes = read(path);
    if (!bytes) return bytes.error();
    return cart::IncludedFile{path, std::move(*bytes)};
  }

  Status load() {
    const Result<std::string> bytes = read(path_);
    if (!bytes) return bytes.error();
    const bool is_cart = is_binary_cart(path_, *bytes) || cart::has_p8_header(*bytes);
    Result<cart::CartFile> file = is_cart ? cart::decode_cart_file(path_, *bytes)
                                  : cart::has_p8_section(*bytes) ? cart::decode_p8(path_, *bytes)
                                                                 : cart::listing_of(*bytes);
    if (!file) return file.error();
    Result<Source> source =
        cart::expand_includes(path_, *file, [&](const std::string& name) { return include(name); });
    if (!source) return source.error();
    program_.cart = {path_, file->rom, std::move(*source), {}, std::move(file->warnings)};
    return {};
  }

  bool blank_line(const Place& place) {
    const auto text = usable_.find(place.file);
    if (text == usable_.end() || place.line < 1) return false;
    std::string_view rest = text->second;
    for (int line = 1; line < place.line; ++line) take_line(rest);
    const size_t begin = text->second.size() - rest.size();
    const size_t length = take_line(rest).size();
    text->second.erase(begin, length);
    return length > 0;
  }

  // An included file's lines follow those that come before its #include.
  void note_includes() {
    const std::vector<Source::Origin>& origins = program_.cart.source.origins;
    for (size_t n = 1; n < origins.size(); ++n) {
      if (origins[n].place.file == path_) continue;
      const Source::Origin& before = origins[n - 1];
      const int line = before.place.line + origins[n].first_line - before.first_line;
      program_.includes.push_back({{path_, line}, origins[n].place.file});
    }
  }

  const Documents& documents_;
  const std::string& path_;
  const session::Sandbox sandbox_;
  session::CaseMatcher matcher_{documents_.fs()};
  Program program_;
  std::map<std::string, std::string> usable_;  // each text without the lines that failed
};

// Returns the path in a test's `cart("game.p8")`, or an empty string.
std::string tested_cart(std::string_view code) {
  const lang::Tokens tokens = lang::lex(code);
  for (auto token = tokens.list.begin(); token != tokens.list.end(); ++token) {
    if (token->kind != lang::TokenKind::name || token->text(code) != "cart") continue;
    const lang::Token& argument = token[token[1].kind == lang::TokenKind::open_paren ? 2 : 1];
    if (argument.kind == lang::TokenKind::string) {
      return p8scii_to_file_name(tokens.strings[argument.value]);
    }
  }
  return {};
}

void append_source(Source& source, const Source& more) {
  if (!source.text.empty()) source.text += '\n';
  const auto lines = static_cast<int>(std::count(source.text.begin(), source.text.end(), '\n'));
  for (const Source::Origin& origin : more.origins) {
    source.origins.push_back({origin.first_line + lines, origin.place});
  }
  source.text += more.text;
  source.typed.merge(more.typed);
}

}  // namespace

bool is_test_file(const std::string& path) { return path.ends_with("_test.lua"); }

Program load_program(const Documents& documents, const std::string& path, const std::string& root) {
  Program program = ProgramLoader(documents, path, root).run();
  if (!is_test_file(path)) return program;

  Source source = Source::from_file(std::string(test_declarations_name),
                                    utf8_to_p8scii(test_declaration_files().files.front().bytes));
  if (const std::string name = tested_cart(program.cart.source.text); !name.empty()) {
    const std::string cart =
        documents.fs().real_path(session::join_path(session::folder_of(path), name));
    Program tested = ProgramLoader(documents, cart, root).run();
    append_source(source, tested.cart.source);
    program.cart.rom = tested.cart.rom;
    program.texts.merge(tested.texts);
    program.versions.merge(tested.versions);
    program.includers.merge(tested.includers);
  }
  append_source(source, program.cart.source);
  program.cart.source = std::move(source);
  return program;
}

}  // namespace cantrip::devtools::language
