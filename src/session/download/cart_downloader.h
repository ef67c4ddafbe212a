#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/result.h"
#include "session/backups.h"
#include "session/platform/network.h"
#include "session/platform/platform.h"

namespace cantrip::session {

struct DownloadOptions {
  static constexpr size_t max_bytes = 1 << 20;  // for each cart

  std::string host;  // such as "https://example.org"
  std::string data_folder;
  int max_parts = 32;    // for each cart that is asked for
  int max_seconds = 30;  // for each cart and each part
};

// Returns the address of a cart on a BBS. Both arguments are checked, so that an id, which may come
// from a cart, can choose nothing but the cart.
Result<std::string> cart_address(const std::string& host, const std::string& id);

// Downloads one cart into carts/ in the data folder, and then those of its parts that are not
// there: the carts that it loads by "#id", and those that they load.
//
//   while (!downloader.is_done()) {
//     if (const auto outcome = downloader.advance(100)) show(*outcome);
//   }
class CartDownloader {
 public:
  struct Outcome {
    Result<std::string> path;  // of the file that has been written
    bool is_guess = false;     // the game may not need this cart, as in LoadedId
  };

  // `id` is in lower case, without the '#'.
  CartDownloader(const Platform& platform, DownloadOptions options, const std::string& id);

  bool is_done() const { return queue_.empty(); }
  // Waits for at most `milliseconds`, and returns the outcome for a cart once there is one. The
  // first is for the cart that was asked for.
  std::optional<Outcome> advance(int milliseconds);
  // Returns a line such as "#game_2 (2 of 3): 12 KiB". It must not be done.
  std::string progress() const;

 private:
  struct Wanted {
    std::string id;
    bool is_guess = false;
  };

  Status start(const std::string& id);
  Result<std::string> keep(const std::string& id, const HttpReply& reply);
  void add_parts(const std::string& code);
  Outcome finish(const Result<std::string>& path);

  const Platform& platform_;
  DownloadOptions options_;
  std::string folder_;
  Backups backups_;
  std::deque<Wanted> queue_;  // the first is the one that is under way
  std::set<std::string> seen_;
  int finished_ = 0;
  std::unique_ptr<Transfer> transfer_;
};

}  // namespace cantrip::session
