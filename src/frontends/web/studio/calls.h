#pragma once

#include <map>
#include <string_view>

#include <nlohmann/json.hpp>

#include "frontends/web/studio/workbench.h"

// The page works its Workbench by calls that take and give JSON. page/studio/workbench.ts has the
// type of each. Paths are whole, such as "/project/main.lua".
namespace cantrip::web {

using Json = nlohmann::json;
using Call = Result<Json> (*)(Workbench& bench, const Json& arguments);
using Calls = std::map<std::string_view, Call>;

Calls project_calls();
Calls play_calls();
Calls tool_calls();

inline Result<Json> no_value(const Status& status) {
  return status ? Result<Json>(Json()) : status.error();
}

inline Json to_json(const Place& place) { return {{"file", place.file}, {"line", place.line}}; }

}  // namespace cantrip::web
