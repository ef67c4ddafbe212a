#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/picture.h"
#include "session/platform/platform.h"
#include "studio/library/cart_info.h"

namespace cantrip::studio {

// The pictures of the carts that are in sight, made in the background. A cart's is its label, or
// else a moment from its first seconds, in a run that can write nothing.
class Covers {
 public:
  explicit Covers(const session::Platform& platform) : platform_(platform) {}
  ~Covers() { stop_ = true; }
  Covers(const Covers&) = delete;
  Covers& operator=(const Covers&) = delete;

  // Returns null if the cart has no picture, or none yet. Asking is what gets one made.
  std::shared_ptr<const Picture> of(const ListEntry& entry);
  // Takes in the pictures that are ready, and starts on those asked for since the last call.
  void update();

 private:
  struct Cover {
    int64_t file_time = 0;
    int64_t last_used = 0;
    std::shared_ptr<const Picture> picture;
  };

  void make(const std::vector<ListEntry>& entries);

  const session::Platform& platform_;
  std::map<std::string, Cover> covers_;  // by path
  std::vector<ListEntry> wanted_;
  int64_t updates_ = 0;
  std::map<std::string, Cover> made_;  // the job's, while there is one
  std::atomic<bool> stop_ = false;
  std::unique_ptr<session::Job> job_;
};

}  // namespace cantrip::studio
