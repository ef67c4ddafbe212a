#include "studio/files/exports.h"

#include <utility>

#include "devtools/export/export.h"
#include "lang/parser.h"
#include "session/cart_files.h"
#include "session/conversion.h"
#include "session/platform/paths.h"

namespace cantrip::studio {
namespace {

// Keeps the warnings that a command would print, so that the window can show them.
class WarningList final : public session::Terminal {
 public:
  void write_output(std::string_view /*bytes*/) override {}

  std::vector<std::string> warnings;

 private:
  void write_error_line(std::string_view line) override {
    constexpr std::string_view mark = "warning: ";
    const size_t found = line.find(mark);
    if (found != std::string_view::npos) warnings.emplace_back(line.substr(found + mark.size()));
  }
};

// Code that is too large for the picture is minified, which is what the command would advise.
Status export_picture(const session::Platform& platform, session::Conversion conversion,
                      const cart::CartFile& file, const std::string& root,
                      const std::string& data_folder) {
  const session::Sandbox sandbox(platform.fs, conversion.in, root);
  session::Backups backups(platform, data_folder);
  Status as_typed = session::convert_cart(platform, conversion, file, sandbox, backups);
  if (as_typed || as_typed.error().kind != Error::Kind::cart) return as_typed;
  conversion.minify = session::Minify::safely;
  Status minified = session::convert_cart(platform, conversion, file, sandbox, backups);
  if (minified) platform.terminal.report_warning({{}, "its code was minified, to make it fit"});
  return minified;
}

}  // namespace

Result<std::vector<std::string>> export_document(const session::Platform& platform,
                                                 Document& document, const std::string& path,
                                                 const std::string& root,
                                                 const std::string& data_folder,
                                                 const std::vector<std::string>& other_carts) {
  // An error is looked for in the files as they are edited, whose lines the user knows.
  document.update_includes();
  const Result<cart::Cart> edited =
      session::read_cart(document.edited_files(), document.cart_path(), root);
  if (!edited) return edited.error();
  if (const auto syntax = lang::parse_to_play(edited->source); !syntax) return syntax.error();

  const std::string cart = session::join_path(session::folder_of(document.cart_path()),
                                              cart::cart_stem(document.cart_path()) + ".p8");
  Result<std::string> p8 = document.as_one_p8(cart);
  const Result<cart::CartFile> file = p8 ? cart::decode_cart_file(cart, *p8) : p8.error();
  if (!file) return file.error();

  std::vector<std::string> carts = other_carts;
  carts.insert(carts.begin(), cart);
  WarningList terminal;
  const session::Platform listening = platform.with_terminal(terminal);
  const Status status =
      cart::format_from_name(path) == cart::CartFormat::png
          ? export_picture(listening, {.in = cart, .out = path}, *file, root, data_folder)
          : devtools::export_game(listening, {.carts = std::move(carts),
                                              .output = path,
                                              .root = root,
                                              .first_cart_bytes = std::move(*p8)});
  if (!status) return status.error();
  return std::move(terminal.warnings);
}

}  // namespace cantrip::studio
