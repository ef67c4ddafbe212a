#include "frontends/web/studio/workbench.h"

#include <tuple>
#include <utility>

#include "cart/cart_file.h"
#include "session/platform/paths.h"

namespace cantrip::web {
namespace {

void flatten(const studio::Inset& inset, Picture& picture) {
  const studio::Rect area = studio::Rect{inset.x, inset.y, inset.size, inset.size}.overlap(
      {0, 0, screen_size, screen_size});
  for (int y = area.y; y < area.bottom(); ++y) {
    const int row = (y - inset.y) * screen_size / inset.size;
    for (int x = area.x; x < area.right(); ++x) {
      picture[y * screen_size + x] =
          (*inset.picture)[row * screen_size + (x - inset.x) * screen_size / inset.size];
    }
  }
}

}  // namespace

Workbench::Workbench() : shell_(page.platform, desktop, prepare(), {.has_browser = false}) {}

// A page cannot quit, and leaves these keys to the browser.
session::RunOptions Workbench::prepare() {
  const std::string& data = page.platform.default_data_folder;
  std::ignore = page.fs.make_folders(data);
  std::ignore = page.fs.make_folders(std::string(project_folder));
  std::ignore =
      page.fs.replace(session::join_path(data, "settings.txt"),
                      "version = 1\n[keys]\nquit = none\nfull_screen = none\nslots = none\n"
                      "reload_mode = none\n[controller]\nslots = none\n");
  return {.root = std::string(project_folder)};
}

Status Workbench::open(const std::string& cart) {
  if (Status opened = shell_.edit({.cart = cart, .root = std::string(project_folder)}); !opened)
    return opened;
  return start_game();
}

// A cart that cannot be read starts as a blank one, and begins by itself when it has been mended.
Status Workbench::start_game() {
  Result<cart::Cart> cart = shell_.editors()->read_cart();
  const Result<studio::GameScreen*> started =
      shell_.play_edited(cart ? std::move(*cart) : cart::blank_cart(document().cart_path()));
  if (!started) return started.error();
  outline.refresh();
  shell_.step();
  return {};
}

std::span<const int16_t> Workbench::step() {
  if (!is_open()) return {};
  const std::span<const int16_t> samples = shell_.step();
  if (document().unsaved()) shell_.check(document().save());
  return samples;
}

const Picture& Workbench::picture() {
  shell_.draw(view_);
  // Labels and thumbnails lose their detail, since the page has only the screen's pixels.
  for (const studio::Inset& inset : view_.insets) flatten(inset, view_.picture);
  return view_.picture;
}

void Workbench::show(int editor) {
  if (editor > 0) {
    shell_.show_editors();
    shell_.editors()->show_art(editor);
  } else if (shell_.has_screen_below() || game() == nullptr) {
    if (!shell_.return_to_game()) shell_.check(start_game());
  }
  shell_.step();
}

void Workbench::restart() { shell_.check(start_game()); }

studio::CodeFile* Workbench::code_file(const std::string& path) {
  document().update_includes();
  for (studio::CodeFile* file : document().code_files()) {
    if (file->path() == path) return file;
  }
  return nullptr;
}

Status Workbench::set_code(const std::string& path, const std::string& code) {
  studio::CodeFile* file = code_file(path);
  if (file == nullptr) return page.fs.replace(path, code);
  file->text().assign(code);
  return document().save();
}

Status Workbench::save() {
  if (studio::GameScreen* playing = game()) playing->suspend();
  return document().unsaved() ? document().save() : Status{};
}

studio::GameScreen* Workbench::stopped_game() {
  studio::GameScreen* playing = game();
  return playing != nullptr && playing->is_at_prompt() && !shell_.has_screen_below() ? playing
                                                                                     : nullptr;
}

}  // namespace cantrip::web
