#include "server/rooms/ranked_queue.hpp"

namespace stackrun::rooms {
namespace {

using namespace std::chrono_literals;

constexpr int first_gap = 150;
constexpr int gap_per_second = 50;

/// A client sends something every two seconds.
constexpr net::Time max_silence = 2500ms;

}  // namespace

void RankedQueue::add(const PeerPtr& peer, const pb::Enter& request, Storage& storage, net::Time now) {
  if (peer->identity().empty())
    throw Refusal("Ranked play needs an identity, which a guest lacks. Without TLS, everybody is a guest.");
  if (peer->hello().bot() || peer->thin())
    throw Refusal("Bots cannot play ranked, and nor can thin clients.");
  if (request.seats().seats_size() != 1) throw Refusal("A ranked duel has one seat for each player.");
  if (contains(peer->identity())) throw Refusal("You are already in the queue.");
  unrated_.push_back({{peer, request.seats(), now}, storage.rating_of(peer->identity())});
}

void RankedQueue::remove(const Peer& peer) {
  std::erase_if(tickets_, [&](const Ticket& ticket) { return ticket.peer.get() == &peer; });
  std::erase_if(unrated_, [&](const Unrated& each) { return each.ticket.peer.get() == &peer; });
}

bool RankedQueue::contains(const std::string& identity) const {
  const auto is_own = [&](const Ticket& each) { return each.peer->identity() == identity; };
  return std::ranges::any_of(tickets_, is_own) || std::ranges::any_of(unrated_, is_own, &Unrated::ticket);
}

void RankedQueue::admit_rated() {
  for (Unrated& each : unrated_) {
    if (!is_ready(each.rating)) continue;
    each.ticket.rating = each.rating.get();
    tickets_.insert(std::ranges::upper_bound(tickets_, each.ticket.rating, {}, &Ticket::rating), each.ticket);
  }
  std::erase_if(unrated_, [](const Unrated& each) { return !each.rating.valid(); });
}

std::optional<std::array<RankedQueue::Ticket, 2>> RankedQueue::take_duel(net::Time now) {
  admit_rated();
  const Ticket* lower = nullptr;
  for (const Ticket& higher : tickets_) {
    if (now - higher.peer->last_heard() > max_silence) continue;
    if (lower != nullptr) {
      const net::Time waited = now - std::max(lower->since, higher.since);
      if (higher.rating - lower->rating <= first_gap + gap_per_second * (waited / 1s)) {
        std::array duel = {*lower, higher};
        for (const Ticket& ticket : duel) remove(*ticket.peer);
        return duel;
      }
    }
    lower = &higher;
  }
  return std::nullopt;
}

net::Time RankedQueue::deadline(net::Time now) const {
  if (!unrated_.empty()) return now + future_poll_interval;
  return tickets_.size() < 2 ? net::never : now + 1s;
}

}  // namespace stackrun::rooms
