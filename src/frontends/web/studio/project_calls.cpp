// The calls that make, open and edit a project's files.

#include "base/concat.h"
#include "base/text.h"
#include "cart/first_cart.h"
#include "devtools/writing/new_project.h"
#include "frontends/web/studio/calls.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/built_in.h"

namespace cantrip::web {
namespace {

void list_files(session::FileSystem& fs, const std::string& folder,
                std::vector<std::string>& paths) {
  for (const std::string& name : fs.list(folder)) {
    const std::string path = session::join_path(folder, name);
    if (fs.kind(path) == session::FileKind::folder) {
      list_files(fs, path, paths);
    } else {
      paths.push_back(path);
    }
  }
}

std::vector<std::string> files_under(session::FileSystem& fs, std::string_view folder) {
  std::vector<std::string> paths;
  list_files(fs, std::string(folder), paths);
  return paths;
}

// Gives each file a number that changes whenever it is written.
Result<Json> stamps(Workbench& bench, const Json& arguments) {
  Json files = Json::object();
  for (const std::string& path :
       files_under(bench.page.fs, arguments["folder"].get<std::string>())) {
    files[path] = bench.page.fs.stamp(path).time;
  }
  return files;
}

Result<Json> starting_points(Workbench& /*bench*/, const Json& /*arguments*/) {
  Json templates = Json::array();
  for (const devtools::Template& each : devtools::templates) {
    templates.push_back({{"name", each.name}, {"summary", each.summary}});
  }
  Json demos = Json::array();
  for (const EmbeddedFile& file : studio::shipped_files().files) {
    const Result<cart::CartFile> demo = cart::decode_cart_file(std::string(file.path), file.bytes);
    const Json label = demo && demo->label ? Json(*demo->label) : Json();
    demos.push_back({{"name", cart::cart_stem(file.path)}, {"label", label}});
  }
  return Json{{"templates", templates}, {"demos", demos}, {"palette", palette}};
}

// A template names its cart after its folder, so it is made in one of that name first.
Result<Json> copy_template(Workbench& bench, const Json& arguments) {
  session::FileSystem& fs = bench.page.fs;
  const std::string folder = session::join_path("/new", arguments["name"].get<std::string>());
  const Result<std::string> made = devtools::create_project(fs, folder, arguments["template"]);
  if (!made) return made.error();
  for (const std::string& path : files_under(fs, folder)) {
    const Result<std::string> bytes = fs.read(path, cart::max_cart_file_size);
    const Status copied =
        bytes ? fs.replace(concat(Workbench::project_folder, path.substr(folder.size())), *bytes)
              : bytes.error();
    if (!copied) return copied.error();
  }
  return Json();
}

Result<Json> copy_demo(Workbench& bench, const Json& arguments) {
  const std::string name = arguments["name"].get<std::string>() + ".p8";
  return no_value(bench.page.fs.replace(concat(Workbench::project_folder, '/', name),
                                        studio::shipped_files().find(name).value_or("")));
}

// The editors need a .p8, so a cart in another form gets one beside it.
Result<std::string> as_p8(session::FileSystem& fs, const std::string& path,
                          const std::string& bytes) {
  const std::optional<cart::CartFormat> format = cart::detect_format(path, bytes);
  if (format == cart::CartFormat::p8 && cart::format_from_name(path) == format) return path;
  const std::string p8 =
      session::join_path(session::folder_of(path), cart::cart_stem(path) + ".p8");
  if (fs.kind(p8) == session::FileKind::file) return p8;
  const Result<cart::CartFile> file =
      format == cart::CartFormat::lua
          ? cart::listing_of(concat("#include ", session::file_name_of(path)))
          : cart::decode_cart_file(path, bytes);
  const Result<std::string> text =
      file ? cart::encode_cart_file(p8, *file, cart::CartFormat::p8) : file.error();
  const Status written = text ? fs.replace(p8, *text) : text.error();
  if (!written) return written.error();
  if (format != cart::CartFormat::lua) fs.remove(path);
  return p8;
}

Result<std::string> choose_cart(session::FileSystem& fs) {
  std::map<std::string, std::string> files;
  for (const std::string& path : files_under(fs, Workbench::project_folder)) {
    if (Result<std::string> bytes = fs.read(path, cart::max_cart_file_size))
      files[path] = std::move(*bytes);
  }
  if (const std::optional<std::string> first = cart::find_first_cart(files))
    return as_p8(fs, *first, files[*first]);
  for (const auto& [path, bytes] : files) {
    const Result<cart::CartFile> file = cart::decode_cart_file(path, bytes);
    if (!file && (files.size() == 1 || cart::format_from_name(path))) return file.error();
  }
  return Error{{}, "there is no cart here: a .p8, .p8.png, .p8.rom or .lua file"};
}

// Opens the cart that is named, or else the one that the game starts with, and gives its path.
Result<Json> open(Workbench& bench, const Json& arguments) {
  const std::string named = arguments.value("cart", "");
  const Result<std::string> cart =
      bench.page.fs.kind(named) == session::FileKind::file ? named : choose_cart(bench.page.fs);
  const Status opened = cart ? bench.open(*cart) : cart.error();
  return opened ? Result<Json>(Json(*cart)) : opened.error();
}

// Lists the files with code to edit: the cart, what it includes, and any other .lua.
Result<Json> code_files(Workbench& bench, const Json& /*arguments*/) {
  Json files = Json::array();
  bench.document().update_includes();
  for (const studio::CodeFile* file : bench.document().code_files()) {
    files.push_back(
        {{"path", file->path()}, {"code", file->text().text()}, {"firstLine", file->first_line()}});
  }
  for (const std::string& path : files_under(bench.page.fs, Workbench::project_folder)) {
    if (cart::format_from_name(path) != cart::CartFormat::lua || bench.code_file(path) != nullptr)
      continue;
    const Result<std::string> bytes = bench.page.fs.read(path, cart::max_cart_file_size);
    if (bytes)
      files.push_back({{"path", path}, {"code", normalize_text(*bytes)}, {"firstLine", 1}});
  }
  return files;
}

Result<Json> set_code(Workbench& bench, const Json& arguments) {
  return no_value(bench.set_code(arguments["path"], arguments["code"]));
}

Result<Json> remove_file(Workbench& bench, const Json& arguments) {
  const std::string path = arguments["path"];
  if (bench.code_file(path) != nullptr)
    return Error{{path}, "the cart uses this file; remove its #include first"};
  bench.page.fs.remove(path);
  return Json();
}

Result<Json> save(Workbench& bench, const Json& /*arguments*/) { return no_value(bench.save()); }

Result<Json> tell_language_server(Workbench& bench, const Json& arguments) {
  return Json(bench.language_server.handle(arguments["message"].get<std::string>()));
}

}  // namespace

Calls project_calls() {
  return {{"stamps", stamps},
          {"starting_points", starting_points},
          {"copy_template", copy_template},
          {"copy_demo", copy_demo},
          {"open", open},
          {"code_files", code_files},
          {"set_code", set_code},
          {"remove_file", remove_file},
          {"save", save},
          {"tell_language_server", tell_language_server}};
}

}  // namespace cantrip::web
