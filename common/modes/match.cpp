#include "common/modes/match.hpp"

#include <algorithm>

namespace stackrun::modes {

Match::Match(const Setup& setup, std::uint64_t seed)
    : table_{.setup = setup}, referee_(setup.mode->make_referee(setup, seed)) {
  if (setup.mode->form_teams != nullptr) setup.mode->form_teams(table_.setup);
  const int seats = static_cast<int>(setup.seats.size());
  for (int index = 0; index < setup.world_count(); ++index)
    table_.worlds.push_back(setup.mode->make_world(table_.setup, index, {}));
  table_.present.assign(seats, true);
  table_.standings.resize(seats);
  for (int seat = 0; seat < seats; ++seat) referee_->join(table_, seat);
  while (!table_.outbox.empty()) deliver_events();
}

void Match::trace(Footprint& footprint) const {
  footprint.add(*referee_);
  footprint.add_contents(cues_, table_.standings, table_.worlds);
  for (const World& world : table_.worlds) world.trace(footprint);
}

/// A racer's time stands after they have left, so their seat is taken again only when there is no other.
int Match::free_seat() const {
  const auto seats = static_cast<int>(table_.present.size());
  const bool keeps_results = setup().mode->clock == Clock::player;
  for (int seat = 0; seat < seats; ++seat) {
    if (!table_.present[seat] && !(keeps_results && table_.standings[seat].score)) return seat;
  }
  if (seats < setup().mode->max_players) return seats;
  return static_cast<int>(std::ranges::find(table_.present, false) - table_.present.begin());
}

int Match::join(Seat seat, Tick start) {
  const int index = free_seat();
  if (!setup().has_teams()) seat.team = index;
  take_seat(table_, index, std::move(seat), start);
  if (setup().mode->clock == Clock::player) {
    std::erase_if(table_.outbox, [&](const Delivery& delivery) { return delivery.world == index; });
  }
  referee_->join(table_, index);
  return index;
}

void Match::leave(int seat) {
  table_.present[seat] = false;
  referee_->leave(table_, seat);
}

bool Match::in_play(int world) const {
  const bool abandoned = setup().mode->clock == Clock::player && !table_.present[world];
  return !abandoned && !table_.worlds[world].over();
}

void Match::apply(int world, const Event& event) {
  table_.worlds[world].apply(event, cues_);
  if (witness_ != nullptr) witness_->applied(world, event);
  report_cues(world);
}

void Match::apply(int world, const Input& input) {
  table_.worlds[world].apply(input, cues_);
  if (witness_ != nullptr) witness_->applied(world, input);
  report_cues(world);
}

void Match::step(int world) {
  table_.worlds[world].step(cues_);
  if (witness_ != nullptr) witness_->stepped(world);
  report_cues(world);
}

void Match::end_tick() {
  ++table_.now;
  if (!table_.finished) referee_->judge(table_);
}

void Match::play_tick(std::span<const SeatInput> inputs) {
  const Mode& mode = *setup().mode;
  deliver_events();
  for (auto [seat, input] : inputs) {
    input.player = static_cast<std::uint8_t>(mode.player_of(seat));
    apply(mode.world_of(seat), input);
  }
  for (int index = 0; index < std::ssize(table_.worlds); ++index) {
    if (in_play(index) && world(index).tick() <= table_.now) step(index);
  }
  end_tick();
}

void Match::deliver_events() {
  for (const Delivery& delivery : take_events()) apply(delivery.world, delivery.event);
}

void Match::report_cues(int world) {
  for (const Cue& cue : cues_) referee_->observe(table_, world, cue);
  cues_.clear();
}

}  // namespace stackrun::modes
