#include <doctest/doctest.h>

#include <filesystem>

#include "base/text.h"
#include "session/platform/memory_file_system.h"
#include "session/platform/paths.h"
#include "support/disk.h"
#include "support/refusal.h"
#include "support/temporary_folder.h"

namespace cantrip::session {
namespace {

// Returns every path of up to `depth` names, with and without a slash at either end.
std::vector<std::string> sample_paths(int depth) {
  std::vector<std::string> paths = {"", "/"};
  for (size_t begin = 0; depth > 0; --depth) {
    for (const size_t end = paths.size(); begin < end; ++begin) {
      if (!paths[begin].empty() && !paths[begin].ends_with('/')) continue;
      for (const char* name : {"a", "b", ".", "..", "a/", "b/", "./", "../"}) {
        paths.push_back(paths[begin] + name);
      }
    }
  }
  return paths;
}

TEST_CASE("path arithmetic agrees with the standard library's") {
  using std::filesystem::path;
  for (const std::string& text : sample_paths(4)) {
    CAPTURE(text);
    CHECK(folder_of(text) == path(text).parent_path().generic_string());
    CHECK(file_name_of(text) == path(text).filename().generic_string());
    CHECK(normal_path(text) == path(text).lexically_normal().generic_string());
    CHECK(is_absolute(text) == path(text).has_root_path());
  }
  const std::vector<std::string> paths = sample_paths(2);
  for (const std::string& a : paths) {
    for (const std::string& b : paths) {
      CAPTURE(a);
      CAPTURE(b);
      CHECK(join_path(a, b) == (path(a) / b).generic_string());
      CHECK(relative_path(a, b) == path(a).lexically_proximate(b).generic_string());
    }
  }
  CHECK(join_path("a//b//", "c//d") == "a/b/c/d");
}

TEST_CASE("files in memory behave as those on a disk do") {
  const TemporaryFolder folder;
  MemoryFileSystem memory({{folder.path("old/a"), "1"}});
  folder.write("old/a", "1");
  for (FileSystem* fs : {&disk(), static_cast<FileSystem*>(&memory)}) {
    const std::string file = folder.path("new/deep/b");
    CHECK(*fs->read(folder.path("old/./a"), 1) == "1");
    CHECK(refusal(fs->read(file, 9)) == Contains("deep/b: cannot read: no such file or directory"));
    CHECK(refusal(fs->replace(file, "")) ==
          Contains("deep/b: cannot write: no such file or directory"));
    CHECK(!fs->make_folders(folder.path("old/a/b")));
    CHECK(!fs->replace(folder.path("old"), ""));
    CHECK(fs->stamp(file) == FileStamp{});

    REQUIRE(fs->make_folders(folder_of(file)));
    REQUIRE(fs->append(file, "ab"));
    const FileStamp stamp = fs->stamp(file);
    REQUIRE(fs->append(file, "c"));
    CHECK(fs->stamp(file) != stamp);
    CHECK(!*fs->create_new(file, "other"));
    CHECK(refusal(fs->read(file, 2)) == Contains("deep/b: too large: the limit is 2 bytes"));

    const auto output = fs->open_output(file);
    (*output)->write("..z");
    (*output)->rewrite_start("xy");
    CHECK(*fs->read(file, 3) == "abc");
    REQUIRE((*output)->commit({}));
    std::array<uint8_t, 4> bytes{};
    REQUIRE((*fs->open_input(file))->read(bytes) == 3);
    CHECK(as_text(bytes).starts_with("xyz"));

    REQUIRE(fs->replace(folder.path("new.txt"), ""));
    CHECK(fs->list(folder.path("")) == std::vector<std::string>{"new", "new.txt", "old"});
    fs->remove(folder.path("new"));
    CHECK(fs->kind(file) == FileKind::missing);
    CHECK(fs->kind(folder.path("new.txt")) == FileKind::file);
    CHECK(fs->kind(folder.path("old/")) == FileKind::folder);
  }
}

}  // namespace
}  // namespace cantrip::session
