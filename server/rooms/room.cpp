#include "server/rooms/room.hpp"

#include <fmt/format.h>

#include "common/modes/catalog.hpp"

namespace stackrun::rooms {
namespace {

using namespace std::chrono_literals;

/// The room's state is sent whole, so a larger room gathers its changes for longer.
constexpr net::Time state_interval_per_member = 5ms;
constexpr net::Time trace_interval = 2s;

pb::Configure ranked_game() {
  pb::Configure game;
  game.set_mode(std::string(modes::versus.name));
  return game;
}

}  // namespace

Room::Room(std::string code, const pb::Enter& request, const Services& services, RoomOwner& owner)
    : stage_(roster_, services, [&owner] { return owner.next_phase(); },
             {request.has_ranked(), request.create().unlisted() || !request.password().empty()}),
      code_(std::move(code)),
      password_(request.password()),
      ranked_(request.has_ranked()),
      unlisted_(request.create().unlisted() || ranked_),
      services_(services),
      owner_(owner),
      game_(ranked_ ? ranked_game() : request.create().game(), services) {}

void Room::admit(const PeerPtr& peer, const pb::Enter& request, net::Time now) {
  if (!request.resume_token().empty()) return resume(peer, request.resume_token());
  if (ranked_ && !request.has_ranked()) throw Refusal("That room is a ranked duel.");
  services_.password_throttle->check(password_, request.password(), "That room", peer->link().address(), now);
  const std::uint64_t high = services_.entropy();
  Member& member = roster_.add(*peer, fmt::format("{:016x}{:016x}", high, services_.entropy()));
  try {
    roster_.seat(member, request.seats(), game_.mode().max_players, game_.teams());
  } catch (...) {
    member.departing = true;
    roster_.remove_departed();
    throw;
  }
  member.ready = ranked_;
  welcome(member, peer);
  if (!stage_.in_match()) return;
  join_match_if_open(member);
  if (!member.in_match()) stage_.match()->send_snapshot(member);
}

void Room::resume(const PeerPtr& peer, const std::string& token) {
  const auto member = std::find_if(roster_.begin(), roster_.end(), [&](const Member& each) {
    return each.resume_token == token && each.identity == peer->identity() && !peer->thin();
  });
  if (member == roster_.end()) throw Refusal("Your place in the room is no longer held.");
  if (member->peer) member->peer->expel("This place was resumed from another connection.");
  welcome(*member, peer);
  if (stage_.in_match() || member->in_match()) stage_.match()->send_snapshot(*member);
}

void Room::welcome(Member& member, const PeerPtr& peer) {
  member.peer = peer;
  peer->report_to(&roster_.pending_work);
  member.lagging = stage_.in_match();  // It can follow only from its snapshot on.
  peer->has_been_in_a_room = true;
  pb::ServerMessage message;
  message.mutable_entered()->set_code(code_);
  message.mutable_entered()->set_member(static_cast<std::uint32_t>(member.id));
  message.mutable_entered()->set_resume_token(member.resume_token);
  peer->send(message);
  *message.mutable_room() = state();
  peer->send(message);
  state_changed_ = true;
}

void Room::join_match_if_open(Member& member) {
  if (stage_.in_match() && game_.mode().join_in_progress && !member.seats.empty() && !member.in_match()) {
    stage_.match()->join(member);
  }
}

void Room::prefetch(net::Time now) {
  if (now >= next_trace_at_) {
    next_trace_at_ = now + trace_interval;
    footprint_.clear();
    footprint_.add(roster_, stage_);
    roster_.trace(footprint_);
    stage_.match()->trace(footprint_);
    footprint_.settle();
  }
  if (roster_.pending_work.ready_flag.is_set || stage_.match()->plays_next_tick()) footprint_.prefetch();
}

net::Time Room::run(net::Time now) {
  const net::Time tick_due = stage_.ticking() ? stage_.deadline(now) : net::never;
  if (roster_.pending_work.take_call(now)) {
    for (Member& member : roster_) serve(member, now);
  }
  if (state_changed_) see_off_departed();
  if (state_changed_ && !stage_.in_series() && waiting_for().empty()) start(now);
  if (stage_.run(game_, now)) state_changed_ = true;
  if (state_changed_ && now >= next_state_at_) publish_state(now);
  if (std::exchange(roster_.pending_work.wants_flush, false)) {
    flush_players(now);
    if (tick_due != net::never) services_.metrics->count_lateness(services_.clock() - tick_due);
  }
  return deadline(now);
}

void Room::serve(Member& member, net::Time now) {
  if (member.departing) return;
  if (!member.peer) {
    const net::Time held_until = member.lost_at + wire::resume_timeout;
    return now >= held_until ? dismiss(member, "") : roster_.pending_work.check_by(held_until);
  }
  Peer& peer = *member.peer;
  const std::pair context{&member, now};  // One reference, so that the handler needs no allocation.
  peer.serve(now, [this, &context](const pb::ClientMessage& message) {
    handle(*context.first, message, context.second);
    return !context.first->departing;
  });
  if (member.departing || peer.status() == Peer::Status::open) return;
  const bool may_resume = peer.status() == Peer::Status::lost && !member.house_bot && !member.thin;
  member.peer.reset();
  member.lost_at = now;
  state_changed_ = true;
  if (!may_resume) dismiss(member, "");
}

void Room::dismiss(Member& member, const std::string& reason) {
  if (member.peer) {
    pb::ServerMessage message;
    message.set_left(reason);
    member.peer->send(message);
    leaving_.push_back(std::exchange(member.peer, nullptr));
  }
  if (stage_.in_match()) stage_.match()->leave(member);
  member.seats.clear();
  member.departing = true;
  state_changed_ = true;
}

void Room::see_off_departed() {
  roster_.remove_departed();
  for (PeerPtr& peer : std::exchange(leaving_, {})) owner_.return_to_lobby(std::move(peer));
}

std::string Room::waiting_for() const {
  if (draining_) return draining_sentence;
  if (ranked_ && stage_.has_played()) return "The duel is over.";
  if (std::string obstacle = stage_.obstacle(game_); !obstacle.empty()) return obstacle;
  const auto is_unready = [](const Member& member) {
    return member.peer && !member.ready && !member.seats.empty() && !member.house_bot;
  };
  const auto unready = std::count_if(roster_.begin(), roster_.end(), is_unready);
  if (unready > 1) return fmt::format("Waiting for {} players to be ready.", unready);
  if (unready == 1) {
    return fmt::format("Waiting for {} to be ready.",
                       std::find_if(roster_.begin(), roster_.end(), is_unready)->name);
  }
  const bool anyone_asked = std::any_of(roster_.begin(), roster_.end(), std::mem_fn(&Member::ready));
  return anyone_asked ? "" : "Waiting for the host to start.";
}

void Room::start(net::Time now) {
  if (draining_) throw Refusal(draining_sentence);
  if (const std::string obstacle = stage_.obstacle(game_); !obstacle.empty()) throw Refusal(obstacle);
  stage_.start_series(game_, now);
  for (Member& member : roster_) member.ready = false;
  state_changed_ = true;
  next_state_at_ = now;
}

pb::RoomState Room::state() const {
  pb::RoomState state;
  state.set_code(code_);
  game_.describe(state);
  if (!ranked_) state.set_host(static_cast<std::uint32_t>(roster_.host()));
  state.set_ranked(ranked_);
  state.set_playing(stage_.in_series());
  if (!stage_.in_series()) state.set_waiting_for(waiting_for());
  state.set_has_password(!password_.empty());
  state.set_unlisted(unlisted_);
  for (const Member& member : roster_) {
    pb::Member& described = *state.add_members();
    described.set_id(static_cast<std::uint32_t>(member.id));
    described.set_name(member.name);
    described.set_ready(member.ready || member.house_bot);
    described.set_connected(member.peer != nullptr);
    described.set_bot(member.bot);
    for (const MemberSeat& own : member.seats) {
      described.add_teams(own.seat.team);
      described.add_series_points(own.series_points);
    }
  }
  return state;
}

void Room::publish_state(net::Time now) {
  state_changed_ = false;
  next_state_at_ = now + state_interval_per_member * roster_.size();
  pb::ServerMessage message;
  *message.mutable_room() = state();
  roster_.send_to_all(message);
  if (unlisted_ || deserted()) return;

  pb::RoomSummary summary;
  summary.set_code(code_);
  summary.set_mode(message.room().game().mode());
  summary.set_host(roster_.find(message.room().host()).name);
  summary.set_seats_taken(roster_.seats_taken());
  summary.set_max_seats(game_.mode().max_players);
  summary.set_spectators(roster_.spectators());
  summary.set_playing(stage_.in_series());
  summary.set_has_password(!password_.empty());
  owner_.advertise(summary);
}

/// In play, what is not urgent waits so long to share a packet.
net::Time Room::patience(int ticks) const { return TickClock::tick_time * (ticking() ? ticks : 0); }

void Room::flush_players(net::Time now) {
  const net::Time longest = patience(heartbeat_ticks);
  for (Member& member : roster_) {
    if (!member.in_match()) spectators_wait_ = true;
    if (member.peer && member.in_match()) member.peer->flush(now, longest);
  }
}

void Room::flush_spectators(net::Time now) {
  spectators_wait_ = false;
  const net::Time longest = patience(batch_ticks);
  for (Member& member : roster_) {
    if (member.peer && !member.in_match()) member.peer->flush(now, longest);
  }
}

net::Time Room::deadline(net::Time now) const {
  if (stage_.ticking()) return stage_.deadline(now);
  return std::min(
      {stage_.deadline(now), state_changed_ ? next_state_at_ : net::never, roster_.pending_work.next_check});
}

void Room::execute(const AdminAction& action, std::vector<OnlinePlayer>& reached) {
  for (Member& member : roster_) {
    std::optional<OnlinePlayer> player = member.peer ? member.peer->obey(action) : std::nullopt;
    if (!player) continue;
    player->room = code_;
    player->mode = game_.mode().name;
    player->playing = stage_.in_series();
    if (stage_.in_match()) player->match_tick = std::max(0, stage_.match()->clock().count);
    reached.push_back(*std::move(player));
  }
}

void Room::drain() {
  draining_ = true;
  state_changed_ = true;
}

void Room::shut_down(const std::string& reason) {
  stage_.stop();
  abandon(reason);
}

void Room::abandon(const std::string& reason) {
  for (Member& member : roster_) {
    if (member.peer) member.peer->expel(reason);
  }
}

void Room::disband(const std::string& reason) {
  stage_.stop();
  for (Member& member : roster_) dismiss(member, reason);
  see_off_departed();
}

}  // namespace stackrun::rooms
