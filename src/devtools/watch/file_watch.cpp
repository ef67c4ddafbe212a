#include "devtools/watch/file_watch.h"

#include <utility>

namespace cantrip::devtools {

void FileWatch::add(const std::string& path) {
  if (!path.empty()) stamps_.try_emplace(path);
}

bool FileWatch::has_changed() {
  // An editor may empty a file or move it away before it writes it, so such a file gets longer to
  // settle.
  constexpr int steps_for_empty_file = 15;
  bool is_changing = false;
  int steps = 1;
  for (auto& [path, known] : stamps_) {
    const session::FileStamp stamp = fs_.stamp(path);
    if (std::exchange(known, stamp) == stamp) continue;
    is_changing = true;
    if (stamp.size == 0 || fs_.kind(path) == session::FileKind::missing) {
      steps = steps_for_empty_file;
    }
  }
  if (is_changing) steps_to_settle_ = steps;
  return !is_changing && steps_to_settle_ > 0 && --steps_to_settle_ == 0;
}

}  // namespace cantrip::devtools
