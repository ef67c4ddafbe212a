#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cantrip {

std::string encode_base64(std::string_view bytes);
// Decodes base64, ignoring white space. Malformed text gives no value.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace cantrip
