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

std::string cost_of_leaving(const RoomContext& room) {
  const session::Session& session = room.session();
  const pb::RoomState& state = *session.room();
  if (room.server.endpoint.embedded && std::ranges::count(state.members(), false, &pb::Member::bot) > 1)
    return "The room runs on this computer, so everybody else will be sent away.";
  const session::MatchClient* match = session.match();
  if (!state.playing() || match == nullptr || match->own_seats().empty() || room.server.plays_alone())
    return {};
  if (state.ranked()) return "You will lose this ranked duel.";
  return match->confirmed().setup.mode->min_players > 1 ? "You will forfeit the match." : "";
}

void leave_room(ScreenContext& context, RoomContext& room) {
  const std::string cost = cost_of_leaving(room);
  if (cost.empty()) return room.leave();
  const std::string action = room.server.endpoint.embedded ? "Close the room" : "Leave";
  open_question(context, action + "?", cost, {{"Stay"}, {action, room.leave}});
}

std::vector<modes::Seat> seats_for(const ScreenContext& context, int players) {
  return std::vector(players, modes::Seat{.team = modes::any_team, .handling = context.settings.handling});
}

}  // namespace stackrun::screens
