#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

namespace cantrip {

// An empty folder, which goes with this object.
class TemporaryFolder {
 public:
  TemporaryFolder() { REQUIRE(std::filesystem::create_directory(native(root_))); }
  ~TemporaryFolder() { std::filesystem::remove_all(native(root_)); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::string path(const std::string& name) const { return root_ + "/" + name; }

  // Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories(native(path(name)).parent_path());
    std::ofstream(native(path(name)), std::ios::binary) << bytes;
    return path(name);
  }

 private:
  static std::filesystem::path native(const std::string& utf8) {
    return std::u8string(utf8.begin(), utf8.end());
  }
  static std::string unused_path() {
    const std::string name = "cantrip-" + std::to_string(std::random_device()());
    const std::u8string path = (std::filesystem::temp_directory_path() / name).generic_u8string();
    return {path.begin(), path.end()};
  }

  std::string root_ = unused_path();
};

}  // namespace cantrip
