#include "devtools/export/bundle_json.h"

#include <nlohmann/json.hpp>

#include "base/base64.h"
#include "base/text.h"

namespace cantrip::devtools {
namespace {

using nlohmann::json;

constexpr int version = 1;

std::optional<std::string> file_from_json(const json& file) {
  const bool is_text = file.contains("text");
  const auto content = file.find(is_text ? "text" : "base64");
  if (content == file.end() || !content->is_string()) return std::nullopt;
  return is_text ? content->get<std::string>() : decode_base64(content->get<std::string>());
}

}  // namespace

std::string bundle_to_json(const console::Bundle& bundle) {
  json files = json::object();
  for (const auto& [path, bytes] : bundle.files) {
    files[path] = is_utf8(bytes) ? json{{"text", bytes}} : json{{"base64", encode_base64(bytes)}};
  }
  const json whole = {{"version", version}, {"carts", bundle.carts}, {"files", files}};
  return replace_all(whole.dump(-1, ' ', false, json::error_handler_t::replace), "<", "\\u003c");
}

std::optional<console::Bundle> bundle_from_json(std::string_view text) {
  json whole = json::parse(text, nullptr, false);
  if (!whole.is_object() || whole["version"] != version || !whole["carts"].is_array() ||
      whole["carts"].empty() || !whole["files"].is_object()) {
    return std::nullopt;
  }
  console::Bundle bundle;
  for (const json& cart : whole["carts"]) {
    if (!cart.is_string()) return std::nullopt;
    bundle.carts.push_back(cart.get<std::string>());
  }
  for (const auto& [path, file] : whole["files"].items()) {
    std::optional<std::string> bytes = file_from_json(file);
    if (!bytes) return std::nullopt;
    bundle.files[path] = std::move(*bytes);
  }
  return bundle;
}

}  // namespace cantrip::devtools
