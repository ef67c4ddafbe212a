#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cart/cart_file.h"
#include "session/platform/file_system.h"

namespace cantrip::studio {

// What the library knows of one file. Paths and ids are UTF-8, and other text is displayable().
struct CartInfo {
  std::string path;
  int64_t time = 0;  // the file's stamp when it was found
  uint64_t size = 0;
  std::string name;   // the file's, without its extensions
  std::string title;  // the name, if the cart has none or has not been read
  std::string author;
  std::string problem;  // why the file is broken, if it is
  bool is_read = false;
  bool is_hidden = false;  // it is a page, a script or a zip that is not known to hold a game
  bool has_label = false;
  std::string save_id;  // what it passes to cartdata(), if that is a plain string
  // The stems, in lower case, of the carts that it loads. One that ends in * is the start of a stem
  // that the code completes.
  std::vector<std::string> loads;
  int32_t bundled_parts = 0;  // the other carts in a web export or a zip
  std::string script;         // the file that a page's carts are in, if that is another

  template <class Io>
  void fields(Io& io) {
    io(path, time, size, name, title, author, problem, is_read, is_hidden, has_label, save_id,
       loads, bundled_parts, script);
  }
};

// Something that the library can list.
struct ListEntry {
  enum class Kind { parent, folder, cart, demo, cart_template };

  Kind kind = Kind::cart;
  std::shared_ptr<const CartInfo> info;
  bool is_in_library = false;
  bool is_in_folder = false;  // the one that is being browsed
  bool is_pico8_favourite = false;
  int parts = 0;  // how many other carts belong to its game
  int main = -1;  // if it is such a part, the catalog's index of the cart that starts the game
};

// Returns what can be said of a file from its path alone.
CartInfo unread_cart(const std::string& path, session::FileStamp stamp = {});
// Each fills in the rest.
void describe_cart(CartInfo& info, const cart::CartFile& file);
void read_cart_info(CartInfo& info, session::FileSystem& fs);

// Returns a title without the punctuation at its start, which is how titles are sorted.
std::string_view sorting_title(const CartInfo& info);
// Returns the letter that a cart is filed under, or '#' if it comes before a, or '~' after z.
char initial_of(const CartInfo& info);

}  // namespace cantrip::studio
