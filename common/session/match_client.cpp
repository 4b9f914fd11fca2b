#include "common/session/match_client.hpp"

#include "common/wire/convert.hpp"

namespace stackrun::session {
namespace {

using wire::ProtocolError;

constexpr std::size_t max_confirmed_cues = 1024;

}  // namespace

MatchClient::MatchClient(const pb::Snapshot& snapshot, std::shared_ptr<const platformer::Level> level,
                         Context& context)
    : context_(context),
      number_(snapshot.match()),
      replica_(snapshot, std::move(level)),
      clock_(replica_.setup.mode->clock, wire::decode_tick(snapshot.tick()), context.round_trip, context.now),
      tracks_(replica_.worlds.size()),
      last_shown_(context.now) {
  const modes::Mode& mode = *replica_.setup.mode;
  for (const pb::Snapshot::OwnSeat& own : snapshot.own_seats()) {
    const auto seat = static_cast<int>(own.seat());
    const auto index = static_cast<int>(own_seats_.size());
    if (own.seat() >= replica_.present.size() || index >= wire::max_seats_per_connection ||
        find_player(seat) != nullptr) {
      throw ProtocolError("The server gave seats that do not fit the match.");
    }
    own_seats_.push_back(seat);
    std::optional<Prediction>& prediction = tracks_[mode.world_of(seat)].prediction;
    if (!prediction)
      prediction.emplace(replica_.worlds[mode.world_of(seat)], context.scope == SimulationScope::shown);
    prediction->players.push_back({OwnSeat(seat, mode.player_of(seat), context.held[index]), index,
                                   context.make_bot ? context.make_bot(replica_.setup, seat) : nullptr});
  }
  catch_up(snapshot, false);
}

bool MatchClient::continues_in(const pb::Snapshot& snapshot) const {
  return snapshot.match() == number_ && snapshot.setup().mode() == replica_.setup.mode->name &&
         snapshot.setup().seats_size() >= std::ssize(replica_.present) &&
         std::ranges::equal(snapshot.own_seats(), own_seats_, std::equal_to<std::int64_t>(),
                            &pb::Snapshot::OwnSeat::seat);
}

void MatchClient::catch_up(const pb::Snapshot& snapshot, bool reconnected) {
  replica_ = wire::Replica(snapshot, replica_.setup.level);
  paused_ = snapshot.paused();
  clock_.reach(wire::decode_tick(snapshot.tick()));
  tracks_.resize(replica_.worlds.size());
  for (int world = 0; world < std::ssize(tracks_); ++world) restart_track(world);
  for (const pb::Snapshot::OwnSeat& own : snapshot.own_seats()) {
    const auto seat = static_cast<int>(own.seat());
    const Tick now = tracks_[replica_.setup.mode->world_of(seat)].prediction->world().tick();
    find_player(seat)->seat.catch_up(own, reconnected, now);
  }
}

void MatchClient::restart_track(int world) {
  Track& track = tracks_[world];
  track.moved = true;
  track.desynced = false;
  if (!track.prediction && context_.scope == SimulationScope::shown)
    track.buffer.emplace(replica_.worlds[world]);
}

bool MatchClient::simulates(int world) const {
  return context_.scope != SimulationScope::own || tracks_[world].prediction;
}

Prediction::Player* MatchClient::find_player(int seat) {
  if (seat < 0 || seat >= std::ssize(replica_.present)) return nullptr;
  std::optional<Prediction>& prediction = tracks_[replica_.setup.mode->world_of(seat)].prediction;
  if (!prediction) return nullptr;
  for (Prediction::Player& player : prediction->players) {
    if (player.seat.seat() == seat) return &player;
  }
  return nullptr;
}

void MatchClient::receive(const pb::ServerMessage& message) {
  const modes::Mode& mode = *replica_.setup.mode;
  switch (message.body_case()) {
    case pb::ServerMessage::kUpdate: return receive_update(message.update());
    case pb::ServerMessage::kKeyframe: return receive_keyframe(message.keyframe());
    case pb::ServerMessage::kStandings: return replica_.apply(message.standings());
    case pb::ServerMessage::kPaused: paused_ = message.paused(); return;
    case pb::ServerMessage::kTiming:
      return clock_.apply_timing_report({message.timing().mark()}, message.timing().ticks_early(),
                                        context_.round_trip);
    case pb::ServerMessage::kResults:
      replica_.apply(message.results());
      results_ = message.results();
      return;
    case pb::ServerMessage::kSeatTaken: {
      const std::optional<int> restarted = replica_.apply(message.seat_taken());
      tracks_.resize(replica_.worlds.size());
      if (restarted) restart_track(*restarted);
      return;
    }
    case pb::ServerMessage::kOffer: {
      const auto seat = static_cast<int>(message.offer().seat());
      Prediction::Player* player = find_player(seat);
      if (player == nullptr) throw ProtocolError("An event came for somebody else's seat.");
      return player->seat.receive(message.offer(), tracks_[mode.world_of(seat)].prediction->world().tick());
    }
    default: throw ProtocolError("A message is of no known kind.");
  }
}

void MatchClient::receive_update(std::string_view update) {
  for (wire::UpdateReader reader(update, static_cast<int>(tracks_.size())); reader.next();) {
    if (!simulates(reader.world())) continue;
    Track& track = tracks_[reader.world()];
    modes::World& world = replica_.worlds[reader.world()];
    const wire::Change& change = reader.change();
    if (const auto* checksum = std::get_if<wire::Checksum>(&change)) {
      verify(reader.world(), *checksum);
      continue;
    }
    if (track.prediction) confirm_own(*track.prediction, change, world.tick());
    if (track.buffer) track.buffer->add(change);
    if (!track.prediction || track.confirmed_cues.size() > max_confirmed_cues) track.confirmed_cues.clear();
    if (const auto* steps = std::get_if<wire::Steps>(&change)) {
      confirm_steps(reader.world(), steps->count);
    } else {
      std::ignore = wire::apply_change(world, change, track.confirmed_cues);
    }
    track.moved = true;
  }
}

void MatchClient::confirm_steps(int world, int count) {
  modes::World& state = replica_.worlds[world];
  for (int step = 0; step < count; ++step) {
    state.step(tracks_[world].confirmed_cues);
    if (context_.on_confirmed_tick) context_.on_confirmed_tick(number_, world, state);
  }
  clock_.reach(wire::decode_tick(state.tick().count));
}

void MatchClient::confirm_own(Prediction& prediction, const wire::Change& change, Tick tick) {
  const auto* input = std::get_if<Input>(&change);
  const bool offered =
      replica_.setup.mode->clock == modes::Clock::player && std::holds_alternative<Event>(change);
  for (Prediction::Player& player : prediction.players) {
    if (offered) player.seat.confirm_event();
    if (input != nullptr && input->player == player.seat.player())
      player.seat.confirm(*input, tick, context_.stats);
  }
}

void MatchClient::verify(int world, const wire::Checksum& checksum) {
  Track& track = tracks_[world];
  if (track.desynced) return;
  ++context_.stats.hashes_checked;
  if (checksum == wire::Checksum::of(replica_.worlds[world])) return;
  track.desynced = true;
  ++context_.stats.desyncs;
  pb::ClientMessage request;
  request.set_keyframe_request(world);
  context_.send(request);
}

void MatchClient::receive_keyframe(const pb::Keyframe& keyframe) {
  if (keyframe.world() >= tracks_.size()) throw ProtocolError("A keyframe is of no world.");
  const auto index = static_cast<int>(keyframe.world());
  if (!simulates(index)) return;
  modes::World& world = replica_.worlds[index];
  const modes::World believed = world;
  wire::load_keyframe(world, keyframe);
  const bool asked_for = std::exchange(tracks_[index].desynced, false);
  if (world == believed) return;
  if (!asked_for) ++context_.stats.desyncs;
  if (context_.stats.first_desync.empty()) {
    context_.stats.first_desync = "world " + std::to_string(index) + " by tick " +
                                  std::to_string(world.tick().count) + ", " +
                                  believed.first_difference(world);
  }
  restart_track(index);
}

void MatchClient::update(bool online) {
  const bool halted = paused_ || results_;
  clock_.advance(context_.now, paused_);
  const int runners =
      replica_.setup.mode->clock == modes::Clock::room ? static_cast<int>(replica_.present.size()) : 1;
  for (const int seat : own_seats_) {
    const int world = replica_.setup.mode->world_of(seat);
    Track& track = tracks_[world];
    if (std::exchange(track.moved, false)) {
      track.prediction->rebase(replica_.worlds[world], track.confirmed_cues, runners, context_.stats);
      track.confirmed_cues.clear();
    }
    track.prediction->advance(clock_.tick(), halted, context_.stats);
    const modes::World& predicted = track.prediction->world();
    if (online && !halted)
      send_input(*track.prediction, std::min(clock_.tick(), predicted.tick()), predicted.over());
  }
}

void MatchClient::send_all_input() {
  if (results_ || replica_.setup.mode->clock == modes::Clock::room) return;
  for (const int seat : own_seats_) {
    Prediction& prediction = *tracks_[seat].prediction;
    send_input(prediction, std::min(clock_.tick(), prediction.world().tick()) + 1, true);
  }
}

void MatchClient::send_input(Prediction& prediction, Tick mark, bool at_once) {
  for (Prediction::Player& player : prediction.players) {
    auto batch = player.seat.take_batch(mark, replica_.setup.mode->clock, at_once);
    if (!batch) continue;
    batch->set_match(number_);
    batch->set_own_seat(player.own_index);
    pb::ClientMessage message;
    *message.mutable_input() = *std::move(batch);
    context_.send(message);
    clock_.note_sent(mark);
  }
}

void MatchClient::press(int own_seat, const Input& input) {
  if (own_seat >= std::ssize(own_seats_)) return;
  const int seat = own_seats_[own_seat];
  tracks_[replica_.setup.mode->world_of(seat)].prediction->press(*find_player(seat), input);
}

Scene MatchClient::scene() {
  const double seconds =
      std::chrono::duration<double>(context_.now - std::exchange(last_shown_, context_.now)).count();
  Scene scene{.setup = &replica_.setup,
              .standings = replica_.standings,
              .present = replica_.present,
              .own_seats = own_seats_,
              .clock_ticks = clock_.ticks()};
  Cues cues;
  for (int world = 0; world < std::ssize(tracks_); ++world) {
    Track& track = tracks_[world];
    if (track.prediction) {
      scene.worlds.push_back(track.prediction->show(clock_.ticks(), static_cast<float>(seconds)));
      cues = track.prediction->take_cues();
    } else {
      cues.clear();
      scene.worlds.push_back(track.buffer.value().show(seconds * ticks_per_second, cues));
    }
    for (const Cue& cue : cues) scene.cues.push_back({world, cue});
  }
  return scene;
}

}  // namespace stackrun::session
