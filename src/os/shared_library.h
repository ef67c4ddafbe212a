#pragma once

#include <optional>
#include <span>

namespace cantrip::os {

// A library that is loaded only when it is needed, and then stays until the program ends.
class SharedLibrary {
 public:
  // Loads the first of these that can be loaded.
  static std::optional<SharedLibrary> open(std::span<const char* const> names);

  // Sets `function` to the library's function of this name.
  template <typename Function>
  void find(Function& function, const char* name) {
    function = reinterpret_cast<Function>(find_symbol(name));
    if (function == nullptr) missing_ = name;
  }
  // Returns the name of a function that was not found, or null.
  const char* missing() const { return missing_; }

 private:
  explicit SharedLibrary(void* handle) : handle_(handle) {}
  void* find_symbol(const char* name) const;

  void* handle_;
  const char* missing_ = nullptr;
};

}  // namespace cantrip::os
