#include "os/curl_network.h"

// What replaces CURLOPT_PROTOCOLS is missing from any libcurl before 7.85.
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>

#include <array>
#include <utility>

#include "base/concat.h"
#include "os/shared_library.h"

namespace cantrip::os {
namespace {

#if defined(_WIN32)
constexpr std::array curl_names = {"libcurl.dll", "libcurl-x64.dll", "libcurl-4.dll"};
constexpr const char* curl_remedy = "put it beside the program";
#elif defined(__APPLE__)
constexpr std::array curl_names = {"libcurl.4.dylib"};
constexpr const char* curl_remedy = "install it";
#else
constexpr std::array curl_names = {"libcurl.so.4", "libcurl-gnutls.so.4"};
constexpr const char* curl_remedy = "install it (libcurl4 on Debian and Ubuntu)";
#endif

// Every libcurl function that is called. The newest is from 7.28.
#define CANTRIP_CURL_FUNCTIONS(X) \
  X(easy_cleanup)                 \
  X(easy_getinfo)                 \
  X(easy_init)                    \
  X(easy_setopt)                  \
  X(easy_strerror)                \
  X(multi_add_handle)             \
  X(multi_cleanup)                \
  X(multi_info_read)              \
  X(multi_init)                   \
  X(multi_perform)                \
  X(multi_remove_handle)          \
  X(multi_wait)

struct Curl {
#define X(name) decltype(&curl_##name) name = nullptr;
  CANTRIP_CURL_FUNCTIONS(X)
#undef X
};

Result<Curl> load_curl() {
  std::optional<SharedLibrary> library = SharedLibrary::open(curl_names);
  Curl curl;
  if (library) {
#define X(name) library->find(curl.name, "curl_" #name);
    CANTRIP_CURL_FUNCTIONS(X)
#undef X
  }
  if (library && library->missing() == nullptr) return curl;
  return Error{.message = concat("downloading needs libcurl, but ", curl_names[0],
                                 " cannot be loaded; ", curl_remedy)};
}

// The multi interface lets the window go on drawing with no thread.
class CurlTransfer final : public session::Transfer {
 public:
  CurlTransfer(const Curl& curl, session::HttpRequest request)
      : curl_(curl), request_(std::move(request)) {}
  CurlTransfer(const CurlTransfer&) = delete;
  CurlTransfer& operator=(const CurlTransfer&) = delete;

  ~CurlTransfer() override {
    curl_.multi_remove_handle(multi_, easy_);
    curl_.easy_cleanup(easy_);
    curl_.multi_cleanup(multi_);
  }

  // Returns whether libcurl has accepted every option.
  bool start() {
    constexpr long most_redirects = 5;
    const long protocols =
        CURLPROTO_HTTPS | (request_.url.starts_with("http://") ? CURLPROTO_HTTP : 0);
    const auto set = [this](CURLoption option, auto value) {
      return curl_.easy_setopt(easy_, option, value) == CURLE_OK;
    };
    return set(CURLOPT_URL, request_.url.c_str()) && set(CURLOPT_PROTOCOLS, protocols) &&
           set(CURLOPT_FOLLOWLOCATION, 1L) && set(CURLOPT_MAXREDIRS, most_redirects) &&
           set(CURLOPT_TIMEOUT, long{request_.max_seconds}) && set(CURLOPT_USERAGENT, "cantrip") &&
           set(CURLOPT_SSL_OPTIONS, long{CURLSSLOPT_NATIVE_CA}) &&
           set(CURLOPT_ERRORBUFFER, reason_.data()) && set(CURLOPT_WRITEFUNCTION, &receive) &&
           set(CURLOPT_WRITEDATA, this) && curl_.multi_add_handle(multi_, easy_) == CURLM_OK;
  }

  std::optional<Result<session::HttpReply>> poll(int milliseconds) override {
    int count = 0;
    if (curl_.multi_wait(multi_, nullptr, 0, milliseconds, &count) != CURLM_OK ||
        curl_.multi_perform(multi_, &count) != CURLM_OK) {
      return Error{.message = "libcurl has failed"};
    }
    const CURLMsg* done = curl_.multi_info_read(multi_, &count);
    if (done == nullptr) return std::nullopt;
    if (done->data.result != CURLE_OK) return Error{.message = describe(done->data.result)};
    long status = 0;
    curl_.easy_getinfo(easy_, CURLINFO_RESPONSE_CODE, &status);
    return session::HttpReply{static_cast<int>(status), std::move(body_)};
  }

  size_t bytes_received() const override { return body_.size(); }

 private:
  static size_t receive(char* bytes, size_t /*one*/, size_t count, void* self) {
    CurlTransfer& transfer = *static_cast<CurlTransfer*>(self);
    if (count > transfer.request_.max_bytes - transfer.body_.size()) return 0;
    transfer.body_.append(bytes, count);
    return count;
  }

  std::string describe(CURLcode code) const {
    switch (code) {
      case CURLE_WRITE_ERROR:
        return concat("the reply is too large: the limit is ", request_.max_bytes >> 20, " MiB");
      case CURLE_OPERATION_TIMEDOUT:
        return concat("the reply took too long: the limit is ", request_.max_seconds, " s");
      case CURLE_UNSUPPORTED_PROTOCOL:
        return "the server does not speak HTTP, or redirects to an address that is not HTTPS";
      default:
        return reason_[0] != '\0' ? reason_.data() : curl_.easy_strerror(code);
    }
  }

  Curl curl_;
  session::HttpRequest request_;
  CURL* easy_ = curl_.easy_init();
  CURLM* multi_ = curl_.multi_init();
  std::array<char, CURL_ERROR_SIZE> reason_{};
  std::string body_;
};

}  // namespace

Result<std::unique_ptr<session::Transfer>> CurlNetwork::get(const session::HttpRequest& request) {
  const Result<Curl> curl = load_curl();
  if (!curl) return curl.error();
  auto transfer = std::make_unique<CurlTransfer>(*curl, request);
  if (!transfer->start()) return Error{.message = "libcurl cannot start a download"};
  return std::unique_ptr<session::Transfer>(std::move(transfer));
}

}  // namespace cantrip::os
