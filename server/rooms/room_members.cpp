// How people enter a room, resume their place in it and leave it.
#include <fmt/format.h>

#include "common/wire/protocol.hpp"
#include "server/rooms/room.hpp"

namespace stackrun::rooms {
namespace {

/// A client sends something every two seconds, so one that is silent for this long has probably lost its
/// link.
constexpr net::Time probable_loss_silence = std::chrono::seconds(3);
constexpr std::size_t max_kicked = 256;
constexpr const char* kicked_sentence = "The host has removed you from that room.";

std::string kick_key(const std::string& identity, const Share& share) {
  return identity.empty() ? share.address() : identity;
}

}  // namespace

void Room::admit(const PeerPtr& peer, const pb::Enter& request, net::Time now) {
  state_changed_ = true;  // Even after a refusal, since quick play has counted the seats in the listing.
  if (!request.resume_token().empty()) return resume(peer, request.resume_token(), now);
  if (Member* holder = seat_holder(*peer, request, now)) {
    if (runner_.in_match()) runner_.match()->forget_input(*holder);
    return take_over(*holder, peer, now);
  }
  if (was_kicked(*peer)) throw Refusal(kicked_sentence);
  if (request.has_quick_play_mode() && !takes_newcomers())
    throw Refusal(draining_ ? draining_sentence : "That room takes nobody just now.");
  services_.password_throttle->check(spec_.password, request.password(), "That room", peer->link().address(),
                                     now);

  const std::uint64_t high = services_.entropy();
  Member& member = roster_.add(*peer, fmt::format("{:016x}{:016x}", high, services_.entropy()), now);
  try {
    roster_.seat(member, allowed_seats(member, request.seats()), spec_.game.mode().max_players,
                 spec_.game.teams());
  } catch (...) {
    member.removed = true;
    roster_.erase_removed();
    throw;
  }
  if (!member.house_bot) empty_since_.reset();
  attach(member, peer, now);
  if (!runner_.in_match()) return;
  join_match_if_open(member);
  if (!member.in_match()) runner_.match()->send_snapshot(member);
}

/// Whether quick play may bring somebody: to a host who is there, and where they will soon play without
/// changing a series that others are in the middle of.
bool Room::takes_newcomers() const {
  const Member* host = roster_.host_member();
  if (draining_ || closed_ || !spec_.password.empty() || (host != nullptr && !host->peer)) return false;
  const modes::Mode& mode = spec_.game.mode();
  return !runner_.in_series() || (!runner_.has_rounds() && (mode.join_in_progress || mode.min_players > 1));
}

/// Every other place of that identity goes too, or its player could stay, or resume one.
void Room::kick(Member& member, const Member& host) {
  const bool is_other_person = !member.identity.empty() && member.identity != host.identity;
  if (!member.house_bot && (member.identity.empty() || is_other_person))
    kicked_.push_back(kick_key(member.identity, *member.share));
  if (kicked_.size() > max_kicked) kicked_.pop_front();
  for (Member& each : roster_) {
    if (!each.removed && (&each == &member || (is_other_person && each.identity == member.identity)))
      remove(each, "The host removed you from the room.");
  }
}

bool Room::was_kicked(const Peer& peer) const {
  return !peer.house_bot() && std::ranges::count(kicked_, kick_key(peer.identity(), *peer.share())) > 0;
}

void Room::resume(const PeerPtr& peer, const std::string& token, net::Time now) {
  const auto member = std::find_if(roster_.begin(), roster_.end(), [&](const Member& each) {
    return !each.removed && each.resume_token == token && each.identity == peer->identity() && !peer->thin();
  });
  if (member == roster_.end()) throw Refusal("Your place in the room is no longer held.");
  take_over(*member, peer, now);
}

/// The member whose seats belong to this identity, for somebody who has no resume token. One identity may sit
/// twice through two connections, but not in a reserved seat, or if it asks to take over.
Member* Room::seat_holder(const Peer& peer, const pb::Enter& request, net::Time now) {
  if (peer.identity().empty() || peer.thin()) return nullptr;
  const pb::Seats& wanted = request.seats();
  const bool sits_once = request.takes_over() || (!spec_.reserved_seats.empty() && !wanted.seats().empty());
  const auto member = std::find_if(roster_.begin(), roster_.end(), [&](const Member& each) {
    return each.identity == peer.identity() && !each.thin && each.bot == peer.hello().bot() &&
           std::ssize(each.seats) == wanted.seats_size() &&
           (!each.peer || now - each.peer->last_heard() > probable_loss_silence || sits_once);
  });
  return member == roster_.end() ? nullptr : &*member;
}

void Room::take_over(Member& member, const PeerPtr& peer, net::Time now) {
  if (member.peer)
    member.peer->disconnect("This place was resumed from another connection, such as a second tab.");
  attach(member, peer, now);
  if (runner_.in_match() || member.in_match()) runner_.match()->send_snapshot(member);
  if (member.in_match()) runner_.resend_receipt(*peer);
}

/// The seats that the member asks for, as the spec lets them have them. Throws Refusal.
pb::Seats Room::allowed_seats(const Member& member, pb::Seats wanted) const {
  const std::string& identity = member.identity;
  const auto reserved = std::ranges::find(spec_.reserved_seats, identity, &ReservedSeat::identity);
  if (wanted.seats().empty()) {
    if (!spec_.admits_spectators) throw Refusal("That room is only for its players.");
    return wanted;
  }
  const pb::RefusalCause cause = spec_.admits_spectators ? pb::SEATS_TAKEN : pb::OTHER_CAUSE;
  const bool decided = runner_.in_series() || spec_.single_series;
  if (decided && runner_.series().has_forfeited(identity))
    throw Refusal("You have forfeited this match.", cause);
  if (spec_.reserved_seats.empty()) return wanted;

  if (reserved == spec_.reserved_seats.end())
    throw Refusal("That room's seats are kept for other players.", cause);
  const bool seated = std::any_of(roster_.begin(), roster_.end(), [&](const Member& other) {
    return other.id != member.id && other.identity == identity && !other.seats.empty();
  });
  if (seated || wanted.seats_size() > 1) throw Refusal("That room keeps one seat for you.", cause);
  if (reserved->team != modes::any_team) wanted.mutable_seats(0)->set_team(reserved->team);
  return wanted;
}

void Room::attach(Member& member, const PeerPtr& peer, net::Time now) {
  member.peer = peer;
  peer->report_to(&roster_.pending_work);
  member.lagging = runner_.in_match();  // It can follow only from its snapshot on.
  peer->has_been_in_a_room = true;
  pb::ServerMessage message;
  message.mutable_entered()->set_code(code_);
  message.mutable_entered()->set_member(static_cast<std::uint32_t>(member.id));
  message.mutable_entered()->set_resume_token(member.resume_token);
  peer->send(message);
  *message.mutable_room() = state(now);
  peer->send(message);
  state_changed_ = true;
}

void Room::join_match_if_open(Member& member) {
  if (runner_.in_match() && spec_.game.mode().join_in_progress && !member.seats.empty() &&
      !member.in_match()) {
    runner_.join(member);
  }
}

void Room::serve(Member& member, net::Time now) {
  if (member.removed) return;
  if (!member.peer) {
    return now >= member.held_until ? remove(member, "") : roster_.pending_work.check_by(member.held_until);
  }
  Peer& peer = *member.peer;
  const std::pair context{&member, now};  // One reference, so that the handler needs no allocation.
  peer.serve(now, [this, &context](const pb::ClientMessage& message) {
    handle(*context.first, message, context.second);
    return !context.first->removed;
  });
  // A series that started while storage was being asked keeps its names.
  if (!member.removed && !runner_.in_series() && peer.take_profile_change()) follow_profile_change(member);
  if (member.removed || peer.status() == Peer::Status::open) return;

  const bool may_resume = peer.status() == Peer::Status::lost && !member.house_bot && !member.thin;
  member.peer.reset();
  member.held_until = now + wire::resume_timeout;
  state_changed_ = true;
  if (!may_resume) return remove(member, "");
  roster_.pending_work.check_by(member.held_until);
}

void Room::follow_profile_change(Member& member) {
  if (member.identity != member.peer->identity() && was_kicked(*member.peer))
    return remove(member, kicked_sentence);
  const std::string old_name = member.name;
  roster_.update_profile(member);
  if (member.name != old_name) roster_.announce(fmt::format("{} is now called {}.", old_name, member.name));
  state_changed_ = true;
}

void Room::remove(Member& member, const std::string& reason) {
  if (member.peer) {
    pb::ServerMessage message;
    message.set_left(reason);
    member.peer->send(message);
    removed_peers_.push_back(std::exchange(member.peer, nullptr));
  }
  runner_.leave(member);
  if (member.id == roster_.host()) start_held_ = false;
  member.seats.clear();
  member.removed = true;
  state_changed_ = true;
}

void Room::remove_all(const std::string& reason) {
  for (Member& member : roster_) remove(member, reason);
  release_removed();
}

void Room::release_removed() {
  roster_.erase_removed();
  for (PeerPtr& peer : std::exchange(removed_peers_, {})) owner_.return_to_lobby(std::move(peer));
}

}  // namespace stackrun::rooms
