#include "os/shared_library.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace cantrip::os {

std::optional<SharedLibrary> SharedLibrary::open(std::span<const char* const> names) {
  for (const char* name : names) {
#ifdef _WIN32
    void* handle = LoadLibraryA(name);
#else
    void* handle = dlopen(name, RTLD_NOW | RTLD_LOCAL);
#endif
    if (handle != nullptr) return SharedLibrary(handle);
  }
  return std::nullopt;
}

void* SharedLibrary::find_symbol(const char* name) const {
#ifdef _WIN32
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
#else
  return dlsym(handle_, name);
#endif
}

}  // namespace cantrip::os
