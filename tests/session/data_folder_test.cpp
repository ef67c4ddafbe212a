#include "session/data_folder.h"

#include <doctest/doctest.h>

#include "console/console.h"
#include "session/captures.h"
#include "session/file_host.h"
#include "support/disk.h"
#include "support/temporary_folder.h"

namespace cantrip::session {
namespace {

using Names = std::vector<std::string>;

TEST_CASE("a flush that runs out of time goes on where it stopped") {
  const TemporaryFolder folder;
  DataFolder data(real_platform(), folder.path("data"));
  for (const char* name : {"a", "b", "c"}) REQUIRE(data.write(name, "old"));
  CHECK(data.flush(0).empty());
  REQUIRE(data.write("a", "new"));
  CHECK(data.flush(0).empty());
  CHECK(disk().list(data.path()) == Names{"a", "b"});
  CHECK(data.flush().empty());
  CHECK(disk().list(data.path()) == Names{"a", "b", "c"});
  CHECK(*disk().read(folder.path("data/a"), 3) == "new");
}

TEST_CASE("a new file does not replace one that has appeared meanwhile") {
  const TemporaryFolder folder;
  const std::string path = folder.write("data/a", "theirs");
  CHECK(!*disk().create_new(path, "ours"));
  CHECK(*disk().read(path, 6) == "theirs");
  CHECK(disk().list(folder.path("data")) == Names{"a"});
}

TEST_CASE("two copies that capture at once get a number each") {
  const TemporaryFolder folder;
  DataFolder first(real_platform(), folder.path("data"));
  DataFolder second(real_platform(), folder.path("data"));
  for (DataFolder* data : {&first, &second}) {
    REQUIRE(Captures(*data, "a.p8", false).save_screen({}, 1));
  }
  for (DataFolder* data : {&first, &second}) CHECK(data->flush().empty());
  CHECK(disk().list(folder.path("data/captures")) == Names{"a_0.png", "a_1.png"});
}

TEST_CASE("only the GIF that was started is longer than 8 seconds") {
  const TemporaryFolder folder;
  DataFolder data(real_platform(), folder.path("data"));
  Captures captures(data, "a.p8", true);
  const auto size_after = [&](int seconds) {
    for (int second = 0; second < seconds; ++second) {
      captures.add_picture({}, console::steps_per_second);
    }
    return disk().stamp(*captures.save_video(1)).size;
  };
  const uint64_t eight_seconds = size_after(8);
  captures.start_video();
  CHECK(size_after(20) > eight_seconds);
  CHECK(size_after(20) == eight_seconds);
}

TEST_CASE("a state that lies about the running cart reaches nothing outside the root") {
  const TemporaryFolder folder;
  const std::string secret = folder.write("secret.lua", "x=1");
  FileHost host(real_platform(), {.root = folder.path("root"), .write_carts = true});
  REQUIRE(host.open_cart(folder.write("root/a.lua", "x=1")));
  std::string deep;
  while (deep.size() < 1 << 20) deep += "a/";
  const std::array<uint8_t, 1> byte = {1};
  for (const std::string& from :
       {secret, folder.path("root/..") + '\0' + "/a.p8", folder.path("root/" + deep + "a.p8")}) {
    CHECK(!host.list(from, ""));
    CHECK(!host.find_cart(from, ""));
    CHECK(!host.store_rom(from, "new.p8", 0, byte));
  }
}

}  // namespace
}  // namespace cantrip::session
