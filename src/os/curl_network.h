#pragma once

#include "session/platform/network.h"

namespace cantrip::os {

// The network by way of libcurl, which is loaded at the first request.
class CurlNetwork final : public session::Network {
 public:
  Result<std::unique_ptr<session::Transfer>> get(const session::HttpRequest& request) override;
};

}  // namespace cantrip::os
