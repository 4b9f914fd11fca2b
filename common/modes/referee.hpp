// The server's part of a mode: it owns the randomness, sends events and names the winner.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/modes/mode.hpp"

namespace stackrun::modes {

struct Standing {
  int place = 0;                      ///< From 1, and equal in a draw. 0 while it is still open.
  std::optional<std::int64_t> score;  ///< In the mode's metric. None for a run that did not finish.

  bool operator==(const Standing&) const = default;
};

struct PendingEvent {
  int world = 0;
  Event event;
};

/// What a referee sees of its match, and where it leaves its decisions.
struct MatchState {
  Setup setup;
  Tick now;                         ///< The room's clock. One-player worlds lag it by up to two seconds.
  std::vector<World> worlds;        ///< Read only: a referee changes a world through `send`.
  std::vector<bool> present;        ///< By seat; false once its player has left.
  std::vector<Standing> standings;  ///< By seat. Clients are told each time that a place changes.
  bool finished = false;            ///< Set once every standing is final.
  std::vector<PendingEvent> outbox;

  /// Events reach a world in order, but a one-player world may take up to two seconds to apply them.
  void send(int world, const Event& event) { outbox.push_back({world, event}); }
};

/// Puts a newcomer in a free seat, or in the one after the last, of a MatchState or a wire::Replica.
template <class Seated>
void take_seat(Seated& match, int index, Seat seat, Tick start) {
  const std::size_t seats = std::max<std::size_t>(match.setup.seats.size(), index + 1);
  match.setup.seats.resize(seats);
  match.present.resize(seats);
  match.standings.resize(seats);
  match.setup.seats[index] = std::move(seat);
  match.present[index] = true;
  match.standings[index] = {};
  if (match.setup.mode->clock == Clock::room) return;
  World world = match.setup.mode->make_world(match.setup, index, start);
  match.worlds.resize(seats, world);
  match.worlds[index] = std::move(world);
}

class Referee {
 public:
  virtual ~Referee() = default;

  /// A seat was taken: before the start or, where the mode allows it, in play. A seat that somebody left
  /// may be taken again. What is sent for the seats that start the match is applied at once.
  virtual void join(MatchState& state, int seat) = 0;
  /// A seat's player has gone for good. A one-player world is not stepped again.
  virtual void leave(MatchState& state, int seat) = 0;
  virtual void observe(MatchState& state, int world, const Cue& cue) = 0;
  /// Called after each tick of the room's clock.
  virtual void judge(MatchState& state) = 0;
};

/// Owns a referee of any class, and copies it whole, so that a match can be saved and restored.
class OwnedReferee {
 public:
  template <std::derived_from<Referee> T>
  OwnedReferee(std::unique_ptr<T> referee)
      : referee_(std::move(referee)), copy_([](const Referee& original) -> std::unique_ptr<Referee> {
          return std::make_unique<T>(static_cast<const T&>(original));
        }) {}
  OwnedReferee(const OwnedReferee& other) : referee_(other.copy_(*other.referee_)), copy_(other.copy_) {}
  OwnedReferee(OwnedReferee&&) noexcept = default;
  OwnedReferee& operator=(const OwnedReferee& other) { return *this = OwnedReferee(other); }
  OwnedReferee& operator=(OwnedReferee&&) noexcept = default;
  ~OwnedReferee() = default;

  Referee* operator->() { return referee_.get(); }
  const Referee& operator*() const { return *referee_; }

 private:
  std::unique_ptr<Referee> referee_;
  std::unique_ptr<Referee> (*copy_)(const Referee& original);
};

}  // namespace stackrun::modes
