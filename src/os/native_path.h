#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cantrip::os {

namespace stdfs = std::filesystem;

stdfs::path native_path(std::string_view utf8);
// The result has forward slashes.
std::string utf8_path(const stdfs::path& path);

}  // namespace cantrip::os
