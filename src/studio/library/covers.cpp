#include "studio/library/covers.h"

#include <algorithm>
#include <utility>

#include "devtools/shared/quiet_host.h"
#include "devtools/writing/new_project.h"
#include "session/cart_files.h"
#include "session/platform/memory_file_system.h"
#include "studio/files/demos.h"

namespace cantrip::studio {
namespace {

constexpr size_t max_covers = 512;
// These are in milliseconds. A job ends early so that what it has made can be shown.
constexpr int longest_cover_job = 15;
constexpr int longest_cover_run = 400;

int detail_in(const Picture& picture) {
  int changes = 0;
  for (size_t at = 1; at < picture.size(); ++at) changes += picture[at] != picture[at - 1] ? 1 : 0;
  return changes;
}

// Many games begin with a blank screen or a fade, so this takes the picture with the most in it.
std::shared_ptr<const Picture> picture_from_run(const session::Platform& platform, cart::Cart cart,
                                                const std::atomic<bool>& stop) {
  constexpr int steps = 3 * console::steps_per_second;
  constexpr int steps_between_looks = 20;
  const int64_t deadline = platform.clock.milliseconds() + longest_cover_run;
  devtools::QuietHost host(platform, "");
  Result<cart::Cart> started = host.start_with(std::move(cart));
  if (!started) return nullptr;
  console::Console console(std::move(*started), host);
  std::shared_ptr<const Picture> best;
  int most_detail = 0;
  for (int step = 1; !stop; ++step) {
    console.step({});
    const bool is_last =
        step == steps || console.ended() || platform.clock.milliseconds() > deadline;
    if (!is_last && step % steps_between_looks != 0) continue;
    if (const int detail = detail_in(console.picture()); detail > most_detail) {
      most_detail = detail;
      best = std::make_shared<Picture>(console.picture());
    }
    if (is_last) break;
  }
  return best;
}

// A template has no label, since every cart that is made from it would keep that.
Result<cart::Cart> cart_of(session::FileSystem& fs, const ListEntry& entry) {
  const std::string& path = entry.info->path;
  if (entry.kind == ListEntry::Kind::cart) return session::read_cart(fs, path);
  if (entry.kind == ListEntry::Kind::demo) return cart::load_cart(path, demo_at(path).value_or(""));
  session::MemoryFileSystem scratch;
  const Result<std::string> made = devtools::create_project(scratch, "game", path);
  return made ? session::read_cart(scratch, *made) : made.error();
}

std::shared_ptr<const Picture> make_cover(const session::Platform& platform, const ListEntry& entry,
                                          const std::atomic<bool>& stop) {
  if (entry.kind == ListEntry::Kind::cart) {
    // The label can be shown even if a file that the cart includes is missing.
    const Result<cart::CartFile> file = session::read_cart_file(platform.fs, entry.info->path);
    if (file && file->label && detail_in(*file->label) > 0) {
      return std::make_shared<Picture>(*file->label);
    }
  }
  Result<cart::Cart> cart = cart_of(platform.fs, entry);
  if (!cart) return nullptr;
  if (cart->label && detail_in(*cart->label) > 0) return std::make_shared<Picture>(*cart->label);
  return picture_from_run(platform, std::move(*cart), stop);
}

}  // namespace

std::shared_ptr<const Picture> Covers::of(const ListEntry& entry) {
  const auto found = covers_.find(entry.info->path);
  if (found == covers_.end() || found->second.file_time != entry.info->time) {
    wanted_.push_back(entry);
    return nullptr;
  }
  found->second.last_used = updates_;
  return found->second.picture;
}

void Covers::update() {
  std::vector<ListEntry> wanted = std::exchange(wanted_, {});
  ++updates_;
  if (job_ && !job_->is_done()) return;
  job_.reset();
  for (auto& [path, cover] : made_) {
    std::erase_if(wanted,
                  [&cart = path](const ListEntry& each) { return each.info->path == cart; });
    cover.last_used = updates_;
    covers_[path] = cover;
  }
  made_.clear();
  while (covers_.size() > max_covers) {
    covers_.erase(std::min_element(covers_.begin(), covers_.end(), [](auto& a, auto& b) {
      return a.second.last_used < b.second.last_used;
    }));
  }
  if (wanted.empty()) return;
  // Labels come first, since they are quick.
  std::stable_partition(wanted.begin(), wanted.end(),
                        [](const ListEntry& entry) { return entry.info->has_label; });
  job_ = platform_.tasks.start([this, entries = std::move(wanted)] { make(entries); });
}

void Covers::make(const std::vector<ListEntry>& entries) {
  const int64_t deadline = platform_.clock.milliseconds() + longest_cover_job;
  for (const ListEntry& entry : entries) {
    made_[entry.info->path] = {.file_time = entry.info->time,
                               .picture = make_cover(platform_, entry, stop_)};
    if (stop_ || platform_.clock.milliseconds() > deadline) return;
  }
}

}  // namespace cantrip::studio
