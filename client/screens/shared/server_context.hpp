// The state that all the screens on one server share: the session and the pending queries.
#pragma once

#include "client/screens/platform_services.hpp"
#include "client/screens/shared/pending_queries.hpp"
#include "common/session/session.hpp"

namespace stackrun::screens {

class ServerContext {
 public:
  ServerContext(ServerEndpoint target, const session::SessionOptions& options, net::Time now)
      : endpoint(std::move(target)), session(endpoint.dial, options, now) {}

  void update(net::Time now);
  PendingAnswer ask(const pb::Query& query) { return queries_.add(query); }
  /// True if no other human has a seat, so that the match may be restarted or paused.
  bool plays_alone() const;

  ServerEndpoint endpoint;
  session::Session session;
  /// What the server said in this update. What no screen takes is shown as a notice.
  std::deque<std::string> notices;

 private:
  PendingQueries queries_;
};

}  // namespace stackrun::screens
