#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/picture.h"
#include "session/platform/platform.h"
#include "studio/menus/recent_carts.h"

namespace cantrip::studio {

// The lists are numbered as in runtime/system/browser.lua.
enum class CartList { recent = 1, shipped, folder, templates };

struct CartListEntry {
  enum class Kind { parent, folder, cart, shipped_cart, cart_template };

  Kind kind = Kind::cart;
  std::string path;
  std::string name;  // all text is UTF-8
};

// What the browser shows of a cart.
struct Cover {
  std::string title;
  std::string note;  // usually its author
  std::shared_ptr<const Picture> label;

  static Cover of(const session::Platform& platform, const CartListEntry& entry);
};

// The lists of carts that the browser shows, and the user's place in them. This outlives the
// browser's screen.
class CartLists {
 public:
  // A list is cut off here, because the browser's 16.16 numbers cannot count much further.
  static constexpr size_t max_entries = 32000;

  // Until a folder is entered, the one that is listed is the working directory. If that has no
  // carts, it is `carts_folder`, once that exists.
  CartLists(session::FileSystem& fs, const RecentCarts& recent, std::string carts_folder);

  CartList current() const { return current_; }
  const std::string& folder() const { return folder_; }
  void select(CartList list);
  void enter(const std::string& folder);

  std::vector<CartListEntry> list() const;

  // Returns the path of the entry to select when a list is next shown.
  const std::string& bookmark() const { return bookmark_; }
  void set_bookmark(const std::string& path) { bookmark_ = path; }

 private:
  session::FileSystem& fs_;
  const RecentCarts& recent_;
  CartList current_;
  std::string folder_;
  std::string carts_folder_;  // empty once a folder has been entered
  std::string bookmark_;
};

}  // namespace cantrip::studio
