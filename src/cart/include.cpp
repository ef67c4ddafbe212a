#include "cart/include.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "cart/load.h"
#include "cart/p8_text.h"

namespace cantrip::cart {
namespace {

constexpr std::string_view library_folder = "cantrip/";

// Follows strings and comments from line to line, since an #include inside one is only text.
class QuoteTracker {
 public:
  // `lines` is all the code so far. Only what has been added since the last call is read.
  bool ends_in_code(std::string_view lines) {
    std::string_view rest = lines.substr(std::exchange(passed_, lines.size()));
    while (!rest.empty()) pass_line(take_line(rest));
    return in_code();
  }

 private:
  bool in_code() const { return closer_.empty(); }

  void pass_line(std::string_view line) {
    const bool continued = line.ends_with('\\') || line.ends_with("\\z");
    while (!line.empty()) line.remove_prefix(in_code() ? pass_code(line) : pass_quoted(line));
    if (closer_.size() == 1 && !continued) closer_.clear();
  }

  // This and pass_quoted() return how many characters of `text` they have dealt with.
  size_t pass_code(std::string_view text) {
    if (text.starts_with("//")) return text.size();
    if (text.starts_with("--")) {
      const size_t bracket = open_long_bracket(text.substr(2));
      return bracket > 0 ? 2 + bracket : text.size();
    }
    if (text[0] == '"' || text[0] == '\'') closer_ = text[0];
    return std::max<size_t>(open_long_bracket(text), 1);
  }

  size_t pass_quoted(std::string_view text) {
    if (closer_.size() == 1 && text[0] == '\\') return std::min<size_t>(2, text.size());
    if (text[0] != closer_[0] || !text.starts_with(closer_)) return 1;
    return std::exchange(closer_, {}).size();
  }

  size_t open_long_bracket(std::string_view text) {
    if (!text.starts_with('[')) return 0;
    const size_t second = text.find_first_not_of('=', 1);
    if (second == std::string_view::npos || text[second] != '[') return 0;
    closer_ = concat("]", std::string(second - 1, '='), "]");
    return closer_.size();
  }

  size_t passed_ = 0;
  std::string closer_;
};

std::optional<IncludeLine> parse_directive(std::string_view line) {
  constexpr std::string_view word = "#include";
  line = trim(line);
  if (line.size() <= word.size() || line[0] != '#') return std::nullopt;
  if (to_lower(line.substr(0, word.size())) != word) return std::nullopt;
  line.remove_prefix(word.size());
  if (line[0] != ' ' && line[0] != '\t') return std::nullopt;

  for (const char* comment : {" --", "\t--", " //", "\t//"}) {
    line = line.substr(0, line.find(comment));
  }
  line = trim(line);
  if (line.size() > 2 && (line[0] == '"' || line[0] == '\'') && line.back() == line[0]) {
    line = line.substr(1, line.size() - 2);
  }
  IncludeLine directive;
  if (line.size() > 2 && line[line.size() - 2] == ':') {
    if (const auto tab = parse_integer(line.substr(line.size() - 1), 16)) {
      directive.tab = static_cast<int>(*tab);
      line.remove_suffix(2);
    }
  }
  directive.path = p8scii_to_file_name(line);
  std::replace(directive.path.begin(), directive.path.end(), '\\', '/');
  return directive;
}

// Some lines of a file, and where they start.
struct Passage {
  std::string_view code;
  Place place;
};

std::optional<Passage> find_tab(Passage whole, int wanted) {
  Passage tab = whole;
  std::string_view rest = whole.code;
  for (int line = whole.place.line; !rest.empty(); ++line) {
    const size_t left = rest.size();
    if (trim(take_line(rest)) != "-->8") continue;
    if (wanted-- == 0) return Passage{tab.code.substr(0, tab.code.size() - left), tab.place};
    tab = {rest, {whole.place.file, line + 1}};
  }
  return wanted == 0 ? std::optional(tab) : std::nullopt;
}

// Whatever its name, a file of text with no header and no sections is all code.
bool is_bare_code(const IncludedFile& file) {
  const std::optional<CartFormat> format = detect_format(file.name, file.bytes);
  return !format ||
         (format == CartFormat::p8 && !has_p8_header(file.bytes) && !has_p8_section(file.bytes));
}

class Expander {
 public:
  Expander(const IncludeResolver& resolver, std::vector<Error>& warnings)
      : resolver_(resolver), warnings_(warnings) {}

  Result<Source> expand(const Passage& cart, const TypedText& typed) {
    source_.typed = typed;
    if (Status status = append(cart, false); !status) return status.error();
    if (!cart.code.ends_with('\n') && source_.text.ends_with('\n')) source_.text.pop_back();
    // A cart is copied often, so its record of how it was typed is dropped when nothing needs it.
    if (!source_.typed.has_foreign_characters()) source_.typed = {};
    return std::move(source_);
  }

 private:
  Status append(Passage passage, bool included) {
    source_.origins.push_back({next_line_, passage.place});
    for (Place& place = passage.place; !passage.code.empty(); ++place.line) {
      const std::string_view line = take_line(passage.code);
      std::optional<IncludeLine> directive = parse_directive(line);
      if (directive && !quotes_.ends_in_code(source_.text)) directive.reset();
      if (directive && included) {
        return Error{place, "an included file cannot #include another: move this line to the cart",
                     Error::Kind::cart};
      }
      if (Status status = directive ? include(*directive, place) : copy(line, place); !status) {
        return status;
      }
      if (directive && !passage.code.empty()) {
        source_.origins.push_back({next_line_, {place.file, place.line + 1}});
      }
    }
    return {};
  }

  Status copy(std::string_view line, const Place& place) {
    if (source_.text.size() + line.size() > max_code_size) {
      return Error{place, concat("too much code: the limit is ", max_code_size,
                                 " characters, with all #include files")};
    }
    source_.text.append(line) += '\n';
    ++next_line_;
    return {};
  }

  Status include(const IncludeLine& directive, const Place& place) {
    const auto failure = [&](const std::string& cause) {
      return Error{place, concat("cannot include ", directive.path, ": ", cause)};
    };
    const Result<IncludedFile> found = fetch(directive.path);
    if (!found) return failure(found.error().message);

    const Result<CartFile> file = is_bare_code(*found)
                                      ? listing_of(normalize_text(found->bytes))
                                      : decode_cart_file(found->name, found->bytes);
    if (!file) return failure(file.error().message);
    source_.typed.merge(file->typed);
    std::optional<Passage> passage = Passage{file->code, {found->name, file->first_code_line}};
    if (directive.tab) passage = find_tab(*passage, *directive.tab);
    if (passage) return append(*passage, true);
    warnings_.push_back({place, concat("nothing is included, since ", directive.path,
                                       " has no tab ", *directive.tab, "; the first is 0")});
    return {};
  }

  // The cart's own file wins, so that a library added to cantrip later breaks no cart.
  Result<IncludedFile> fetch(const std::string& path) {
    if (++includes_ > max_includes) {
      return Error{{}, concat("the limit is ", max_includes, " #include lines")};
    }
    Result<IncludedFile> file =
        resolver_ ? resolver_(path)
                  : Error{{}, "no other files can be read here; `cantrip convert` pastes them in"};
    if (!file) return find_library(path, file.error());
    included_bytes_ += file->bytes.size();
    if (included_bytes_ > max_included_bytes) {
      return Error{{}, concat("the limit is ", max_included_bytes >> 20, " MiB of included files")};
    }
    return file;
  }

  static Result<IncludedFile> find_library(const std::string& path, Error otherwise) {
    if (!is_library_path(path)) return otherwise;
    const std::string name = to_lower(path);
    if (const auto bytes = library_files().find(name.substr(library_folder.size()))) {
      return IncludedFile{name, std::string(*bytes)};
    }
    otherwise.message = "no such library; there are:";
    for (const EmbeddedFile& file : library_files().files) {
      otherwise.message += concat(" ", library_folder, file.path);
    }
    return otherwise;
  }

  const IncludeResolver& resolver_;
  std::vector<Error>& warnings_;
  Source source_;
  QuoteTracker quotes_;
  int next_line_ = 1;
  int includes_ = 0;
  size_t included_bytes_ = 0;
};

}  // namespace

std::vector<IncludeLine> find_include_lines(std::string_view code) {
  std::vector<IncludeLine> found;
  QuoteTracker quotes;
  std::string_view rest = code;
  for (int line = 0; !rest.empty(); ++line) {
    const std::string_view before = code.substr(0, code.size() - rest.size());
    std::optional<IncludeLine> directive = parse_directive(take_line(rest));
    if (!directive || !quotes.ends_in_code(before)) continue;
    directive->line = line;
    found.push_back(std::move(*directive));
  }
  return found;
}

bool is_library_path(std::string_view path) { return to_lower(path).starts_with(library_folder); }

Result<Source> expand_includes(const std::string& name, CartFile& file,
                               const IncludeResolver& resolver) {
  return Expander(resolver, file.warnings)
      .expand({file.code, {name, file.first_code_line}}, file.typed);
}

}  // namespace cantrip::cart
