#include "session/script_folder.h"

#include "base/text.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

Error refusal_of(const std::string& name, std::string_view reason) {
  return {{}, format_text("{} is refused: {}", excerpt(name), reason)};
}

// Returns whether any part of `path` below `root` is hidden. `path` must be within `root`.
bool is_hidden_below(std::string path, const std::string& root) {
  for (; path.size() > root.size(); path = folder_of(path)) {
    if (file_name_of(path).starts_with('.')) return true;
  }
  return false;
}

}  // namespace

ScriptFolder::ScriptFolder(const Platform& platform, const RunOptions& options)
    : fs_(platform.fs),
      cart_(options.cart),
      sandbox_(fs_, options.cart, options.root),
      backups_(platform, options.data_dir) {}

Result<std::string> ScriptFolder::path_to_read(const std::string& name) const {
  Result<std::string> path = sandbox_.resolve(cart_, name);
  if (!path) return refusal_of(name, path.error().message);
  const FileKind kind = fs_.kind(*path);
  if (kind == FileKind::file || kind == FileKind::missing) return path;
  return refusal_of(name, "it is not a file");
}

bool ScriptFolder::has(const std::string& name) const {
  const Result<std::string> path = sandbox_.resolve(cart_, name);
  return path && fs_.kind(*path) != FileKind::missing;
}

Result<std::string> ScriptFolder::path_to_write(const std::string& name) {
  Result<std::string> path = path_to_read(name);
  if (!path) return path;
  const std::string real = fs_.real_path(*path);
  const std::string& root = sandbox_.root();
  if (!is_within(real, root)) {
    return refusal_of(name, format_text("it is outside {}; --root names another folder", root));
  }
  if (is_hidden_below(real, root)) {
    return refusal_of(name, "a cart may not write a hidden file, or in a hidden folder");
  }
  if (!sizes_.contains(real) && sizes_.size() == max_files) {
    return Error{{}, format_text("the limit is {} files written in one run", max_files)};
  }
  sizes_.try_emplace(real);
  if (Status status = fs_.make_folders(folder_of(*path)); !status) return status.error();
  return path;
}

Result<std::string> ScriptFolder::write(const std::string& name, std::string_view bytes) {
  Result<std::string> path = put(name, bytes, false);
  if (!path) mark_failed();
  return path;
}

Result<std::string> ScriptFolder::append(const std::string& name, std::string_view bytes) {
  Result<std::string> path = put(name, bytes, true);
  if (!path) mark_failed();
  return path;
}

Result<std::string> ScriptFolder::put(const std::string& name, std::string_view bytes,
                                      bool appends) {
  Result<std::string> path = path_to_write(name);
  if (!path) return path;
  size_t& size = sizes_[fs_.real_path(*path)];
  const size_t replaced = appends ? 0 : size;
  if (total_size_ - replaced + bytes.size() > max_bytes) {
    return Error{{}, format_text("the limit is {} MiB written in one run", max_bytes >> 20)};
  }
  const Status written = appends ? fs_.append(*path, bytes) : backups_.replace_file(*path, bytes);
  if (!written) return written.error();
  size = size - replaced + bytes.size();
  total_size_ = total_size_ - replaced + bytes.size();
  return path;
}

Status ScriptFolder::status() const {
  if (!has_failed_) return {};
  return Error{{cart_}, "a file could not be read or written; the warnings above say why"};
}

}  // namespace cantrip::session
