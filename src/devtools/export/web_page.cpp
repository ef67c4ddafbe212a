#include "devtools/export/web_page.h"

#include <map>

#include "base/base64.h"
#include "cart/png.h"
#include "devtools/export/bundle_json.h"
#include "devtools/shared/markup.h"

namespace cantrip::devtools {
namespace {

// Replaces each {{name}} in one pass, so that no value is mistaken for a further blank.
std::string fill_blanks(std::string_view form,
                        const std::map<std::string_view, std::string>& values) {
  std::string filled;
  for (size_t start = form.find("{{"); start != form.npos; start = form.find("{{")) {
    filled += form.substr(0, start);
    form.remove_prefix(start + 2);
    const auto value = values.find(form.substr(0, form.find("}}")));
    filled += value == values.end() ? "{{" : value->second;
    if (value != values.end()) form.remove_prefix(value->first.size() + 2);
  }
  return filled += form;
}

}  // namespace

Result<std::string> make_web_page(const console::Bundle& bundle, PageKind kind) {
  const std::optional<std::string_view> module = web_player_files().find("cantrip.wasm.gz");
  if (!module) {
    return Error{{},
                 "this build of cantrip has no web player",
                 Error::Kind::input,
                 "To get it, run `tools/build --web` in cantrip's source folder. That installs "
                 "Emscripten\non Debian and Ubuntu; elsewhere, install Emscripten first."};
  }
  const Result<cart::Cart> cart = bundle.read_cart(bundle.carts.front());
  if (!cart) return cart.error();
  const std::string icon =
      cart::encode_png(cart::Image::from_picture(cart->label.value_or(Picture{})));
  const bool game = kind == PageKind::game;
  return fill_blanks(*web_player_files().find("page.html"),
                     {{"page", game ? "game" : "library"},
                      {"title", game ? xml_escaped(console::cart_title(*cart)) : "cantrip"},
                      {"icon", "data:image/png;base64," + encode_base64(icon)},
                      {"bundle", bundle_to_json(bundle)},
                      {"module", encode_base64(*module)}});
}

}  // namespace cantrip::devtools
