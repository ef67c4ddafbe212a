#pragma once

#include <string>

#include "base/result.h"
#include "cart/cart.h"
#include "cart/cart_file.h"
#include "cart/load.h"
#include "session/backups.h"
#include "session/platform/file_system.h"
#include "session/sandbox.h"

// Carts on disk. The readers that take no sandbox also open containers; see cart_container.h.
namespace cantrip::session {

// Each reads a cart and its #include files, ready to run. `root` is what --root says, or empty.
Result<cart::Cart> read_cart(FileSystem& fs, const std::string& path, const std::string& root = {});
Result<cart::Cart> read_cart(FileSystem& fs, const std::string& path, const Sandbox& sandbox);
// Reads the cart's own file, and leaves its #include lines as they are.
Result<cart::CartFile> read_cart_file(FileSystem& fs, const std::string& path);
// Fails if `root`, which is what --root says, is given and is not a folder.
Result<Sandbox> open_sandbox(FileSystem& fs, const std::string& cart, const std::string& root);
// Returns a function with which expand_includes() reads the files that `cart` includes.
cart::IncludeResolver include_resolver(FileSystem& fs, const std::string& cart, Sandbox sandbox);

// Writes a cart in the format that its extension names. `backups` may be null only for cantrip's
// own files.
Status write_cart_file(FileSystem& fs, const std::string& path, const cart::CartFile& file,
                       Backups* backups = nullptr);
// Fails if `path` is a .lua listing, or is there and is not a file.
Status check_can_hold_rom(FileSystem& fs, const std::string& path);
// Makes the cart at `path` hold `file`, and disturbs as little as it can: of a .p8 only the
// sections that differ are rewritten. Read the cart just before, so that no other edit is undone.
Status update_cart_file(FileSystem& fs, const std::string& path, const cart::CartFile& file,
                        Backups& backups);

}  // namespace cantrip::session
