#include "common/wire/replica.hpp"

#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::wire {
namespace {

[[noreturn]] void refuse_seats() { throw ProtocolError("A message does not fit the match's seats."); }

int decode_place(std::uint32_t place, std::size_t seats) {
  if (place > seats) refuse_seats();
  return static_cast<int>(place);
}

}  // namespace

Replica::Replica(const pb::Snapshot& snapshot, std::shared_ptr<const platformer::Level> known_level)
    : setup(decode(snapshot.setup(), std::move(known_level))) {
  if (snapshot.worlds_size() != setup.world_count()) refuse_seats();
  for (int index = 0; index < snapshot.worlds_size(); ++index) {
    load_keyframe(worlds.emplace_back(setup.mode->make_world(setup, index, {})), snapshot.worlds(index));
  }
  standings.resize(setup.seats.size());
  apply(snapshot.standings());
}

std::optional<int> Replica::apply(const pb::SeatTaken& message) {
  const auto seat = static_cast<int>(message.index());
  if (message.index() > setup.seats.size() || seat >= setup.mode->max_players ||
      !setup.mode->join_in_progress) {
    refuse_seats();
  }
  modes::take_seat(*this, seat, decode_seated(message.seat()), decode_tick(message.start()));
  return setup.mode->clock == modes::Clock::player ? std::optional(seat) : std::nullopt;
}

std::optional<int> Replica::apply(const pb::ReplayEntry& entry) {
  switch (entry.body_case()) {
    case pb::ReplayEntry::kSeatTaken: return apply(entry.seat_taken());
    case pb::ReplayEntry::kStandings: apply(entry.standings()); return std::nullopt;
    case pb::ReplayEntry::kResults: apply(entry.results()); return std::nullopt;
    default: throw ProtocolError("An entry is of no known kind.");
  }
}

void Replica::apply(const pb::Standings& message) {
  if (message.places_size() != std::ssize(standings)) refuse_seats();
  for (int seat = 0; seat < message.places_size(); ++seat) {
    standings[seat].place = decode_place(message.places(seat), standings.size());
  }
  present.assign(standings.size(), true);
  for (const std::uint32_t seat : message.absent()) {
    if (seat >= present.size()) refuse_seats();
    present[seat] = false;
  }
}

void Replica::apply(const pb::Results& message) {
  if (message.rows_size() != std::ssize(standings)) refuse_seats();
  for (int seat = 0; seat < message.rows_size(); ++seat) {
    const pb::Results::Row& row = message.rows(seat);
    standings[seat] = {.place = decode_place(row.place(), standings.size())};
    if (row.has_score()) standings[seat].score = row.score();
  }
}

std::uint64_t hash_worlds(std::span<const modes::World> worlds) {
  Numbers hashes;
  for (const modes::World& world : worlds) hashes.push_back(static_cast<std::int64_t>(world.hash()));
  return hash_numbers(hashes);
}

Tick decode_tick(std::int32_t count) {
  if (!Tick{count}.valid()) throw ProtocolError("A tick is out of range.");
  return {count};
}

}  // namespace stackrun::wire
