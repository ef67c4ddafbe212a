#include "devtools/export/web_page.h"

#include <algorithm>
#include <map>

#include "base/base64.h"
#include "base/concat.h"
#include "base/text.h"
#include "cart/png.h"
#include "devtools/export/bundle_json.h"
#include "devtools/shared/markup.h"

namespace cantrip::devtools {
namespace {

using Blanks = std::map<std::string_view, std::string>;

// Replaces each blank in one pass, so that no value is mistaken for a further blank.
std::string fill_blanks(std::string_view form, const Blanks& values) {
  std::string filled;
  while (!form.empty()) {
    const auto blank = std::find_if(values.begin(), values.end(), [form](const auto& value) {
      return form.starts_with(value.first);
    });
    const bool is_blank = blank != values.end();
    filled += is_blank ? blank->second : form.substr(0, 1);
    form.remove_prefix(is_blank ? blank->first.size() : 1);
  }
  return filled;
}

// Puts the game and the module in one of the player's files.
Result<std::string> fill_player_file(std::string_view name, const console::Bundle& bundle,
                                     Blanks blanks) {
  const std::optional<std::string_view> form = web_player_files().find(name);
  const std::optional<std::string_view> module = web_player_files().find("cantrip.wasm.gz");
  if (!form || !module) {
    return Error{{},
                 "this build of cantrip has no web player",
                 Error::Kind::input,
                 "To get it, run `tools/build --web` in cantrip's source folder. That installs "
                 "Emscripten\nand npm on Debian and Ubuntu; elsewhere, install them first."};
  }
  blanks.insert({{"{{bundle}}", bundle_to_json(bundle)}, {"{{module}}", encode_base64(*module)}});
  return fill_blanks(*form, blanks);
}

std::string label_address(const cart::Cart& cart) {
  const cart::Image label = cart::Image::from_picture(cart.label.value_or(Picture{}));
  return "data:image/png;base64," + encode_base64(cart::encode_png(label));
}

// The address can stand between any quotes, in HTML or in a script. Most of the script is base64
// already, and escaping leaves that as short as it is.
std::string script_address(std::string_view script) {
  std::string address = "data:text/javascript;charset=utf-8,";
  for (const char byte : script) {
    const bool is_plain =
        digit_value(byte) >= 0 || std::string_view("+/=.,:;()_-").find(byte) != script.npos;
    address += is_plain ? concat(byte) : concat('%', to_hex(byte, 2));
  }
  return address;
}

}  // namespace

Result<std::string> make_web_page(const console::Bundle& bundle, PageKind kind) {
  const Result<cart::Cart> cart = bundle.read_cart(bundle.carts.front());
  if (!cart) return cart.error();
  const bool game = kind == PageKind::game;
  return fill_player_file(
      "page.html", bundle,
      {{"{{page}}", game ? "game" : "library"},
       {"{{title}}", game ? xml_escaped(console::cart_title(*cart)) : "cantrip"},
       {"{{icon}}", label_address(*cart)}});
}

Result<std::string> fill_template(const console::Bundle& bundle, const std::string& name,
                                  std::string_view form) {
  constexpr std::string_view script_blank = "##js_file##";
  // Browsers go by this mark whatever the page says of its encoding.
  const bool is_utf16 = form.starts_with("\xff\xfe") || form.starts_with("\xfe\xff");
  const std::string page = is_utf16 ? "\xef\xbb\xbf" + normalize_text(form) : std::string(form);
  if (page.find(script_blank) == std::string::npos) {
    return Error{{name},
                 "the template has no place for the game",
                 Error::Kind::input,
                 "Add <canvas id=\"canvas\"></canvas> and <script src=\"##js_file##\"></script>."};
  }
  const Result<cart::Cart> cart = bundle.read_cart(bundle.carts.front());
  if (!cart) return cart.error();
  const Result<std::string> script = fill_player_file("game.js", bundle, {});
  if (!script) return script.error();
  const Blanks blanks = {{script_blank, script_address(*script)},
                         {"##label_file##", label_address(*cart)}};
  return concat(fill_blanks(page, blanks), web_player_files().find("licences.html").value_or(""));
}

}  // namespace cantrip::devtools
