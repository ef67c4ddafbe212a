#include "devtools/testing/test_session.h"

#include "base/concat.h"
#include "devtools/testing/test_run.h"

namespace cantrip::devtools {
namespace {

Result<size_t> choose_test(const LuaTestFile& file, const std::string& name) {
  for (size_t index = 0; index < file.names.size(); ++index) {
    const bool is_meant = name.empty() ? run_test(file, index, nullptr).failure.has_value()
                                       : file.names[index] == name;
    if (is_meant) return index;
  }
  return Error{{file.path},
               name.empty() ? "none of its tests fails" : concat("it has no test \"", name, '"')};
}

}  // namespace

Result<session::Session> open_test(const session::Platform& platform, console::Host& window,
                                   const std::string& path, const std::string& name,
                                   const TestOptions& options) {
  const Result<LuaTestFile> file = LuaTestFile::load(platform, path, options);
  if (!file) return file.error();
  const Result<size_t> index = choose_test(*file, name);
  if (!index) return index.error();

  Result<session::Session> opened = session::Session::open(
      platform, {.cart = file->cart.name, .root = options.root, .keeps_files_in_memory = true},
      window, file->cart);
  if (!opened) return opened;
  const Status status =
      record_test(*file, *index, [&](session::Timeline& test, const console::Settings& settings) {
        session::Timeline& timeline = opened->timeline();
        timeline.power_on(cart::Cart(opened->console().cart()), settings);
        return timeline.take_past(test);
      });
  if (!status) return status.error();
  return opened;
}

}  // namespace cantrip::devtools
