#include "studio/library/cart_info.h"

#include <algorithm>

#include "base/p8scii.h"
#include "base/text.h"
#include "cart/container.h"
#include "cart/names.h"
#include "cart/web_export.h"
#include "console/save_file.h"
#include "lang/lexer.h"
#include "session/cart_container.h"
#include "session/cart_files.h"
#include "studio/overlay.h"

namespace cantrip::studio {
namespace {

constexpr std::string_view letters_and_digits = "abcdefghijklmnopqrstuvwxyz0123456789";

// Returns a line of a comment without the rules and stars that people draw around a title.
std::string undecorated(std::string_view p8scii) {
  constexpr size_t longest = 64;
  constexpr std::string_view decoration = " -=~*#/\\_|[]<>:\x87\x92";
  std::string text = displayable(p8scii_to_utf8(p8scii.substr(0, 2 * longest)));
  text.erase(0, text.find_first_not_of(decoration));
  text.erase(std::min(text.find_last_not_of(decoration) + 1, longest));
  return text;
}

// Returns the first few lines that have any words, from the comments at the top of the code.
std::vector<std::string> opening_comments(std::string_view code) {
  constexpr size_t most_lines = 3;
  std::vector<std::string> lines;
  bool is_in_block = false;
  for (code = trim(code); !code.empty() && lines.size() < most_lines;) {
    std::string_view line = trim(take_line(code));
    const bool is_comment = line.starts_with("--") || line.starts_with("//");
    if ((!is_in_block && !is_comment) || line == "-->8") break;
    is_in_block = is_in_block || line.starts_with("--[[");
    if (const size_t end = line.find("]]"); is_in_block && end != std::string_view::npos) {
      line = line.substr(0, end);
      is_in_block = false;
    }
    if (std::string text = undecorated(line); !text.empty()) lines.push_back(std::move(text));
  }
  return lines;
}

// By custom, a cart's first two lines are comments with its title and its author. A minifier moves
// them to a section of their own.
void find_title(CartInfo& info, const cart::CartFile& file) {
  std::vector<std::string> lines = opening_comments(file.code);
  for (const cart::CartFile::ExtraSection& section : file.extra_sections) {
    if (section.name != "meta:title") continue;
    lines = opening_comments("--[[" + utf8_to_p8scii(section.text));
  }
  if (lines.empty()) return;
  info.title = lines[0];
  constexpr std::string_view by = " by ";
  const auto is_credit = [&](const std::string& line) { return line.starts_with(by.substr(1)); };
  if (const auto credit = std::find_if(lines.begin() + 1, lines.end(), is_credit);
      credit != lines.end()) {
    info.author = credit->substr(by.size() - 1);
  } else if (const size_t at = info.title.rfind(by); at != std::string::npos) {
    info.author = info.title.substr(at + by.size());
    info.title.erase(info.title.find_last_not_of(" ,-", at) + 1);
  } else if (lines.size() > 1) {
    info.author = lines[1];
  }
}

void add_load(CartInfo& info, const std::string& text, bool is_prefix) {
  constexpr size_t most_loads = 256;
  constexpr size_t shortest_prefix = 3;
  std::string stem = to_lower(cart::cart_stem(p8scii_to_file_name(text)));
  if (stem.starts_with('#')) stem.erase(0, 1);
  if (stem.size() < (is_prefix ? shortest_prefix : 1) || info.loads.size() == most_loads) return;
  if (is_prefix) stem += '*';
  if (std::find(info.loads.begin(), info.loads.end(), stem) == info.loads.end()) {
    info.loads.push_back(std::move(stem));
  }
}

// Returns the index of the token that starts an argument of the call whose name is index `callee`.
size_t argument_start(const std::vector<lang::Token>& tokens, size_t callee, int argument) {
  using enum lang::TokenKind;
  const size_t none = tokens.size() - 1;
  if (tokens[callee + 1].kind != open_paren) return argument == 0 ? callee + 1 : none;
  constexpr size_t longest_call = 200;
  size_t index = callee + 2;
  for (int depth = 0; argument > 0; ++index) {
    if (index >= std::min(none, callee + longest_call) || depth < 0) return none;
    const lang::TokenKind kind = tokens[index].kind;
    if (kind == open_paren || kind == open_brace) ++depth;
    if (kind == close_paren || kind == close_brace) --depth;
    if (kind == comma && depth == 0) --argument;
  }
  return index;
}

// A name counts if it is passed straight to load() or reload(), or looks like a cart's wherever it
// stands, as in a table of levels.
void find_names_in_code(CartInfo& info, std::string_view code) {
  using enum lang::TokenKind;
  const lang::Tokens tokens = lang::lex(code);
  const std::vector<lang::Token>& list = tokens.list;
  bool loads = false;
  for (size_t index = 0; index + 1 < list.size(); ++index) {
    const std::string_view word = list[index].kind == name ? list[index].text(code) : "";
    if (word != "load" && word != "reload" && word != "cartdata") continue;
    loads = loads || word != "cartdata";
    const size_t start = argument_start(list, index, word == "reload" ? 3 : 0);
    if (list[start].kind != string) continue;
    const std::string& text = tokens.strings[list[start].value];
    const bool is_prefix = list[start + 1].kind == double_dot;
    if (word != "cartdata") {
      add_load(info, text, is_prefix);
    } else if (!is_prefix && console::is_save_id(text)) {
      info.save_id = text;
    }
  }
  if (!loads) return;
  for (const std::string& text : tokens.strings) {
    const bool is_id = text.starts_with('#') && cart::is_download_id(text.substr(1));
    if (is_id || cart::is_cart_name(text)) add_load(info, text, false);
  }
}

// A zip that is cut off has lost its directory, but each file's name is also in front of its bytes.
bool zip_names_a_cart(std::string_view zip) {
  constexpr std::string_view signature = "PK\3\4";
  constexpr size_t name_size_at = 26;
  constexpr size_t name_at = 30;
  for (size_t files = 0; files < cart::max_unzipped_files; ++files) {
    zip.remove_prefix(std::min(zip.find(signature), zip.size()));
    if (zip.size() < name_at) break;
    const size_t name_size = static_cast<uint8_t>(zip[name_size_at]);
    if (cart::is_cart_name(std::string(zip.substr(name_at, name_size)))) return true;
    zip.remove_prefix(name_at);
  }
  return false;
}

// Most pages, scripts and zips are no game at all, so one that cannot be read stays hidden unless
// it shows signs of a cart.
void mark_if_game(CartInfo& info, session::FileSystem& fs, const Error& error) {
  const Result<std::string> bytes = fs.read(info.path, cart::max_container_size(info.path));
  if (!bytes) return;
  const bool is_zip = to_lower(info.path).ends_with(".zip");
  if (!(is_zip ? zip_names_a_cart(*bytes) : cart::has_exported_carts(*bytes))) return;
  info.problem = displayable(error.message);
  info.is_hidden = false;
}

void read_container_info(CartInfo& info, session::FileSystem& fs) {
  info.is_read = true;
  const Result<session::FoundCarts> found = session::read_carts(fs, info.path);
  if (!found) return mark_if_game(info, fs, found.error());
  const std::string& first = found->bundle.carts.front();
  const Result<cart::CartFile> file = found->read_cart_file(first);
  if (!file) return mark_if_game(info, fs, file.error());
  // A page is often called index.html, whatever its game is.
  if (info.name == "index") info.title = displayable(cart::cart_stem(first));
  describe_cart(info, *file);
  find_names_in_code(info, file->code);
  info.loads.clear();
  info.is_hidden = false;
  info.bundled_parts = static_cast<int32_t>(found->bundle.carts.size()) - 1;
  if (!found->script.empty()) info.script = fs.real_path(found->script);
}

}  // namespace

CartInfo unread_cart(const std::string& path, session::FileStamp stamp) {
  const std::string name = displayable(cart::cart_stem(path));
  return {.path = path,
          .time = stamp.time,
          .size = stamp.size,
          .name = name,
          .title = name,
          .is_hidden = cart::is_container_name(path)};
}

void describe_cart(CartInfo& info, const cart::CartFile& file) {
  info.is_read = true;
  info.has_label = file.label.has_value();
  find_title(info, file);
  if (info.title.empty()) info.title = info.name;
}

void read_cart_info(CartInfo& info, session::FileSystem& fs) {
  if (cart::is_container_name(info.path)) return read_container_info(info, fs);
  Result<cart::CartFile> file = session::read_cart_file(fs, info.path);
  if (!file) {
    info.is_read = true;
    info.problem = displayable(file.error().message);
    return;
  }
  describe_cart(info, *file);
  // An include that is missing does not mark the cart, as nothing would show when it came back.
  const Result<Source> source = cart::expand_includes(
      info.path, *file, session::include_resolver(fs, info.path, {fs, info.path, ""}));
  find_names_in_code(info, source ? source->text : file->code);
}

std::string_view sorting_title(const CartInfo& info) {
  const size_t start = info.title.find_first_of(letters_and_digits);
  return std::string_view(info.title).substr(start == std::string::npos ? 0 : start);
}

char initial_of(const CartInfo& info) {
  const std::string_view title = sorting_title(info);
  const auto first = static_cast<uint8_t>(title.empty() ? ' ' : title[0]);
  if (first < 'a') return '#';
  return first > 'z' ? '~' : title[0];
}

}  // namespace cantrip::studio
