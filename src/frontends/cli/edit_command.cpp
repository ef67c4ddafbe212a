#include "frontends/cli/command.h"
#include "frontends/cli/window_flags.h"
#include "frontends/sdl/player.h"
#include "os/native.h"
#include "session/cart_files.h"
#include "session/platform/paths.h"
#include "session/run_options.h"

namespace cantrip::cli {
namespace {

// A folder that `cantrip new` has made stands for its cart.
Result<std::string> cart_named(session::FileSystem& fs, const std::string& path) {
  if (fs.kind(path) != session::FileKind::folder) return path;
  std::string cart = session::normal_path(
      session::join_path(path, session::file_name_of(fs.real_path(path)) + ".p8"));
  if (fs.kind(cart) == session::FileKind::file) return cart;
  return Error{{path}, "this is a folder; name the cart in it that you want to edit"};
}

Exit run(const session::Platform& platform, const Arguments& arguments) {
  const Result<std::string> cart = cart_named(platform.fs, arguments.text("CART"));
  if (!cart) return conclude(platform, cart.error());
  const session::RunOptions options{
      .cart = *cart, .root = arguments.text("--root"), .data_dir = arguments.text("--data-dir")};
  if (const auto sandbox = session::open_sandbox(platform.fs, options.cart, options.root);
      !sandbox) {
    return conclude(platform, sandbox.error());
  }
  os::native::catch_interrupts();
  const sdl::WindowResult result = sdl::edit(platform, options, window_options(arguments));
  return result ? exit_for(*result) : conclude(platform, result.error());
}

}  // namespace

Command edit_command() {
  return {"edit", "Edit a cart's code, sprites, map, sound effects and music",
          with_window_flags({
              {"CART", "A .p8, .p8.png or .p8.rom. One that does not exist starts blank"},
              {"--data-dir DIR", "Where saves and unsaved work go. Default: the usual place"},
              root_option,
          }),
          run,
          "Ctrl+E switches between editing and playing, Ctrl+S saves, and F1 lists the keys.\n"
          "Ctrl+5 opens the code. You can use your text editor at the same time."};
}

}  // namespace cantrip::cli
