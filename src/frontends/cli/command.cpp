#include "frontends/cli/command.h"

#include "base/text.h"

namespace cantrip::cli {

Exit exit_for(const Status& status) {
  if (status) return Exit::success;
  return status.error().kind == Error::Kind::cart ? Exit::cart_failed : Exit::bad_input;
}

Exit conclude(const session::Platform& platform, const Status& status) {
  if (!status) platform.terminal.report(status.error());
  return exit_for(status);
}

void Arguments::set(std::string name, std::vector<std::string> values) {
  values_[std::move(name)] = std::move(values);
}

bool Arguments::has(std::string_view name) const { return values_.contains(name); }

std::string Arguments::text(std::string_view name) const {
  const std::vector<std::string> all = texts(name);
  return all.empty() ? "" : all.back();
}

std::vector<std::string> Arguments::texts(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::optional<int64_t> Arguments::number(std::string_view name) const {
  return parse_integer(text(name));
}

int Arguments::number_or(std::string_view name, int otherwise) const {
  return static_cast<int>(number(name).value_or(otherwise));
}

}  // namespace cantrip::cli
