#pragma once

#include <string>

// How a WebAssembly module talks to its page. page/shared/module.ts is the other side.
#define EXPORTED(name) extern "C" __attribute__((export_name(#name)))
#define IMPORTED(name) extern "C" __attribute__((import_module("page"), import_name(#name)))

namespace cantrip::web {

// Takes over what the page has written into a block from the export `allocate`.
std::string receive(char* bytes, size_t size);
// Keeps bytes for the page, which reads them before its next call.
const char* answer(std::string bytes);

}  // namespace cantrip::web
