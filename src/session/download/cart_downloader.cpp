#include "session/download/cart_downloader.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "cart/names.h"
#include "cart/p8_text.h"
#include "cart/png.h"
#include "session/cart_files.h"
#include "session/download/loaded_ids.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::session {

Result<std::string> cart_address(const std::string& host, const std::string& id) {
  if (!cart::is_download_id(id)) {
    return Error{
        {},
        format_text("{} is not the id of a cart, which has letters, digits, _ and -", excerpt(id))};
  }
  const size_t slashes = host.find("://");
  const std::string scheme = to_lower(host.substr(0, slashes));
  std::string rest = slashes == std::string::npos ? "" : host.substr(slashes + 3);
  while (rest.ends_with('/')) rest.pop_back();
  if ((scheme != "https" && scheme != "http") || rest.empty() || rest.starts_with('/') ||
      rest.find_first_of("?# ") != std::string::npos) {
    return Error{{},
                 format_text("carts are downloaded from an address such as https://example.org, "
                             "not {}",
                             excerpt(host))};
  }
  return format_text("{}://{}/bbs/get_cart.php?cat=7&lid={}", scheme, rest, id);
}

CartDownloader::CartDownloader(const Platform& platform, DownloadOptions options,
                               const std::string& id)
    : platform_(platform),
      options_(std::move(options)),
      folder_(join_path(options_.data_folder, "carts")),
      backups_(platform, options_.data_folder),
      queue_{{id}},
      seen_{id} {}

std::optional<CartDownloader::Outcome> CartDownloader::advance(int milliseconds) {
  const std::string id = queue_.front().id;
  if (finished_ > options_.max_parts) {
    // One outcome stands for all that are left.
    queue_.front().is_guess =
        std::all_of(queue_.begin(), queue_.end(), [](const Wanted& part) { return part.is_guess; });
    const size_t left = queue_.size();
    queue_.resize(1);
    return finish(Error{{},
                        format_text("the limit is {} parts, which leaves out {}; `cantrip get "
                                    "--parts N` takes more",
                                    options_.max_parts, left)});
  }
  if (!transfer_) {
    if (Status status = start(id); !status) return finish(status.error());
  }
  const std::optional<Result<HttpReply>> reply = transfer_->poll(milliseconds);
  if (!reply) return std::nullopt;
  return finish(*reply ? keep(id, **reply) : reply->error());
}

std::string CartDownloader::progress() const {
  return format_text("#{} ({} of {}): {} KiB", queue_.front().id, finished_ + 1,
                     std::min<size_t>(finished_ + queue_.size(), options_.max_parts + 1),
                     transfer_ ? transfer_->bytes_received() >> 10 : 0);
}

Status CartDownloader::start(const std::string& id) {
  if (platform_.network == nullptr) return Error{{}, "this build of cantrip has no network"};
  if (options_.data_folder.empty()) {
    return Error{{}, "there is no data folder; --data-dir names one"};
  }
  const Result<std::string> url = cart_address(options_.host, id);
  if (!url) return url.error();
  Result<std::unique_ptr<Transfer>> transfer =
      platform_.network->get({*url, DownloadOptions::max_bytes, options_.max_seconds});
  if (!transfer) return transfer.error();
  transfer_ = std::move(*transfer);
  return {};
}

// A server may send a page of apology with any status, so the reply is judged by its content too.
Result<std::string> CartDownloader::keep(const std::string& id, const HttpReply& reply) {
  if (reply.status != 200) {
    const char* cause = reply.status == 404 ? "has no such cart" : "refused";
    return Error{{}, format_text("the server {} (status {})", cause, reply.status)};
  }
  const bool is_png = cart::is_png(reply.body);
  if (!is_png && !cart::has_p8_header(reply.body)) {
    return Error{{}, "the reply is not a cart; the id may be wrong"};
  }
  const std::string name = id + (is_png ? ".p8.png" : ".p8");
  const Result<cart::CartFile> file = cart::decode_cart_file(name, reply.body);
  if (!file) return Error{{}, format_text("the reply cannot be used: {}", file.error().message)};

  std::string path = join_path(folder_, name);
  Status status = platform_.fs.make_folders(folder_);
  if (status) status = platform_.fs.check_not_device(path);
  if (status) status = backups_.replace_file(path, reply.body);
  if (!status) return status.error();
  add_parts(file->code);
  return path;
}

// A part that is already here is not fetched again, but its own parts may still be missing.
void CartDownloader::add_parts(const std::string& code) {
  const std::vector<std::string> files = platform_.fs.list(folder_);
  for (std::vector<std::string> unread = {code}; !unread.empty();) {
    const Source source = Source::from_file("", std::move(unread.back()));
    unread.pop_back();
    for (const LoadedId& part : loaded_ids(source)) {
      if (!seen_.insert(part.id).second) continue;
      const std::optional<std::string> name = cart::find_download(files, part.id);
      Result<cart::CartFile> file =
          name ? read_cart_file(platform_.fs, join_path(folder_, *name)) : Error{};
      if (file) {
        unread.push_back(std::move(file->code));
      } else {
        queue_.push_back({part.id, part.is_guess});
      }
    }
  }
}

CartDownloader::Outcome CartDownloader::finish(const Result<std::string>& path) {
  const Wanted wanted = std::move(queue_.front());
  queue_.pop_front();
  transfer_.reset();
  ++finished_;
  if (path || !path.error().place.file.empty()) return {path, wanted.is_guess};
  return {Error{{'#' + wanted.id}, path.error().message}, wanted.is_guess};
}

}  // namespace cantrip::session
