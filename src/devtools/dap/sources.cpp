#include "devtools/dap/sources.h"

#include <algorithm>

#include "base/text.h"
#include "cart/cart_file.h"
#include "devtools/lsp/uri.h"
#include "session/platform/paths.h"

namespace cantrip::devtools::dap {

void Sources::configure(Arguments& arguments) {
  first_line_ = arguments.flag("linesStartAt1", true) ? 1 : 0;
  first_column_ = arguments.flag("columnsStartAt1", true) ? 1 : 0;
  uses_uris_ = arguments.text_or("pathFormat") == "uri";
}

std::string Sources::read_path(Arguments& arguments, const char* name) const {
  const std::string text = arguments.text(name);
  std::string path = uses_uris_ ? lsp::path_of_uri(text) : text;
  if (path.empty() || path.find('\0') != std::string::npos) arguments.refuse(name, "a path");
  return path;
}

std::string Sources::read_source(Arguments& arguments) {
  Arguments source = arguments.object("source");
  const auto number = static_cast<size_t>(source.optional_number("sourceReference").value_or(0));
  if (number >= 1 && number <= numbered_.size()) return numbered_[number - 1];
  const std::string path = read_path(source, "path");
  if (!source) return {};
  std::string real_path = fs_.real_path(path);
  spellings_[real_path] = source.text("path");
  return real_path;
}

Json Sources::encode_source(const std::string& file) {
  Json source;
  source["name"] = session::file_name_of(file);
  const std::optional<cart::CartFormat> format = cart::format_from_name(file);
  if (fs_.kind(file) == session::FileKind::file && format != cart::CartFormat::png &&
      format != cart::CartFormat::rom) {
    // An editor would open a second copy of a file if it were given another path to it.
    const std::string real_path = fs_.real_path(file);
    const auto known = spellings_.find(real_path);
    const std::string& path = session::is_absolute(file) ? file : real_path;
    source["path"] = known != spellings_.end() ? known->second
                     : uses_uris_              ? lsp::uri_of_path(path)
                                               : path;
    return source;
  }
  auto found = std::find(numbered_.begin(), numbered_.end(), file);
  if (found == numbered_.end()) found = numbered_.insert(found, file);
  source["sourceReference"] = found - numbered_.begin() + 1;
  return source;
}

Json Sources::encode_place(const debug::Location& location) {
  Json json;
  json["source"] = encode_source(location.file);
  json["line"] = location.line - 1 + first_line_;
  json["column"] = location.column + first_column_;
  return json;
}

Json Sources::encode_range(const debug::Location& location) const {
  Json json;
  json["endLine"] = json["line"] = location.line - 1 + first_line_;
  json["column"] = location.column + first_column_;
  json["endColumn"] = location.end_column + first_column_;
  return json;
}

Result<Json> Sources::content(Arguments& arguments, const Source& code) {
  const auto number =
      static_cast<size_t>(arguments.has("source") && !arguments.has("sourceReference")
                              ? arguments.object("source").number("sourceReference")
                              : arguments.number("sourceReference"));
  if (!arguments) return arguments.error();
  if (number < 1 || number > numbered_.size()) return Error{{}, "there is no such source"};
  std::string text;
  std::string_view rest = code.text;
  for (int line = 1, last_line = 1; !rest.empty(); ++line) {
    const std::string_view line_text = take_line(rest);
    const Place place = code.place(line);
    // A file that is included twice is given once.
    if (place.file != numbered_[number - 1] || (!text.empty() && place.line <= last_line)) continue;
    for (; last_line < place.line; ++last_line) text += '\n';
    text += code.typed.to_utf8(line_text);
  }
  Json body;
  body["content"] = std::move(text);
  body["mimeType"] = "text/x-lua";
  return body;
}

}  // namespace cantrip::devtools::dap
