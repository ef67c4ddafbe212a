#include "session/platform/memory_file_system.h"

#include "session/platform/paths.h"

namespace cantrip::session {

MemoryFileSystem::MemoryFileSystem(const std::map<std::string, std::string>& files) {
  for (const auto& [path, bytes] : files) {
    if (MemoryFileSystem::make_folders(folder_of(path))) touch(path).bytes = bytes;
  }
}

const MemoryFileSystem::Entry* MemoryFileSystem::find(const std::string& path) {
  const auto entry = entries_.find(FileSystem::real_path(path));
  return entry != entries_.end() ? &entry->second : nullptr;
}

// Returns the file at `path` with a new stamp, and creates it if need be.
MemoryFileSystem::Entry& MemoryFileSystem::touch(const std::string& path) {
  Entry& entry = entries_[FileSystem::real_path(path)];
  entry.kind = FileKind::file;
  entry.time = ++writes_;
  return entry;
}

Result<std::string> MemoryFileSystem::read(const std::string& path, size_t limit) {
  const Entry* entry = find(path);
  if (entry == nullptr) return Error{{path}, "cannot read: no such file or directory"};
  if (entry->kind == FileKind::folder) return Error{{path}, "cannot read: it is a folder"};
  if (entry->bytes.size() > limit) return too_large(path, limit);
  return entry->bytes;
}

Status MemoryFileSystem::replace(const std::string& path, std::string_view bytes) {
  Status status = check_writable(path);
  if (status) touch(path).bytes = bytes;
  return status;
}

Status MemoryFileSystem::append(const std::string& path, std::string_view bytes) {
  Status status = check_writable(path);
  if (status) touch(path).bytes += bytes;
  return status;
}

std::vector<std::string> MemoryFileSystem::list(const std::string& path) {
  const std::string prefix = join_path(real_path(path), "");
  std::vector<std::string> names;
  for (auto entry = entries_.upper_bound(prefix);
       entry != entries_.end() && entry->first.starts_with(prefix); ++entry) {
    std::string name = entry->first.substr(prefix.size());
    if (name.find('/') == std::string::npos) names.push_back(std::move(name));
  }
  return names;
}

FileKind MemoryFileSystem::kind(const std::string& path) {
  const Entry* entry = find(path);
  return entry != nullptr ? entry->kind : FileKind::missing;
}

FileStamp MemoryFileSystem::stamp(const std::string& path) {
  const Entry* entry = find(path);
  return entry != nullptr ? FileStamp{entry->time, entry->bytes.size()} : FileStamp{};
}

Status MemoryFileSystem::make_folders(const std::string& path) {
  std::vector<std::string> missing;
  std::string folder = FileSystem::real_path(path);
  for (; !entries_.contains(folder) && folder != folder_of(folder); folder = folder_of(folder)) {
    missing.push_back(folder);
  }
  if (entries_[folder].kind != FileKind::folder) {
    return Error{{path}, "cannot make the folder: not a directory"};
  }
  for (const std::string& each : missing) entries_.try_emplace(each);
  return {};
}

void MemoryFileSystem::remove(const std::string& path) {
  if (path.empty()) return;
  std::erase_if(entries_, [removed = real_path(path)](const auto& entry) {
    return entry.first != "/" && is_within(entry.first, removed);
  });
}

}  // namespace cantrip::session
