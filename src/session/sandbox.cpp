#include "session/sandbox.h"

#include <algorithm>

#include "cart/names.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

// Paths are limited because each part of one costs several system calls.
constexpr size_t longest_path = 512;
constexpr int most_parts = 24;

std::string default_root(FileSystem& fs, const std::string& cart) {
  std::string own = fs.real_path(folder_of(cart));
  for (std::string folder = own, below; folder != below; folder = folder_of(below = folder)) {
    if (fs.kind(join_path(folder, ".git")) != FileKind::missing) return folder;
  }
  std::string working = fs.real_path("");
  return is_within(own, working) ? working : own;
}

}  // namespace

std::string CaseMatcher::match(const std::string& path) {
  if (fs_.kind(path) != FileKind::missing || folder_of(path) == path) return path;
  const std::string folder = match(folder_of(path));
  std::string exact = join_path(folder, file_name_of(path));
  if (fs_.kind(exact) != FileKind::missing) return exact;
  const auto [listed, is_new] = folders_.try_emplace(fs_.real_path(folder));
  Names& names = listed->second;
  if (is_new) {
    for (const std::string& name : fs_.list(folder)) {
      names.try_emplace(cart::loose_form(name), name);
    }
  }
  const auto found = names.find(cart::loose_form(file_name_of(path)));
  return found == names.end() ? exact : join_path(folder, found->second);
}

Sandbox::Sandbox(FileSystem& fs, const std::string& cart, const std::string& root)
    : fs_(fs), root_(root.empty() ? default_root(fs, cart) : fs.real_path(root)) {
  if (!root.empty()) return;
  const std::string target = fs.real_path(cart);
  if (fs.kind(target) == FileKind::file && folder_of(target) != fs.real_path(folder_of(cart))) {
    link_target_root_ = default_root(fs, target);
  }
}

bool Sandbox::holds(const std::string& path) const {
  const std::string real = fs_.real_path(path);
  return is_within(real, root_) || is_within(real, link_target_root_);
}

Result<std::string> Sandbox::resolve(const std::string& from, const std::string& name) const {
  CaseMatcher matcher(fs_);
  return resolve(from, name, matcher);
}

Result<std::string> Sandbox::resolve(const std::string& from, const std::string& name,
                                     CaseMatcher& matcher) const {
  const auto is_there = [this](const Result<std::string>& path) {
    return path && fs_.kind(*path) != FileKind::missing;
  };
  Result<std::string> path = resolve_beside(from, name, matcher);
  if (is_there(path)) return path;
  const std::string target = fs_.real_path(from);
  if (target == normal_path(join_path(fs_.real_path(""), from))) return path;
  Result<std::string> beside_target = resolve_beside(target, name, matcher);
  return is_there(beside_target) ? beside_target : path;
}

Result<std::string> Sandbox::resolve_beside(const std::string& from, const std::string& name,
                                            CaseMatcher& matcher) const {
  std::string wanted = name;
  std::replace(wanted.begin(), wanted.end(), '\\', '/');
  // Even looking for a URI could make a libretro front end reach a server.
  if (name.find('\0') != std::string::npos || is_uri(wanted)) {
    return Error{{}, "that is not a possible file name"};
  }
  if (name.size() > longest_path || std::count(wanted.begin(), wanted.end(), '/') >= most_parts) {
    return Error{
        {}, format_text("the limit for a path is {} bytes in {} parts", longest_path, most_parts)};
  }
  std::string path = matcher.match(normal_path(join_path(folder_of(from), wanted)));
  if (holds(path)) return path;

  // To PICO-8, "/" is the top of its own folder of carts.
  if (wanted.starts_with('/')) {
    path = matcher.match(normal_path(root_ + wanted));
    if (holds(path) && fs_.kind(folder_of(path)) == FileKind::folder) return path;
  }
  return Error{
      {},
      format_text("it is outside {}, the folder that the cart may read; --root names another",
                  root_)};
}

}  // namespace cantrip::session
