#include "studio/files/file_menu.h"

#include <array>
#include <utility>

#include "base/concat.h"
#include "base/text.h"
#include "devtools/writing/new_project.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/editor/editor_session.h"
#include "studio/files/exports.h"
#include "studio/files/file_names.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

using WriteFile = std::function<Status(QuestionScreen& screen, const std::string& path)>;

struct ExportForm {
  std::string_view noun;
  std::string_view extension;
  std::string_view about;
};

std::array<ExportForm, 4> export_forms(const session::Platform& platform) {
  return {{
      {"a picture", ".p8.png", "the whole cart in a picture, which pico-8 plays too."},
      {"a web page", ".html", "one file that plays in any browser."},
      {"a zipped page", ".zip", "the web page, packed for sites such as itch.io."},
      {"a program", to_lower(platform.program_path).ends_with(".exe") ? ".exe" : "",
       "a program for computers like this one."},
  }};
}

Document& open_document(Shell& shell) { return shell.editors()->editor().document(); }

// New files go beside the cart, or with the user's own carts if it is a demo.
std::string folder_for_files(Shell& shell) {
  const Document& document = open_document(shell);
  if (document.is_built_in()) return shell.carts_folder();
  return shell.platform().fs.real_path(session::folder_of(document.cart_path()));
}

Question::Action asking(std::function<Question()> make) {
  return [make = std::move(make)](QuestionScreen& screen) {
    screen.ask(make());
    return Status{};
  };
}

Question::Action showing_folder(Shell& shell, std::string folder) {
  return [&shell, folder = std::move(folder)](QuestionScreen& /*screen*/) {
    return shell.desktop().show_folder(folder);
  };
}

// The first choice replaces nothing, so that one Enter too many does no harm.
Question ask_to_replace(const std::string& path, const Question& for_name, const WriteFile& write) {
  return {"this name is in use",
          session::format_text("there is already a file\n{}", path),
          {{"choose another name", asking([for_name] { return for_name; })},
           {"replace it", [path, write](QuestionScreen& screen) { return write(screen, path); }}}};
}

// A question for the name of a file, and what is then done with its path.
struct FileRequest {
  std::string title;
  std::string about;
  std::string verb;
  std::string name;
  std::string extension;
  WriteFile write;
};

Question ask_for_file(Shell& shell, const FileRequest& request) {
  const std::string folder = folder_for_files(shell);
  const auto confirm = [&shell, folder, request](QuestionScreen& screen) -> Status {
    session::FileSystem& fs = shell.platform().fs;
    const Result<std::string> path =
        path_for_name(shell.platform(), folder, screen.name(), request.extension);
    if (!path) return path.error();
    if (fs.kind(*path) == session::FileKind::missing) return request.write(screen, *path);
    if (fs.kind(*path) != session::FileKind::file) {
      return Error{{*path}, "a folder or a device has this name; choose another"};
    }
    FileRequest again = request;
    again.name = screen.name();
    screen.ask(ask_to_replace(*path, ask_for_file(shell, again), request.write));
    return {};
  };
  return {request.title,
          session::format_text("{}\nit goes in\n{}", request.about, folder),
          {{request.verb, confirm, request.extension}, {"cancel"}},
          request.name};
}

Question ask_to_export(Shell& shell, const ExportForm& form) {
  const auto write = [&shell](QuestionScreen& screen, const std::string& path) -> Status {
    const Result<std::vector<std::string>> warnings =
        export_document(shell.platform(), open_document(shell), path,
                        shell.editors()->options().root, shell.data_folder());
    if (!warnings) return warnings.error();
    std::string text = concat("it is now in\n", path);
    for (const std::string& warning : *warnings) text += concat("\n● ", warning);
    screen.ask({"exported",
                text,
                {{"ok"}, {"show the folder", showing_folder(shell, session::folder_of(path))}}});
    return {};
  };
  return ask_for_file(shell, {concat("export ", form.noun), std::string(form.about), "export",
                              cart::cart_stem(open_document(shell).cart_path()),
                              std::string(form.extension), write});
}

Question::Action saving(Shell& shell, Question::Action then) {
  return [&shell, then = std::move(then)](QuestionScreen& screen) -> Status {
    if (open_document(shell).needs_name()) {
      screen.ask(ask_to_save_as(shell, then));
      return {};
    }
    // If saving fails, the user has been told, and goes back to the editors.
    return shell.editors()->save() && then ? then(screen) : Status{};
  };
}

Question::Action discarding(Shell& shell, Question::Action then) {
  return [&shell, then = std::move(then)](QuestionScreen& screen) {
    shell.editors()->editor().discard();
    return then ? then(screen) : Status{};
  };
}

Question ask_to_discard(Shell& shell) {
  return {"discard changes?",
          "the code, art, sound and label go back to how they were last saved.",
          {{"cancel"}, {"discard them", discarding(shell, {})}}};
}

Question ask_for_template(Shell& shell) {
  Question question{"new cart", "what should it start from?"};
  for (const devtools::Template& each : devtools::templates) {
    const std::string name(each.name);
    question.choices.push_back({name, asking([&shell, name] { return ask_to_create(shell, name); }),
                                std::string(each.summary)});
  }
  return question;
}

}  // namespace

Question file_menu(Shell& shell) {
  const Document& document = open_document(shell);
  const bool is_saved = document.exists() && !document.unsaved();
  Question menu{"file",
                document.is_built_in() ? concat(cart::cart_stem(document.path()), ", a demo")
                                       : concat(shell.platform().fs.real_path(document.path()),
                                                is_saved ? "" : "\nhas changes that are not saved"),
                {{"save", saving(shell, {}), "ctrl+s"},
                 {"save as..", asking([&shell] { return ask_to_save_as(shell); }), ".p8"}}};
  for (const ExportForm& form : export_forms(shell.platform())) {
    menu.choices.push_back({concat("export ", form.noun, ".."),
                            asking([&shell, form] { return ask_to_export(shell, form); }),
                            std::string(form.extension)});
  }
  if (!document.is_built_in()) {
    menu.choices.push_back({"show the folder", showing_folder(shell, folder_for_files(shell))});
  }
  menu.choices.push_back({"new cart..", asking([&shell] { return ask_for_template(shell); })});
  menu.choices.push_back({"open another cart",
                          [&shell](QuestionScreen& /*screen*/) {
                            shell.browse();
                            return Status{};
                          },
                          shell.key_for(Hotkey::browser)});
  if (document.unsaved()) {
    menu.choices.push_back(
        {"discard changes..", asking([&shell] { return ask_to_discard(shell); })});
  }
  return menu;
}

Question ask_to_save_as(Shell& shell, Question::Action then) {
  Document& document = open_document(shell);
  const auto write = [&shell, then = std::move(then)](QuestionScreen& screen,
                                                      const std::string& path) -> Status {
    if (cart::format_from_name(path.substr(0, path.rfind('.')))) {
      return Error{{}, "a cart is saved as a .p8; the file menu can export a .p8.png"};
    }
    const Status saved = shell.save_edited_as(path);
    return saved && then ? then(screen) : saved;
  };
  const std::string about =
      document.needs_name() ? "your changes go into a copy, and the original stays as it is."
      : document.cart_files().size() > 1
          ? "you go on in the copy. it has the code of the included files pasted in."
          : "you go on in the copy.";
  const std::string name = unused_name(shell.platform().fs, folder_for_files(shell),
                                       cart::cart_stem(document.cart_path()), ".p8");
  return ask_for_file(shell, {"save as", about, "save", name, ".p8", write});
}

Question ask_to_leave(Shell& shell, const Question::Action& then) {
  return {
      "save first?",
      session::format_text("{} has changes that are not saved.",
                           session::file_name_of(open_document(shell).path())),
      {{"save them", saving(shell, then)}, {"discard them", discarding(shell, then)}, {"cancel"}}};
}

Question ask_to_create(Shell& shell, const std::string& template_name) {
  const std::string folder = shell.carts_folder();
  const auto create = [&shell, folder, template_name](QuestionScreen& screen) -> Status {
    Result<std::string> path = path_for_name(shell.platform(), folder, screen.name(), ".p8");
    if (!path) return path.error();
    path->resize(path->size() - std::string_view(".p8").size());
    const Result<std::string> cart =
        devtools::create_project(shell.platform().fs, *path, template_name);
    if (!cart) return cart.error();
    Status opened = shell.edit_file(*cart);
    if (opened) shell.notify(session::format_text("made {}", *cart));
    return opened;
  };
  Question for_name{"new cart",
                    session::format_text("it gets a folder of its own in\n{}", folder),
                    {{"make it", create}, {"cancel"}},
                    unused_name(shell.platform().fs, folder, "game", "")};
  if (shell.editors() == nullptr || !shell.editors()->should_ask()) return for_name;
  return ask_to_leave(shell, asking([for_name] { return for_name; }));
}

}  // namespace cantrip::studio
