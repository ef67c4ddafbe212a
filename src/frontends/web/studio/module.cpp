// The exports of the studio's module. page/studio/workbench.ts is the other side of each.

#include <memory>

#include "frontends/web/shared/devices.h"
#include "frontends/web/shared/exports.h"
#include "frontends/web/studio/calls.h"
#include "session/platform/paths.h"

namespace cantrip::web {
namespace {

// Another project is made ready beside the open one, which goes on if that fails.
std::unique_ptr<Workbench> current = std::make_unique<Workbench>();
std::unique_ptr<Workbench> put_aside;

Calls every_call() {
  Calls calls = project_calls();
  calls.merge(play_calls());
  calls.merge(tool_calls());
  return calls;
}

}  // namespace

studio::InputMapper& controls() { return current->shell().controls(); }

std::span<const int16_t> step() { return current->step(); }

const Picture& picture() { return current->picture(); }

float gain() { return current->shell().gain(); }

EXPORTED(begin_project) void web_begin_project() {
  put_aside = std::exchange(current, std::make_unique<Workbench>());
}

EXPORTED(end_project) void web_end_project(bool keeps) {
  if (!keeps) current = std::move(put_aside);
  put_aside.reset();
}

EXPORTED(write_file)
bool web_write_file(char* path_bytes, size_t path_size, char* bytes, size_t size) {
  const std::string path = receive(path_bytes, path_size);
  const std::string contents = receive(bytes, size);
  session::FileSystem& fs = current->page.fs;
  return fs.make_folders(session::folder_of(path)) && fs.replace(path, contents);
}

EXPORTED(read_file) const char* web_read_file(char* path, size_t size) {
  Result<std::string> bytes = current->page.fs.read(receive(path, size), SIZE_MAX);
  return answer(bytes ? std::move(*bytes) : "");
}

EXPORTED(call) const char* web_call(char* name, size_t name_size, char* arguments, size_t size) {
  static const Calls calls = every_call();
  Result<Json> result =
      calls.at(receive(name, name_size))(*current, Json::parse(receive(arguments, size)));
  const Json reply =
      result ? Json{{"value", std::move(*result)}} : Json{{"error", result.error().describe()}};
  return answer(reply.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace cantrip::web
