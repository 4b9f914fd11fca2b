#include "server/rooms/state_sender.hpp"

#include "common/wire/state.hpp"

namespace stackrun::rooms {
namespace {

constexpr std::size_t max_encoded_bytes_per_tick = 48 * 1024;

}  // namespace

void StateSender::run(const modes::MatchState& state, Tick now, Roster& roster) {
  for (const Member& member : roster) {
    if (!member.thin || !member.peer || member.peer->backlogged()) continue;
    if (now.count % static_cast<int>(member.peer->hello().state_every_ticks()) != 0) continue;
    if (std::ranges::count(receivers_, member.id) == 0) receivers_.push_back(member.id);
  }
  if (receivers_.empty()) return;

  const std::size_t enough = encoded_.size() + max_encoded_bytes_per_tick;
  for (; next_world_ < std::ssize(state.worlds); ++next_world_) {
    if (encoded_.size() >= enough) return;
    const std::string world = wire::world_state_of(state, next_world_).SerializeAsString();
    encoded_ += wire::field_heading({pb::State::kWorldsFieldNumber}, world.size()) + world;
  }
  pb::State clock;
  clock.set_tick(now.count);
  encoded_ += clock.SerializeAsString();
  const std::string heading = wire::field_heading({pb::ServerMessage::kStateFieldNumber}, encoded_.size());
  const auto bytes = std::make_shared<const std::string>(std::exchange(encoded_, {}));
  for (Member& member : roster) {
    if (member.peer && std::ranges::count(receivers_, member.id) > 0)
      member.peer->send_large(heading, {bytes});
  }
  receivers_.clear();
  next_world_ = 0;
}

}  // namespace stackrun::rooms
