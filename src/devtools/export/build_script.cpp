#include "devtools/export/build_script.h"

#include "base/text.h"
#include "cart/png.h"
#include "devtools/export/pico8_export.h"
#include "devtools/export/prompt_line.h"
#include "session/assets/assets.h"
#include "session/cart_files.h"
#include "session/conversion.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "session/script_folder.h"
#include "session/session.h"

namespace cantrip::devtools {
namespace {

Result<session::Placement> placement_in(const PromptLine& line) {
  session::Placement placement;
  for (const auto& [letter, text] : line.flags) {
    if (letter == 'l') continue;
    int* field = letter == 'x'   ? &placement.x
                 : letter == 'y' ? &placement.y
                 : letter == 's' ? &placement.scale
                                 : nullptr;
    if (field == nullptr) return Error{{}, session::format_text("there is no flag -{}", letter)};
    const int64_t value = parse_integer(text).value_or(-1);
    if (value < 0 || value > cart::max_png_side) {
      return Error{{},
                   session::format_text("-{} needs a number from 0 to {}, not {}", letter,
                                        cart::max_png_side, excerpt(text))};
    }
    *field = static_cast<int>(value);
  }
  return placement;
}

// The console holds the data of the cart that is being built. Its code and label are read from its
// file for each command, as the script may have just written them.
class BuildHost : public session::NoWindow {
 public:
  void attach(session::Session& session) { session_ = &session; }

  Status prompt_command(const std::string& name, const std::string& line,
                        cart::Cart& cart) override {
    folder_ = session_->script_folder();
    if (folder_ == nullptr) return Error{{}, "it does nothing without --write-carts"};
    if (name == "load") {
      save_path_.clear();
      imported_label_.reset();
      return {};
    }
    Status status = carry_out(name, line, cart);
    if (!status) folder_->mark_failed();
    return status;
  }

 private:
  Status carry_out(const std::string& name, const std::string& line, cart::Cart& cart) {
    Result<WorkingCart> working = read_working_cart(cart);
    if (!working) return working.error();
    if (name == "save") return save(*working, std::string(trim(line)));
    if (name == "export") return export_as_pico8(session_->platform(), *working, line, places());
    Status status = import_picture(PromptLine(line, "xys"), working->file);
    cart.rom = working->file.rom;
    return status;
  }

  Result<WorkingCart> read_working_cart(const cart::Cart& cart) const {
    // What cstore() has written must be in the files that are about to be read.
    if (Status status = session_->flush(); !status) return status.error();
    Result<cart::CartFile> file = session::read_cart_file(session_->platform().fs, cart.name);
    if (!file) return file.error();
    const bool is_changed = file->rom != cart.rom || imported_label_;
    file->rom = cart.rom;
    if (imported_label_) file->label = imported_label_;
    return WorkingCart{cart.name, std::move(*file), is_changed};
  }

  ExportPlaces places() const {
    return {[this](const std::string& name) { return folder_->path_to_read(name); },
            [this](const std::string& name) { return folder_->path_to_write(name); },
            session_->options().root, folder_->backups()};
  }

  Status import_picture(const PromptLine& line, cart::CartFile& file) {
    if (line.files.size() != 1) return Error{{}, "import needs the name of one PNG"};
    const Result<session::Placement> placement = placement_in(line);
    if (!placement) return placement.error();
    const Result<std::string> path = folder_->path_to_read(line.files.front());
    if (!path) return path.error();
    const bool is_label = line.flags.contains('l') || to_lower(*path).ends_with(".label.png");
    const Result<session::ImportNotes> notes = session::import_asset(
        session_->platform(), is_label ? session::Asset::label : session::Asset::sprites, *path,
        file, *placement);
    if (!notes) return notes.error();
    if (is_label) imported_label_ = file.label;
    return {};
  }

  // Carries out save(). With no name, it writes the file that was last saved or loaded.
  Status save(const WorkingCart& cart, const std::string& name) {
    const std::string last_path = save_path_.empty() ? cart.path : save_path_;
    const Result<std::string> path = folder_->path_to_write(
        name.empty() ? session_->platform().fs.real_path(last_path) : cart::new_cart_name(name));
    if (!path) return path.error();
    if (Status status = session::check_can_hold_rom(session_->platform().fs, *path); !status) {
      return status;
    }
    save_path_ = *path;
    session::Backups& backups = folder_->backups();
    if (session_->platform().fs.is_same_file(*path, cart.path)) {
      return session::update_cart_file(session_->platform().fs, *path, cart.file, backups);
    }
    // #include lines stay only where they still lead to the same files.
    const bool keeps_includes =
        cart::format_from_name(*path) == cart::CartFormat::p8 &&
        session_->platform().fs.is_same_file(
            session::folder_of(session_->platform().fs.real_path(*path)),
            session::folder_of(session_->platform().fs.real_path(cart.path)));
    if (keeps_includes) {
      return session::write_cart_file(session_->platform().fs, *path, cart.file, &backups);
    }
    const session::Sandbox sandbox(session_->platform().fs, cart.path, session_->options().root);
    return session::convert_cart(session_->platform(), {cart.path, *path}, cart.file, sandbox,
                                 backups);
  }

  session::Session* session_ = nullptr;
  session::ScriptFolder* folder_ = nullptr;
  std::string save_path_;
  std::optional<Picture> imported_label_;
};

}  // namespace

Status run_build_script(const session::Platform& platform, const session::RunOptions& options) {
  BuildHost host;
  Result<session::Session> session = session::Session::open(platform, options, host);
  if (!session) return session.error();
  host.attach(*session);
  while (!session->over()) session->step();
  return session->finish();
}

}  // namespace cantrip::devtools
