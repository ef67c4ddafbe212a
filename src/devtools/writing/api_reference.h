#pragma once

#include <string>

#include "api/api.h"

// The API list, written out for people and for editors.
namespace cantrip::devtools {

// Returns text for a terminal that says how the function is called and what it does, with an
// example.
std::string help_entry(const api::ApiFunction& function);
// Returns the same for a callback such as _init, or an empty string for any other name.
std::string callback_entry(std::string_view name);
// Returns the one sentence of that entry.
std::string_view callback_help(std::string_view name);
// Returns text for a terminal that lists every name by subject.
std::string help_index();

// Returns the text of docs/api.md.
std::string markdown_reference();
// Returns annotations for the Lua language server.
std::string language_server_definitions();

}  // namespace cantrip::devtools
