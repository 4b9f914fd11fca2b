// One stay on one server: its session, and the questions put to it.
#pragma once

#include "client/screens/outside.hpp"
#include "common/session/session.hpp"

namespace stackrun::screens {

/// Empty until the answer has come. A question that goes unanswered gets a failure.
using Reply = std::shared_ptr<const std::optional<pb::Answer>>;

class Visit {
 public:
  Visit(Route way, const session::SessionOptions& options, net::Time now)
      : route(std::move(way)), session(route.dial, options, now) {}

  void update(net::Time now);
  Reply ask(const pb::Query& query);
  /// Nobody else is a person with a seat, so that the match may be restarted or paused.
  bool plays_alone() const;

  Route route;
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
