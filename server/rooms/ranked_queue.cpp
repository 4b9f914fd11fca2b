#include "server/rooms/ranked_queue.hpp"

namespace stackrun::rooms {
namespace {

using namespace std::chrono_literals;

constexpr int first_gap = 150;
constexpr int gap_per_second = 50;

int rating_of(const RankedQueue::Ticket& ticket) { return ticket.peer->profile().rating; }

}  // namespace

void RankedQueue::add(const PeerPtr& peer, const pb::Enter& request, net::Time now) {
  if (peer->identity().empty())
    throw Refusal("Ranked play needs an identity, and so an encrypted connection.");
  if (peer->hello().bot() || peer->thin()) throw Refusal("Bots cannot play ranked.");
  if (request.seats().seats_size() != 1) throw Refusal("A ranked duel has one seat for each player.");
  if (std::ranges::any_of(tickets_,
                          [&](const Ticket& each) { return each.peer->identity() == peer->identity(); })) {
    throw Refusal("You are already in the queue.");
  }
  const Ticket ticket{peer, request.seats(), now};
  tickets_.insert(std::ranges::upper_bound(tickets_, rating_of(ticket), {}, rating_of), ticket);
}

void RankedQueue::remove(const Peer& peer) {
  std::erase_if(tickets_, [&](const Ticket& ticket) { return ticket.peer.get() == &peer; });
}

std::optional<std::array<RankedQueue::Ticket, 2>> RankedQueue::take_duel(net::Time now) {
  const auto pair = std::ranges::adjacent_find(tickets_, [&](const Ticket& lower, const Ticket& higher) {
    const net::Time waited = now - std::max(lower.since, higher.since);
    return rating_of(higher) - rating_of(lower) <= first_gap + gap_per_second * (waited / 1s);
  });
  if (pair == tickets_.end()) return std::nullopt;
  std::array duel = {pair[0], pair[1]};
  tickets_.erase(pair, pair + 2);
  return duel;
}

net::Time RankedQueue::deadline(net::Time now) const { return tickets_.size() < 2 ? net::never : now + 1s; }

}  // namespace stackrun::rooms
