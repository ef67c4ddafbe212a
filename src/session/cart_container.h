#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "cart/cart_file.h"
#include "console/bundle.h"
#include "session/platform/file_system.h"

// Carts in containers: web exports and zips. The path "game.zip" means the cart that the game
// starts with, and "game.zip/level2.p8" means another.
namespace cantrip::session {

// Returns whether a file of this name belongs in a list of carts.
bool may_hold_carts(const std::string& name);

// Returns the container that `path` names or leads into, if there is one.
std::optional<std::string> container_file(FileSystem& fs, const std::string& path);

// The carts of one file. Below, a `name` is a path within the bundle.
struct FoundCarts {
  // Returns the path of each cart. The first is `path`.
  std::vector<std::string> paths() const;
  std::string path_of(const std::string& name) const;
  // Returns the name of the cart at a path, unless that is outside the container.
  std::optional<std::string> name_of(const std::string& cart) const;

  Result<cart::Cart> read_cart(const std::string& name) const;
  // The code has its #include files pasted in, since nothing else can reach them.
  Result<cart::CartFile> read_cart_file(const std::string& name) const;
  // Gives a cart from the bundle its path and its label, and its messages the container's name.
  Result<cart::Cart> placed(Result<cart::Cart> cart) const;

  std::string path;        // as it was asked for, which means the bundle's first cart
  std::string file;        // the container, or the cart's own file
  std::string script;      // the file that a page's carts came from, if that is another
  console::Bundle bundle;  // empty unless the file is a container
  std::optional<Picture> label;
};

// Reads the carts in any file. One that is not a container has just the one.
Result<FoundCarts> read_carts(FileSystem& fs, const std::string& path);

}  // namespace cantrip::session
