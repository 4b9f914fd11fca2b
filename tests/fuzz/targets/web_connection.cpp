#include "tests/fuzz/targets/web_connection.hpp"

namespace stackrun::fuzz {
namespace {

class ServerEnd final : public net::Link {
 public:
  explicit ServerEnd(ClientEnd& client) : client_(client) {}

  std::size_t read(std::span<char> into) override {
    const std::size_t count = client_.to_server.copy(into.data(), into.size());
    client_.to_server.erase(0, count);
    return count;
  }

  std::size_t write(std::string_view bytes) override {
    bytes = bytes.substr(0, client_.room_bytes);
    client_.room_bytes -= bytes.size();
    client_.from_server += bytes;
    return bytes.size();
  }

  const std::string& failure() const override { return failure_; }
  std::string address() const override { return "192.0.2.1"; }

 private:
  ClientEnd& client_;
  std::string failure_;
};

std::shared_ptr<const web::Site> small_site() {
  static const auto site = std::make_shared<const web::Site>(
      web::Site{.page = {{"/", {"text/html", "index", "brotli", "gzip", "W/\"1\""}},
                         {"/assets/a.1.js", {"text/javascript", std::string(20'000, 'a'), {}, "gzip"}}},
                .web_address = "https://proxy.test"});
  return site;
}

}  // namespace

WebConnection::WebConnection(bool encrypted)
    : link(std::make_unique<ServerEnd>(client)),
      http(*link, small_site(), downloads, {.encrypted = encrypted}, now) {}

}  // namespace stackrun::fuzz
