// The core on a front end whose virtual file system holds files that the disk does not.

#include <set>

#include "libretro/test_frontend.h"

struct retro_vfs_file_handle {
  std::string& bytes;
  size_t position = 0;
};

struct retro_vfs_dir_handle {
  std::vector<std::string> names;
  size_t read = 0;
};

namespace {

std::map<std::string, std::string> vfs_files;
std::set<std::string> vfs_folders;
bool vfs_is_full = false;

retro_vfs_interface memory_vfs() {
  using File = retro_vfs_file_handle;
  using Folder = retro_vfs_dir_handle;
  retro_vfs_interface vfs{};
  vfs.open = [](const char* path, unsigned mode, unsigned) -> File* {
    if (mode == RETRO_VFS_FILE_ACCESS_WRITE) vfs_files[path] = "";
    return vfs_files.contains(path) ? new File{vfs_files[path]} : nullptr;
  };
  vfs.close = [](File* file) { return delete file, 0; };
  vfs.flush = [](File*) { return 0; };
  vfs.tell = [](File* file) { return static_cast<int64_t>(file->position); };
  vfs.seek = [](File* file, int64_t offset, int from) {
    file->position = offset + (from == RETRO_VFS_SEEK_POSITION_END ? file->bytes.size() : 0);
    return int64_t{0};
  };
  vfs.truncate = [](File* file, int64_t size) { return file->bytes.resize(size), int64_t{0}; };
  vfs.read = [](File* file, void* out, uint64_t size) {
    const size_t count = file->bytes.copy(static_cast<char*>(out), size, file->position);
    file->position += count;
    return static_cast<int64_t>(count);
  };
  vfs.write = [](File* file, const void* in, uint64_t size) {
    if (vfs_is_full) size /= 2;
    file->bytes.replace(file->position, size, static_cast<const char*>(in), size);
    file->position += size;
    return static_cast<int64_t>(size);
  };
  vfs.remove = [](const char* path) { return vfs_files.erase(path) > 0 ? 0 : -1; };
  // As on Windows, it does not replace a file.
  vfs.rename = [](const char* from, const char* to) {
    if (!vfs_files.contains(from) || vfs_files.contains(to)) return -1;
    vfs_files[to] = vfs_files.extract(from).mapped();
    return 0;
  };
  vfs.stat = [](const char* path, int32_t* size) {
    if (vfs_folders.contains(path)) return RETRO_VFS_STAT_IS_VALID | RETRO_VFS_STAT_IS_DIRECTORY;
    if (!vfs_files.contains(path)) return 0;
    *size = static_cast<int32_t>(vfs_files[path].size());
    return RETRO_VFS_STAT_IS_VALID;
  };
  vfs.mkdir = [](const char* path) { return vfs_folders.insert(path).second ? 0 : -2; };
  vfs.opendir = [](const char* path, bool) {
    auto* folder = new Folder{{".", ".."}};
    for (const auto& [file, bytes] : vfs_files) {
      if (std::filesystem::path(file).parent_path() != path) continue;
      folder->names.push_back(std::filesystem::path(file).filename());
    }
    return folder;
  };
  vfs.readdir = [](Folder* folder) { return folder->read++ < folder->names.size(); };
  vfs.dirent_get_name = [](Folder* folder) { return folder->names[folder->read - 1].c_str(); };
  vfs.closedir = [](Folder* folder) { return delete folder, 0; };
  return vfs;
}

}  // namespace

TEST_CASE("includes, saves and logs go through the front end's VFS") {
  retro_vfs_interface vfs = memory_vfs();
  TestFrontend frontend(&vfs);
  vfs_folders = {"/"};
  vfs_files = {{frontend.folder.path("Step.lua"), "step=2"}};
  const auto play = [&] {
    REQUIRE(
        frontend.load("#include step.lua\ncartdata'me' dset(0,dget(0)+step) "
                      "poke(0x8000,dget(0)) printh(dget(0),'log')"));
    frontend.run(2);
    return frontend.results(1).front();
  };
  CHECK(play() == 2);
  CHECK(play() == 4);
  CHECK(play() == 6);
  REQUIRE(frontend.load(""));

  // A write that fails leaves every file as it was.
  const auto before = vfs_files;
  vfs_is_full = true;
  CHECK(play() == 8);
  REQUIRE(frontend.load(""));
  CHECK(vfs_files == before);
  CHECK(frontend.message.find("cannot write") != std::string::npos);

  CHECK(vfs_files.size() == 3);
  CHECK(vfs_files[frontend.save_folder + "/cantrip/logs/log.p8l"] == "2\n4\n6\n");
  CHECK(!std::filesystem::exists(frontend.save_folder + "/cantrip/cdata"));
}

TEST_CASE("a game and its saves may be at a URI, which a cart itself cannot name") {
  retro_vfs_interface vfs = memory_vfs();
  TestFrontend frontend(&vfs);
  frontend.save_folder = "saf://card/saves";
  vfs_is_full = false;
  vfs_folders = {"saf://", "saf://card", "saf://card/carts"};
  vfs_files = {
      {"saf://card/carts/n.lua", "n=2"},
      {"saf://card/carts/two.p8", TestFrontend::p8("cartdata'me' dset(0,1) poke(0x8001,3)")}};
  const std::string cart = TestFrontend::p8(
      "#include n.lua\npoke(0x8000,n) load('saf://card/carts/two.p8') poke(0x8002,4) load('two')");
  const retro_game_info content{"saf://card/carts/game.p8", cart.data(), cart.size(), nullptr};
  void* library = frontend.library;
  REQUIRE(CORE(retro_load_game)(&content));
  frontend.run(20);
  CHECK(frontend.results(3) == std::vector{2, 3, 4});
  CORE(retro_unload_game)();
  CHECK(vfs_files.contains("saf://card/saves/cantrip/cdata/me.p8d.txt"));
  CHECK(!std::filesystem::exists("saf:"));
}
