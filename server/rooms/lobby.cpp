#include "server/rooms/lobby.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "common/modes/catalog.hpp"
#include "common/text/clean.hpp"
#include "common/wire/protocol.hpp"
#include "server/rooms/random_code.hpp"

namespace stackrun::rooms {
namespace {

constexpr int code_length = 5;
constexpr std::uint32_t max_listed_rooms = 200;

}  // namespace

Lobby::Lobby(const Services& services, int loops) : services_(services), rooms_by_loop_(loops) {
  for (int loop = 0; loop < loops; ++loop) shards_.emplace_back(*this, services);
}

void Lobby::accept(std::unique_ptr<net::Link> link, net::Time now, bool house_bot) {
  take_back(std::make_shared<Peer>(std::move(link), services_, now, house_bot), std::nullopt);
}

net::Time Lobby::run(net::Time now) {
  now_ = now;
  if (pending_work_.take(now) || pending_work_.wants_flush) serve_peers();
  start_duels();
  return std::min(pending_work_.next_check, ranked_.deadline(now));
}

void Lobby::serve_peers() {
  for (auto entry = peers_.begin(); entry != peers_.end();) {
    const PeerPtr& peer = *entry;
    std::optional<JoinRequest> join;
    peer->serve(now_, [&](const pb::ClientMessage& message) {
      join = handle(peer, message);
      return !join;
    });
    peer->flush(now_);
    const bool stays = !join && peer->status() == Peer::Status::open;
    if (!stays) ranked_.remove(*peer);
    if (join) send_to_room(peer, *std::move(join));
    entry = stays ? std::next(entry) : peers_.erase(entry);
  }
  pending_work_.wants_flush = false;
}

void Lobby::start_duels() {
  while (!draining_ && std::ssize(listings_) < services_.max_rooms) {
    const auto duel = ranked_.take_duel(now_);
    if (!duel) return;
    std::vector<ReservedSeat> players;
    for (const RankedQueue::Ticket& ticket : *duel)
      players.push_back({ticket.peer->identity(), ticket.peer->profile().name});
    RoomSpec spec = ranked_room(services_, std::move(players));
    const auto code_of_room = std::make_shared<std::string>();
    spec.on_outcome = [this, code_of_room](const Series& /*series*/) {
      services_.dispatcher->post(0, [this, code_of_room] { services_.open_duels->end(*code_of_room); });
    };
    const std::string code = *code_of_room = open_room(std::move(spec), now_);
    for (const RankedQueue::Ticket& ticket : *duel) {
      services_.open_duels->add(ticket.peer->identity(), code);
      pb::Enter enter;
      *enter.mutable_seats() = ticket.seats;
      peers_.remove(ticket.peer);
      send_to_room(ticket.peer, {code, enter});
    }
  }
}

std::string Lobby::open_room(RoomSpec spec, net::Time now) {
  if (draining_) throw Refusal(draining_sentence);
  std::string code = add_listing(spec);
  const int loop = listings_.at(code).loop;
  services_.dispatcher->post(
      loop, [&shard = shards_[loop], code, spec = std::move(spec), now] { shard.open(code, spec, now); });
  return code;
}

std::optional<JoinRequest> Lobby::handle(const PeerPtr& peer, const pb::ClientMessage& message) {
  if (message.has_enter()) {
    const pb::Enter& enter = message.enter();
    const std::optional<pb::HeldSeat> held = services_.held_seats->find(peer->identity(), now_);
    if (enter.resume_token().empty() && !(held && held->code() == enter.code())) {
      if (draining_) throw Refusal(draining_sentence);
      peer->require_cpu_share(now_);
    }
    if (!enter.has_ranked()) return find_room(*peer, enter);
    services_.open_duels->require_none(peer->identity());
    ranked_.add(peer, enter, *services_.storage, now_);
  } else if (message.has_leave()) {
    ranked_.remove(*peer);
  } else if (message.has_list_rooms()) {
    send_list(*peer, message.list_rooms());
  } else if (message.has_rename()) {
    peer->rename(message.rename(), now_);
  } else if (message.query().has_pair()) {
    if (ranked_.contains(peer->identity())) throw Refusal("Leave the ranked queue first.");
    peer->pair(message.query(), now_);
  } else if (!peer->has_been_in_a_room) {
    // Otherwise it was on its way when the peer left a room, which is no fault.
    if (message.has_input() || message.has_press()) throw wire::ProtocolError("Input came before any match.");
    throw Refusal("Enter a room first.");
  }
  return std::nullopt;
}

JoinRequest Lobby::find_room(const Peer& peer, const pb::Enter& request) {
  if (request.has_create()) {
    const GameChoice game(request.create().game(), services_);
    return create_for(request, custom_room(game, request.password(), !request.create().unlisted()));
  }
  if (request.has_quick_play_mode()) return quick_play(peer, request);
  const std::string code = boost::algorithm::to_upper_copy(text::clean_text(request.code(), 2 * code_length),
                                                           std::locale::classic());
  if (listings_.contains(code)) return {code, request};
  if (request.resume_token().empty()) throw Refusal("There is no room with the code \"" + code + "\".");
  throw Refusal(
      "Your room is gone, as after a restart of the server. The match that was cut short has no result and "
      "changes no rating. Finished rounds and runs are kept.");
}

/// A person is sent only to a room that starts by itself. A program fills a seat in anybody's.
JoinRequest Lobby::quick_play(const Peer& peer, const pb::Enter& request) {
  const bool is_program = peer.thin() || peer.hello().bot();
  const modes::Mode* mode = modes::find_mode(request.quick_play_mode());
  const auto seats = static_cast<unsigned>(request.seats().seats_size());
  const auto preference = [&](const pb::RoomSummary& room) {
    return std::pair(!room.playing() || mode->join_in_progress, room.seats_taken());
  };
  pb::RoomSummary* best = nullptr;
  for (auto& [code, listing] : listings_) {
    if (mode == nullptr || !listing.summary) continue;
    pb::RoomSummary& room = *listing.summary;
    const bool open = room.mode() == mode->name && room.takes_newcomers() &&
                      (room.quick_play() || is_program) && room.seats_taken() + seats <= room.max_seats();
    if (open && (best == nullptr || preference(room) > preference(*best))) best = &room;
  }
  if (best == nullptr) return create_for_quick_play(request);
  best->set_seats_taken(best->seats_taken() + seats);
  return {best->code(), request};
}

JoinRequest Lobby::create_for_quick_play(const pb::Enter& request) {
  return create_for(request, quick_play_room(GameChoice(request.quick_play_mode(), services_)));
}

JoinRequest Lobby::create_for(const pb::Enter& request, RoomSpec spec) {
  const std::string code = add_listing(spec);
  if (std::optional<pb::RoomSummary>& summary = listings_.at(code).summary)
    summary->set_seats_taken(request.seats().seats_size());
  return {code, request, std::move(spec)};
}

/// The room is listed at once, so that the next quick play finds it before its own loop has opened it.
std::string Lobby::add_listing(const RoomSpec& spec) {
  if (std::ssize(listings_) >= services_.max_rooms)
    throw Refusal("This server has all the rooms that it allows.");
  std::string code;
  while (code.empty() || listings_.contains(code)) code = random_code(services_.entropy(), code_length);
  const auto quietest = std::ranges::min_element(rooms_by_loop_);
  ++*quietest;
  ++services_.metrics->rooms;
  listings_[code].loop = static_cast<int>(quietest - rooms_by_loop_.begin());
  if (spec.listed) listings_[code].summary = summary_of(code, spec);
  return code;
}

void Lobby::send_list(Peer& peer, const pb::ListRooms& request) const {
  peer.require_cpu_share(now_);
  peer.require_send_capacity();
  const modes::Mode* mode = modes::find_mode(request.mode());
  if (mode == nullptr && !request.mode().empty())
    throw Refusal(modes::unknown_mode_message(text::clean_text(request.mode(), 40)));
  std::vector<const pb::RoomSummary*> rooms;
  for (const auto& [code, listing] : listings_) {
    if (listing.summary && (mode == nullptr || listing.summary->mode() == mode->name))
      rooms.push_back(&*listing.summary);
  }
  std::stable_partition(rooms.begin(), rooms.end(), [](const pb::RoomSummary* room) {
    return !room->playing() && room->seats_taken() < room->max_seats();
  });

  pb::ServerMessage message;
  pb::RoomList& list = *message.mutable_room_list();
  list.set_total(rooms.size());
  const std::size_t count =
      request.count() == 0 ? max_listed_rooms : std::min(request.count(), max_listed_rooms);
  for (std::size_t index = request.skip(); index < std::min(request.skip() + count, rooms.size()); ++index)
    *list.add_rooms() = *rooms[index];
  peer.send(message);
}

void Lobby::send_to_room(const PeerPtr& peer, JoinRequest request) {
  const int loop = listings_.at(request.code).loop;
  request.time = now_;
  peer->report_to(nullptr);
  services_.dispatcher->hand_over(
      peer->link(), loop,
      [&shard = shards_[loop], peer, request = std::move(request)] { shard.admit(peer, request); });
}

std::vector<OnlinePlayer> Lobby::execute(const AdminAction& action) {
  std::vector<OnlinePlayer> reached;
  for (const PeerPtr& peer : peers_) {
    if (std::optional<OnlinePlayer> player = peer->execute(action)) reached.push_back(*std::move(player));
  }
  return reached;
}

void Lobby::take_back(const PeerPtr& peer, const std::optional<pb::Enter>& retry) {
  try {
    if (retry) return send_to_room(peer, create_for_quick_play(*retry));
  } catch (const Refusal& refusal) {
    peer->refuse(refusal);
  }
  peer->report_to(&pending_work_);
  peers_.push_back(peer);
}

void Lobby::update_listing(const pb::RoomSummary& summary) { listings_.at(summary.code()).summary = summary; }

void Lobby::remove_listing(const std::string& code) {
  --rooms_by_loop_[listings_.at(code).loop];
  --services_.metrics->rooms;
  listings_.erase(code);
  services_.open_duels->end(code);
}

void Lobby::shut_down(const std::string& reason) {
  for (const PeerPtr& peer : peers_) peer->disconnect(reason);
  peers_.clear();
  ranked_ = {};
}

}  // namespace stackrun::rooms
