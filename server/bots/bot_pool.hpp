// The server's own bots. Each is a client like any other, so rooms check its moves and never wait for it.
#pragma once

#include <list>
#include <mutex>

#include "common/session/session.hpp"
#include "server/rooms/services.hpp"

namespace stackrun::house_bots {

/// Has no thread or clock of its own, so that the simulator can run it too.
class BotPool final : public rooms::BotSource {
 public:
  /// `dial` opens a link that the server knows to be a house bot's. `on_request` is called by `add`.
  BotPool(net::Dialer dial, int max_bots, std::function<std::uint64_t()> entropy,
          std::function<void()> on_request = {});

  bool add(const std::string& room_code, const std::string& password, int skill) override;
  /// Lets every bot play up to the time that `clock` gives. Gives false if there are none.
  bool update(const std::function<net::Time()>& clock);

 private:
  struct Request {
    std::string room_code;
    std::string password;
    int skill = 0;
  };

  struct Bot {
    Bot(const net::Dialer& dial, const session::SessionOptions& options, net::Time now, int level)
        : session(dial, options, now), skill(level) {}

    session::Session session;
    int skill;
  };

  void add_bot(const Request& request, net::Time now);

  net::Dialer dial_;
  int max_bots_;
  std::function<std::uint64_t()> entropy_;
  std::function<void()> on_request_;
  std::mutex mutex_;
  std::vector<Request> requests_;
  int count_ = 0;  ///< Requested or playing. Guarded, as `requests_` is.
  std::list<Bot> bots_;
};

}  // namespace stackrun::house_bots
