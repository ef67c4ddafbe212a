#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "base/result.h"

namespace cantrip::session {

struct HttpRequest {
  std::string url;  // redirects are followed, but never from HTTPS to HTTP
  size_t max_bytes = 0;
  int max_seconds = 0;
};

struct HttpReply {
  int status = 0;
  std::string body;
};

// A GET request that is under way. Destroying this object abandons it.
class Transfer {
 public:
  virtual ~Transfer() = default;

  // Waits for at most `milliseconds`, and returns the outcome once there is one. An error has no
  // place. The transfer advances only during this call.
  virtual std::optional<Result<HttpReply>> poll(int milliseconds) = 0;
  virtual size_t bytes_received() const = 0;
};

class Network {
 public:
  virtual ~Network() = default;

  virtual Result<std::unique_ptr<Transfer>> get(const HttpRequest& request) = 0;
};

}  // namespace cantrip::session
