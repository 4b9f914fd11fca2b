// The server's own bots. Each is a client like any other, so rooms check its moves and never wait for it.
#pragma once

#include <list>
#include <mutex>

#include "common/bots/platformer_route_cache.hpp"
#include "common/session/session.hpp"
#include "server/rooms/services.hpp"

namespace stackrun::house_bots {

/// Has no thread or clock of its own, so that the simulator can run it too.
class BotPool final : public rooms::BotSource {
 public:
  /// `dial` opens a link that the server knows to be a house bot's. `on_request` is called by `add`.
  BotPool(net::Dialer dial, const rooms::Services& services, int max_bots,
          std::function<void()> on_request = {});

  bool add(rooms::BotRequest request) override;
  void set_max_bots(int max_bots);
  /// Lets every bot play up to the present, unless `stopping` is set meanwhile. Gives false if there are
  /// none.
  bool update(const std::atomic<bool>& stopping = false);

 private:
  /// What the bots that one address has asked for have in common.
  struct Owner {
    rooms::SharePtr share;
    bots::RouteCache routes;
    net::Time spent_in_frame{};
    bool may_search = true;
  };

  struct Bot {
    std::shared_ptr<Owner> owner;
    rooms::Lease lease;
    rooms::Lease top_skill_lease;
    std::optional<session::Session> session;
    net::Time spent{};
    net::Time counted_since{};
  };

  void add_bot(rooms::BotRequest request);
  bool must_leave(Bot& bot) const;
  /// Runs `work` with the owner's `may_search` up to date, and charges and gives its time.
  template <class Work>
  net::Time work_for(Owner& owner, Work work);

  net::Dialer dial_;
  const rooms::Services& services_;
  std::function<void()> on_request_;
  std::mutex mutex_;
  // These three are guarded.
  std::vector<rooms::BotRequest> requests_;
  int max_bots_;
  int count_ = 0;  ///< Requested or playing.
  std::vector<std::shared_ptr<Owner>> owners_;
  std::list<Bot> bots_;
};

}  // namespace stackrun::house_bots
