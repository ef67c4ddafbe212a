#include "devtools/writing/new_project.h"

#include <algorithm>
#include <map>

#include "base/concat.h"
#include "base/text.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::devtools {
namespace {

using Files = std::map<std::string, std::string>;  // by path within the project

// A template's cart has this very name on disk, so that its test can also run in the source tree.
constexpr std::string_view template_cart = "{{name}}.p8";

Files project_files(const std::string& name, const std::string& template_name) {
  Files files;
  for (const EmbeddedFile& file : template_files().files) {
    const std::string_view owner = file.path.substr(0, file.path.find('/'));
    if (owner != template_name) continue;
    const std::string path(file.path.substr(owner.size() + 1));
    files[path == template_cart ? name + ".p8" : path] = replace_all(file.bytes, "{{name}}", name);
  }
  return files;
}

Status check_template(const std::string& template_name) {
  if (template_files().find(concat(template_name, '/', template_cart))) return {};
  std::string message =
      session::format_text("there is no template {}; there are:", excerpt(template_name));
  for (const Template& each : templates) message += concat(' ', each.name);
  return Error{{}, message};
}

Status check_folder(session::FileSystem& fs, const std::string& folder, const std::string& name) {
  // The name is written into a Lua string and a comment.
  const auto is_awkward = [](unsigned char c) { return c == '"' || c == '\\' || c < ' '; };
  if (folder.empty() || name.empty() || std::any_of(name.begin(), name.end(), is_awkward)) {
    return Error{{folder}, "a cart needs a name, without quotes, backslashes or line breaks"};
  }
  const session::FileKind kind = fs.kind(folder);
  if (kind != session::FileKind::missing &&
      (kind != session::FileKind::folder || !fs.list(folder).empty())) {
    return Error{{folder}, "this name is in use; choose another, or an empty folder"};
  }
  return {};
}

}  // namespace

Result<std::string> create_project(session::FileSystem& fs, const std::string& folder,
                                   const std::string& template_name) {
  const std::string name = session::file_name_of(fs.real_path(folder));
  if (Status status = check_template(template_name); !status) return status.error();
  if (Status status = check_folder(fs, folder, name); !status) return status.error();
  for (const auto& [relative, bytes] : project_files(name, template_name)) {
    const std::string path = session::join_path(folder, relative);
    if (Status status = fs.make_folders(session::folder_of(path)); !status) return status.error();
    if (Status status = fs.replace(path, bytes); !status) return status.error();
  }
  return session::join_path(folder, name + ".p8");
}

}  // namespace cantrip::devtools
