#include "common/modes/match.hpp"

#include <algorithm>

namespace stackrun::modes {

Match::Match(const Setup& setup, std::uint64_t seed)
    : state_{.setup = setup}, referee_(setup.mode->make_referee(setup, seed)) {
  if (setup.mode->form_teams != nullptr) setup.mode->form_teams(state_.setup);
  const int seats = static_cast<int>(setup.seats.size());
  for (int index = 0; index < setup.world_count(); ++index)
    state_.worlds.push_back(setup.mode->make_world(state_.setup, index, {}));
  state_.present.assign(seats, true);
  state_.standings.resize(seats);
  for (int seat = 0; seat < seats; ++seat) referee_->join(state_, seat);
  while (!state_.outbox.empty()) deliver_events();
}

/// A racer's time stands after they have left, so their seat is taken again only when there is no other.
int Match::free_seat() const {
  const auto seats = static_cast<int>(state_.present.size());
  const bool keeps_results = setup().mode->clock == Clock::player;
  for (int seat = 0; seat < seats; ++seat) {
    if (!state_.present[seat] && !(keeps_results && state_.standings[seat].score)) return seat;
  }
  if (seats < setup().mode->max_players) return seats;
  return static_cast<int>(std::ranges::find(state_.present, false) - state_.present.begin());
}

int Match::join(Seat seat, Tick start) {
  const int index = free_seat();
  if (!setup().has_teams()) seat.team = index;
  take_seat(state_, index, std::move(seat), start);
  if (setup().mode->clock == Clock::player) {
    std::erase_if(state_.outbox, [&](const PendingEvent& pending) { return pending.world == index; });
  }
  referee_->join(state_, index);
  return index;
}

void Match::leave(int seat) {
  state_.present[seat] = false;
  referee_->leave(state_, seat);
}

bool Match::in_play(int world) const {
  const bool abandoned = setup().mode->clock == Clock::player && !state_.present[world];
  return !abandoned && !state_.worlds[world].over();
}

void Match::apply(int world, const Event& event) {
  state_.worlds[world].apply(event, cues_);
  if (observer_ != nullptr) observer_->applied(world, event);
  report_cues(world);
}

void Match::apply(int world, const Input& input) {
  state_.worlds[world].apply(input, cues_);
  if (observer_ != nullptr) observer_->applied(world, input);
  report_cues(world);
}

void Match::step(int world) {
  state_.worlds[world].step(cues_);
  if (observer_ != nullptr) observer_->stepped(world);
  report_cues(world);
}

void Match::end_tick() {
  ++state_.now;
  judge();
}

void Match::judge() {
  if (!state_.finished) referee_->judge(state_);
}

void Match::play_tick(std::span<const SeatInput> inputs) {
  const Mode& mode = *setup().mode;
  deliver_events();
  for (auto [seat, input] : inputs) {
    input.player = static_cast<std::uint8_t>(mode.player_of(seat));
    apply(mode.world_of(seat), input);
  }
  for (int index = 0; index < std::ssize(state_.worlds); ++index) {
    if (in_play(index) && world(index).tick() <= state_.now) step(index);
  }
  end_tick();
}

void Match::deliver_events() {
  for (const PendingEvent& pending : take_events()) apply(pending.world, pending.event);
}

void Match::report_cues(int world) {
  for (const Cue& cue : cues_) referee_->observe(state_, world, cue);
  cues_.clear();
}

}  // namespace stackrun::modes
