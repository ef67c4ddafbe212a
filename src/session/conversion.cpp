#include "session/conversion.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "cart/compression.h"
#include "cart/names.h"
#include "cart/rom_layout.h"
#include "lang/minify/minify.h"
#include "lang/token_count.h"
#include "session/cart_container.h"
#include "session/cart_files.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

// Returns whether `path` is the cart, or a file that it includes.
bool holds_code_of(FileSystem& fs, const std::string& path, const std::string& cart,
                   const Source& source) {
  return fs.is_same_file(path, cart) ||
         std::any_of(source.origins.begin(), source.origins.end(),
                     [&](const auto& origin) { return fs.is_same_file(path, origin.place.file); });
}

// Names the parts of `old` that `file` would replace, such as "code, label". The result is empty if
// nothing is lost.
std::string lost_content(const cart::CartFile& old, const cart::CartFile& file) {
  std::string lost;
  const auto add = [&lost](bool is_lost, const char* name) {
    if (is_lost) lost += concat(lost.empty() ? "" : ", ", name);
  };
  add(!old.code.empty() && old.code != file.code, "code");
  add(old.rom != cart::blank_rom() && old.rom != file.rom, "data");
  add(old.label && old.label != file.label, "label");
  add(!old.extra_sections.empty() && old.extra_sections != file.extra_sections, "other sections");
  return lost;
}

void warn_of_result(const Platform& platform, const std::string& path, const cart::CartFile& file,
                    cart::CartFormat format) {
  const auto warn = [&](std::string message) {
    platform.terminal.report_warning({{path}, std::move(message)});
  };
  const auto check_limit = [&warn](int size, int limit, const char* unit) {
    if (size <= limit) return;
    warn(format_text("the code has {} {}, which is {} over PICO-8's limit", size, unit,
                     size - limit));
  };
  check_limit(lang::count_tokens(file.code), lang::token_limit, "tokens");
  check_limit(static_cast<int>(file.code.size()), lang::character_limit, "characters");
  if (format == cart::CartFormat::png && !file.label) {
    warn(
        "the cart has no label, so its cover is blank; Ctrl-7 in the game, or `cantrip import "
        "--label`, gives it one");
  }
  const bool holds_bytes = format == cart::CartFormat::png || format == cart::CartFormat::rom;
  if (holds_bytes && file.typed.to_utf8(file.code) != TypedText().to_utf8(file.code)) {
    warn("this format holds only P8SCII, so other characters in the code will read back as glyphs");
  }
}

size_t compressed_size(std::string_view code) { return cart::compress_code(code).size(); }

Result<std::string> converted_code(const Conversion& conversion, const Source& source,
                                   cart::CartFormat format) {
  if (conversion.minify == Minify::no) return source.text;
  return lang::minify(source,
                      {.renames_all = conversion.minify == Minify::all,
                       .is_library = conversion.is_listing && format == cart::CartFormat::lua,
                       .compressed_size = cart::estimate_compressed_size,
                       .compressed_limit = cart::rom_layout::code.size});
}

std::string savings(std::string_view before, std::string_view after) {
  const auto line = [](const char* unit, auto old_size, auto new_size) {
    return format_text("{:<17}{:>6} -> {:>5}, {} saved\n", unit, old_size, new_size,
                       static_cast<int64_t>(old_size) - static_cast<int64_t>(new_size));
  };
  return line("tokens", lang::count_tokens(before), lang::count_tokens(after)) +
         line("characters", before.size(), after.size()) +
         line("compressed bytes", compressed_size(before), compressed_size(after));
}

// Returns what to tell the user of minified code, unless it fails to be verified.
Result<std::string> report_on(const Conversion& conversion, const cart::Rom& rom,
                              const Source& source, const std::string& code) {
  if (conversion.minify == Minify::no) return std::string();
  if (!conversion.verify) return savings(source.text, code);
  const Result<std::string> verdict = conversion.verify(
      {conversion.in, rom, source}, {conversion.in, rom, Source::from_file(conversion.out, code)});
  if (!verdict) return verdict.error();
  return concat(savings(source.text, code), *verdict, "\n");
}

// Returns the file for each cart of a container. A cart keeps its place relative to the first, if
// it is in that one's folder or below it.
Result<std::vector<std::string>> output_paths(const FoundCarts& found, const std::string& out) {
  const std::vector<std::string>& carts = found.bundle.carts;
  const std::string home = carts.front().substr(0, carts.front().rfind('/') + 1);
  std::vector<std::string> paths = {out};
  if (!cart::is_cart_name(out)) return paths;
  const char* extension = cart::format_from_name(out) == cart::CartFormat::png ? ".p8.png" : ".p8";
  std::map<std::string, std::string> taken = {{to_lower(normal_path(out)), carts.front()}};
  for (const std::string& name : std::span(carts).subspan(1)) {
    const std::string folder = name.starts_with(home) ? folder_of(name.substr(home.size())) : "";
    paths.push_back(normal_path(
        join_path(join_path(folder_of(out), folder), cart::cart_stem(name) + extension)));
    const auto [other, is_new] = taken.try_emplace(to_lower(paths.back()), name);
    if (is_new) continue;
    return Error{{paths.back()},
                 format_text("both {} and {} would be written here; {}/NAME takes one cart alone",
                             other->second, name, found.file)};
  }
  return paths;
}

}  // namespace

Status convert_cart(const Platform& platform, const Conversion& conversion, cart::CartFile file,
                    const Sandbox& sandbox, Backups& backups) {
  const std::string& in = conversion.in;
  const std::string& out = conversion.out;
  const std::optional<cart::CartFormat> format = cart::format_from_name(out);
  if (!format) return Error{{out}, "the name must end in .p8, .p8.png, .p8.rom or .lua"};
  const Result<Source> source =
      cart::expand_includes(in, file, include_resolver(platform.fs, in, sandbox));
  if (!source) return source.error();
  Result<std::string> code = converted_code(conversion, *source, *format);
  if (!code) return code.error();
  if (*code != file.code && holds_code_of(platform.fs, out, in, *source)) {
    return Error{{out}, "refused: its own code would be replaced; name another file"};
  }

  const Result<cart::CartFile> old =
      platform.fs.kind(out) == FileKind::file ? read_cart_file(platform.fs, out) : Error{};
  const bool keeps_data = conversion.is_listing && old && format != cart::CartFormat::lua;
  if (keeps_data) file = *old;
  const Result<std::string> report = report_on(conversion, file.rom, *source, *code);
  if (!report) return report.error();
  file.code = std::move(*code);
  file.typed = source->typed;
  if (Status status = platform.fs.make_folders(folder_of(out)); !status) return status;
  // The cover of a .p8.png is drawn afresh, because its title comes from the code.
  const Status written = keeps_data && format == cart::CartFormat::p8
                             ? update_cart_file(platform.fs, out, file, backups)
                             : write_cart_file(platform.fs, out, file, &backups);
  if (!written) {
    Error error = written.error();
    // The only failure that is the cart's own is that its code does not fit.
    if (error.kind == Error::Kind::cart && conversion.minify != Minify::all) {
      error.message += conversion.minify == Minify::no ? "; try --minify" : "; try --minify-all";
    }
    return error;
  }
  // The file may be a link to standard output, where the report would be mixed into the cart.
  if (!platform.fs.is_stream(out)) platform.terminal.write_output(*report);
  warn_of_result(platform, out, file, *format);
  backups.report_loss(out, old ? lost_content(*old, file) : "content");
  return {};
}

Status convert_container(const Platform& platform, const Conversion& conversion,
                         const Sandbox& sandbox, Backups& backups) {
  const Result<FoundCarts> found = read_carts(platform.fs, conversion.in);
  if (!found) return found.error();
  const Result<std::vector<std::string>> paths = output_paths(*found, conversion.out);
  if (!paths) return paths.error();
  const std::vector<std::string>& carts = found->bundle.carts;
  std::vector<cart::CartFile> files;
  for (size_t i = 0; i < paths->size(); ++i) {
    Result<cart::CartFile> file = found->read_cart_file(carts[i]);
    if (!file) return file.error();
    files.push_back(std::move(*file));
  }

  const std::string first = to_lower(cart::cart_stem(carts.front()));
  const bool is_renamed = first != to_lower(cart::cart_stem(conversion.out));
  for (size_t i = 0; i < files.size(); ++i) {
    Conversion part = conversion;
    part.in = found->path_of(carts[i]);
    part.out = (*paths)[i];
    if (Status status = convert_cart(platform, part, files[i], sandbox, backups); !status) {
      return status;
    }
    if (i == 0) continue;
    platform.terminal.report(format_text("also wrote {}", part.out));
    if (is_renamed && to_lower(files[i].code).find(first) != std::string::npos) {
      platform.terminal.report_warning({{part.out},
                                        format_text("its code may load {}, which is now called {}",
                                                    carts.front(), file_name_of(conversion.out))});
    }
  }
  if (files.size() < carts.size()) {
    platform.terminal.report_warning(
        {{conversion.in},
         format_text("only the first of its {} carts is written; a .p8 or .p8.png gets them all",
                     carts.size())});
  }
  return {};
}

}  // namespace cantrip::session
