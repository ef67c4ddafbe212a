#include "api/api.h"

#include <algorithm>
#include <unordered_map>

namespace cantrip::api {
namespace {

constexpr std::array<ApiFunction, api_function_count> functions = {{
#define CANTRIP_API(number, name, group, scope, parameters, help, example) \
  {Api::fn_##name, #name, ApiGroup::group, ApiScope::scope, parameters, help, example},
#include "api/functions.def"
#undef CANTRIP_API
}};

constexpr bool numbered_in_order() {
  size_t expected = 0;
  for (const ApiFunction& function : functions) {
    if (static_cast<size_t>(function.id) != expected++) return false;
  }
  return true;
}
static_assert(numbered_in_order(), "functions.def is only appended to, with the next number");
static_assert(api_function_count <= 200, "the numbers from 200 on name the console's own natives");

}  // namespace

std::vector<std::string_view> ApiFunction::forms() const {
  constexpr std::string_view separator = " | ";
  std::vector<std::string_view> found;
  std::string_view rest = parameters;
  for (size_t end = rest.find(separator); end != rest.npos; end = rest.find(separator)) {
    found.push_back(rest.substr(0, end));
    rest.remove_prefix(end + separator.size());
  }
  found.push_back(rest);
  return found;
}

std::optional<int> ApiFunction::most_arguments() const {
  int most = 0;
  for (const std::string_view form : forms()) {
    if (form.ends_with("...")) return std::nullopt;
    if (form.empty()) continue;
    most = std::max(most, 1 + static_cast<int>(std::count(form.begin(), form.end(), ',')));
  }
  return most;
}

std::span<const ApiFunction> api_functions() { return functions; }

std::span<const ApiFunction> api_globals() {
  static const auto globals = [] {
    std::vector<ApiFunction> kept(functions.begin(), functions.end());
    std::erase_if(kept, [](const ApiFunction& each) { return each.scope == ApiScope::withdrawn; });
    return kept;
  }();
  return globals;
}

const ApiFunction* find_api(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const ApiFunction*> index;
    for (const ApiFunction& function : api_globals()) index.emplace(function.name, &function);
    return index;
  }();
  const auto found = by_name.find(name);
  return found != by_name.end() ? found->second : nullptr;
}

}  // namespace cantrip::api
