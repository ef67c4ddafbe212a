#include "devtools/lsp/uri.h"

#include "base/text.h"
#include "session/format_text.h"

namespace cantrip::devtools::lsp {

std::string path_of_uri(std::string_view uri) {
  if (!uri.starts_with("file:")) return std::string(uri);
  uri.remove_prefix(5);
  for (const std::string_view this_machine : {"///", "//localhost/"}) {
    if (uri.starts_with(this_machine)) uri.remove_prefix(this_machine.size() - 1);
  }
  std::string path;
  for (size_t at = 0; at < uri.size(); ++at) {
    const bool is_escape = uri[at] == '%' && at + 2 < uri.size() &&
                           digit_value(uri[at + 1], 16) >= 0 && digit_value(uri[at + 2], 16) >= 0;
    path += is_escape ? static_cast<char>(digit_value(uri[at + 1]) * 16 + digit_value(uri[at + 2]))
                      : uri[at];
    if (is_escape) at += 2;
  }
  // A Windows path is written as /C:/games.
  const bool has_drive = path.size() > 2 && path[0] == '/' && is_letter(path[1]) && path[2] == ':';
  return has_drive ? path.substr(1) : path;
}

std::string uri_of_path(std::string_view path) {
  std::string uri = path.starts_with("//")  ? "file:"
                    : path.starts_with('/') ? "file://"
                                            : "file:///";
  for (const char c : path) {
    if (is_letter(c) || is_digit(c) ||
        std::string_view("/:-._~").find(c) != std::string_view::npos) {
      uri += c;
    } else {
      uri += session::format_text("%{:02X}", static_cast<uint8_t>(c));
    }
  }
  return uri;
}

}  // namespace cantrip::devtools::lsp
