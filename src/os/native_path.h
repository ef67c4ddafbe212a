#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// For the few source files that need std::filesystem; os/paths.h serves the rest.
namespace cantrip {

std::filesystem::path native_path(std::string_view utf8);
// With forward slashes.
std::string utf8_path(const std::filesystem::path& path);

}  // namespace cantrip
