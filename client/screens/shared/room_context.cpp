#include "client/screens/shared/room_context.hpp"

#include "client/screens/dialogs.hpp"

namespace stackrun::screens {

void RoomContext::restart() const {
  session().request([](pb::ClientMessage& message) { message.mutable_restart(); });
}

void RoomContext::play_next_level() const {
  const auto& levels = session().room()->levels();
  const auto present = std::ranges::find(levels, game.rules.level, &pb::RoomState::LevelChoice::name);
  modes::Rules rules = game.rules;
  rules.level = levels[static_cast<int>(present - levels.begin() + 1) % levels.size()].name();
  session().configure(*game.mode, rules);
  restart();
}

void RoomContext::add_bots(int count, int skill) const {
  session().request([&](pb::ClientMessage& message) {
    message.mutable_add_bots()->set_count(count);
    message.mutable_add_bots()->set_skill(skill);
  });
}

void leave_room(ScreenContext& context, RoomContext& room) {
  const auto people = std::ranges::count(room.session().room()->members(), false, &pb::Member::bot);
  if (!room.server.endpoint.embedded || people < 2) return room.leave();
  open_question(context, "Close the room?", "It runs on this computer, so everybody else will be sent away.",
                {{"Stay"}, {"Close the room", room.leave}});
}

std::vector<modes::Seat> seats_for(const ScreenContext& context, int players) {
  return std::vector(players, modes::Seat{.team = modes::any_team, .handling = context.settings.handling});
}

}  // namespace stackrun::screens
