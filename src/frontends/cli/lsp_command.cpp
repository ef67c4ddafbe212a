#include "devtools/lsp/transport.h"
#include "frontends/cli/command.h"
#include "session/cart_files.h"

namespace cantrip::cli {
namespace {

Exit serve_editor(const session::Platform& platform, const Arguments& arguments) {
  const std::string root = arguments.text("--root");
  if (const auto sandbox = session::open_sandbox(platform.fs, {}, root); !sandbox) {
    return conclude(platform, sandbox.error());
  }
  devtools::lsp::Server server(platform.fs, root);
  devtools::lsp::serve(server, platform.terminal);
  // The protocol asks for status 1 if the client leaves without a shutdown.
  return server.was_shut_down() ? Exit::success : Exit::cart_failed;
}

}  // namespace

Command lsp_command() {
  return {"lsp",
          "Serve an editor with errors, completion, renaming and more",
          {
              {"--stdio", "Has no effect; some editors add it"},
              root_option,
          },
          serve_editor,
          "Speaks the Language Server Protocol on standard input and output.\n"
          "Your editor starts it, for .p8 files and the files that they include."};
}

}  // namespace cantrip::cli
