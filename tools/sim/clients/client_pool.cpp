#include "tools/sim/clients/client_pool.hpp"

#include <fmt/format.h>

#include "common/core/random.hpp"

namespace stackrun::sim {
namespace {

using session::Session;

/// More at once would overflow a server's queue of connections, or its time for handshakes.
constexpr int max_connecting = 64;
constexpr int small_room_seats = 8;

int seats_taken(const pb::RoomState& room) {
  int seats = 0;
  for (const pb::Member& member : room.members()) seats += member.teams_size();
  return seats;
}

}  // namespace

void get_ready(Session& session, int& last_asked) {
  if (session.room() == nullptr || session.room()->playing()) return;
  if (session.match() != nullptr && !session.match()->results()) return;
  if (session.me() != nullptr && session.me()->ready()) {
    last_asked = -1;  // A change of rules may take it back.
  } else if (std::exchange(last_asked, session.matches_seen()) != session.matches_seen()) {
    session.set_ready(true);
  }
}

ClientPool::ClientPool(const ClientPlan& plan, std::function<net::Dialer()> dialer_for)
    : plan_(plan), dialer_for_(std::move(dialer_for)) {
  const modes::Mode& mode = *plan.mode;
  const int room_size = plan.room_size > 0 ? plan.room_size : mode.max_players;
  const int rooms = (plan.players + room_size - 1) / room_size;
  if (room_size > mode.max_players || plan.players / rooms < mode.min_players) {
    throw std::invalid_argument(
        fmt::format("A room of {} has {} to {} players.", mode.name, mode.min_players, mode.max_players));
  }
  for (int room = 0; room < rooms; ++room) {
    const auto creator = static_cast<int>(clients_.size());
    const int seats = (plan.players - creator) / (rooms - room);
    for (int seat = 0; seat < seats; ++seat) clients_.push_back({.creator = creator, .room_seats = seats});
  }
  for (int spectator = 0; spectator < plan.spectators; ++spectator) clients_.push_back({.watches = true});
}

void ClientPool::update(net::Time now, int first, int stride) {
  for (int index = first; index < std::ssize(clients_); index += stride) {
    if (clients_[index].session) {
      update(index, now);
    } else if (connecting_ < max_connecting) {
      connect(index, now);
    }
  }
}

void ClientPool::connect(int index, net::Time now) {
  Client& client = clients_[index];
  const bool in_small_room = !client.watches && client.room_seats <= small_room_seats;
  const bool checks = plan_.all_check_everything || in_small_room || client.creator == index;
  const session::SessionOptions options{
      .name = fmt::format("Sim {}", index + 1),
      .server_password = plan_.server_password,
      .scope = checks ? session::SimulationScope::checked : session::SimulationScope::own,
      .make_bot = [skill = plan_.skill, seeds = Random{Random{plan_.seed}.next() + index}.fork()](
                      const modes::Setup& setup,
                      int seat) mutable { return bots::make_bot(setup, seat, skill, seeds.next()); },
      .labelled_bot = true};
  client.session = std::make_unique<Session>(dialer_for_(), options, now);
  ++connecting_;
}

void ClientPool::update(int index, net::Time now) {
  Client& client = clients_[index];
  Session& session = *client.session;
  const bool was_connecting = session.status() == Session::Status::connecting;
  session.update(now);
  if (session.status() == Session::Status::connecting) return;
  if (was_connecting) --connecting_;
  if (session.status() != Session::Status::online) client.dropped = true;
  if (error_.empty()) error_ = session.close_reason();

  const pb::RoomState* room = session.room();
  if (room == nullptr) {
    for (const std::string& notice : session.take_notices()) error_ = notice;
    const Session* creator = clients_[client.creator].session.get();
    const bool may_enter = client.creator == index || (creator != nullptr && creator->room() != nullptr);
    if (!may_enter || std::exchange(client.entering, true)) return;
    if (client.creator == index) return session.create_room(*plan_.mode, plan_.rules, {}, true);
    return session.join_room(creator->room()->code(),
                             client.watches ? session::Entry{.seats = {}} : session::Entry{});
  }
  if (client.watches) return;
  if (session.matches_seen() > 0 || seats_taken(*room) >= client.room_seats)
    get_ready(session, client.ready_asked);
  if (client.creator == index && session.match() != nullptr && session.match()->results() &&
      std::exchange(client.last_result_seen, session.matches_seen()) != session.matches_seen()) {
    ++client.matches_finished;
  }
}

bool ClientPool::all_started() const {
  return std::ranges::all_of(clients_, [](const Client& client) {
    return client.session &&
           (client.watches ? client.session->room() != nullptr : client.session->stats().live_ticks > 0);
  });
}

void ClientPool::throw_if_failed() const {
  if (!error_.empty()) throw std::runtime_error(error_);
}

ClientPool::Totals ClientPool::totals() const {
  Totals totals;
  for (const Client& client : clients_) {
    if (!client.session) continue;
    totals.stats += client.session->stats();
    if (client.watches) continue;
    totals.bytes_received += client.session->connection().bytes_received();
    totals.connected += client.dropped ? 0 : 1;
    totals.matches_finished += client.matches_finished;
  }
  return totals;
}

const Session* ClientPool::session_of(int player) const { return clients_[player].session.get(); }

}  // namespace stackrun::sim
