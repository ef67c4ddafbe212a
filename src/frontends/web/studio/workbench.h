#pragma once

#include <map>
#include <optional>
#include <string>

#include "devtools/lsp/server.h"
#include "frontends/web/studio/page_platform.h"
#include "studio/debug/stop_outline.h"
#include "studio/editor/editor_session.h"
#include "studio/game/game_screen.h"
#include "studio/shell.h"

namespace cantrip::web {

// One project, open in the studio's page. Its files are in memory under /project, and the page
// copies them to and from the browser's storage. The page has the code editor, and shows the
// shell's picture beside that.
class Workbench {
 public:
  static constexpr std::string_view project_folder = "/project";

  Workbench();

  // Opens the editors on a cart, and plays it.
  Status open(const std::string& cart);
  bool is_open() { return shell_.editors() != nullptr; }
  std::span<const int16_t> step();
  const Picture& picture();

  // Shows the game, or an art editor from 1.
  void show(int editor);
  void restart();
  // Saves a file's code, which the game then takes in.
  Status set_code(const std::string& path, const std::string& code);
  // Puts whatever the editors or the game have yet to write in the files.
  Status save();

  // Returns the editors' copy of a file's code, or null if the cart does not use the file.
  studio::CodeFile* code_file(const std::string& path);
  studio::Document& document() { return shell_.editors()->editor().document(); }
  // Returns null while there is none, as after the cart has shut down.
  studio::GameScreen* game() { return is_open() ? shell_.edited_game() : nullptr; }
  // Returns the game if it is stopped in the debugger, and in view.
  studio::GameScreen* stopped_game();

  PagePlatform page;
  PageDesktop desktop;
  devtools::lsp::Server language_server{page.fs, std::string(project_folder)};
  studio::StopOutline outline;
  studio::Shell& shell() { return shell_; }

 private:
  session::RunOptions prepare();
  Status start_game();

  studio::Shell shell_;
  studio::View view_;
};

}  // namespace cantrip::web
