// Queries to a server that await their answers, which are matched to them by id.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "common/net/time.hpp"
#include "proto/records.pb.h"

namespace stackrun::screens {

/// Empty until the answer has come. A query that times out gets a failure.
using PendingAnswer = std::shared_ptr<const std::optional<pb::Answer>>;

class PendingQueries {
 public:
  static constexpr net::Time timeout = std::chrono::seconds(15);
  /// Backpressure: a server refuses a client that has many open queries.
  static constexpr std::size_t max_in_flight = 2;

  /// The query is never sent if the result is dropped before its turn.
  PendingAnswer add(pb::Query query);
  /// Ignores an answer to no pending query, such as one that comes after its timeout.
  void receive(pb::Answer answer);
  /// Fails the queries that have timed out, and gives those that are to be sent next.
  std::vector<pb::Query> update(net::Time now);

 private:
  struct Pending {
    pb::Query query;
    std::shared_ptr<std::optional<pb::Answer>> answer;
    net::Time sent_at{};
  };

  std::deque<Pending> unsent_;
  std::map<std::uint32_t, Pending> in_flight_;  ///< By id.
  std::uint32_t last_id_ = 0;
};

}  // namespace stackrun::screens
