#include "client/screens/shared/pending_queries.hpp"

namespace stackrun::screens {

PendingAnswer PendingQueries::add(pb::Query query) {
  query.set_id(++last_id_);
  unsent_.push_back({std::move(query), std::make_shared<std::optional<pb::Answer>>()});
  return unsent_.back().answer;
}

void PendingQueries::receive(pb::Answer answer) {
  if (const auto pending = in_flight_.extract(answer.id())) *pending.mapped().answer = std::move(answer);
}

std::vector<pb::Query> PendingQueries::update(net::Time now) {
  // Ids rise with time, so the first is the oldest.
  while (!in_flight_.empty() && now - in_flight_.begin()->second.sent_at > timeout) {
    in_flight_.begin()->second.answer->emplace().set_failure("The server did not answer.");
    in_flight_.erase(in_flight_.begin());
  }
  std::erase_if(unsent_, [](const Pending& pending) { return pending.answer.use_count() == 1; });
  std::vector<pb::Query> to_send;
  for (; !unsent_.empty() && in_flight_.size() < max_in_flight; unsent_.pop_front()) {
    Pending& pending = unsent_.front();
    pending.sent_at = now;
    to_send.push_back(pending.query);
    in_flight_.emplace(to_send.back().id(), std::move(pending));
  }
  return to_send;
}

}  // namespace stackrun::screens
