// The window's files in tests/samples, which earlier releases wrote.

#include <doctest/doctest.h>

#include <algorithm>

#include "base/concat.h"
#include "samples/sample_files.h"
#include "studio/library/index_file.h"
#include "studio/library/library_file.h"
#include "studio/library/recent_carts.h"
#include "studio/settings/player_settings.h"
#include "support/test_platform.h"

namespace cantrip::studio {

using cantrip::testing::sample_file;

TEST_CASE("the settings of 1.0.0 open whole") {
  const auto [settings, mistakes] = parse_settings("s", sample_file("1.0.0/data/settings.txt"));
  CHECK(mistakes.empty());
  // The sample has that release's defaults, apart from `mute`.
  PlayerSettings expected = parse_settings("s", "").settings;
  CHECK(!expected.mute);
  expected.mute = true;
  // Hotkeys that are newer than the file have their default keys, which come before the file's.
  CHECK(std::is_permutation(settings.keys.begin(), settings.keys.end(), expected.keys.begin(),
                            expected.keys.end()));
  expected.keys = settings.keys;
  CHECK(settings == expected);
}

TEST_CASE("the recent carts of 1.0.0 are kept when one is added") {
  TestPlatform player;
  const TestFolder folder{player.fs};
  const std::string list = folder.write("recent.txt", sample_file("1.0.0/data/recent.txt"));
  const std::string cart = player.fs.real_path(folder.write("new.p8", ""));
  REQUIRE(RecentCarts(player.fs, folder.path("")).add(cart));
  CHECK(player.fs.read(list, 1000)->ends_with(concat('\n', cart, "\n/games/saver.p8\n")));
}

TEST_CASE("the library's file of 1.1.0 opens whole, and is written back as it was") {
  TestPlatform player;
  const TestFolder folder{player.fs};
  const std::string sample = sample_file("1.1.0/data/library.txt");
  const std::string path = folder.write("library.txt", sample);
  LibraryFile file(player.fs, folder.path(""));
  REQUIRE(file.change([](LibraryRecords& /*records*/) {}));
  CHECK(file.records().stars.at("/games/saver.p8"));
  CHECK(file.records().seconds_in("/games/saver.p8") == 75);
  CHECK(*player.fs.read(path, 1000) == sample);
}

TEST_CASE("the library's index of 1.1.0 is read") {
  const CartInfos carts = decode_index(sample_file("1.1.0/data/cache/library.index"));
  REQUIRE(carts.size() == 1);
  CHECK(carts[0]->save_id == "sample_saver");
}

}  // namespace cantrip::studio
