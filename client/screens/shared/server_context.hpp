// The state that all the screens on one server share: the session and the pending queries.
#pragma once

#include "client/screens/platform_services.hpp"
#include "common/session/session.hpp"

namespace stackrun::screens {

/// Empty until the answer has come. A query that times out gets a failure.
using PendingAnswer = std::shared_ptr<const std::optional<pb::Answer>>;

class ServerContext {
 public:
  ServerContext(ServerEndpoint target, const session::SessionOptions& options, net::Time now)
      : endpoint(std::move(target)), session(endpoint.dial, options, now) {}

  void update(net::Time now);
  PendingAnswer ask(const pb::Query& query);
  /// True if no other human has a seat, so that the match may be restarted or paused.
  bool plays_alone() const;

  ServerEndpoint endpoint;
  session::Session session;
  /// What the server said in this update. What no screen takes is shown as a notice.
  std::deque<std::string> notices;

 private:
  struct Question {
    pb::Query query;
    std::shared_ptr<std::optional<pb::Answer>> reply;
  };

  std::deque<Question> questions_;  ///< Only the first has been sent, so an answer cannot be misplaced.
  std::optional<net::Time> asked_at_;
};

}  // namespace stackrun::screens
