#include "server/rooms/room_spec.hpp"

#include "common/modes/catalog.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::rooms {

bool Permissions::need_host() const {
  return std::ranges::count(std::array{choose_game, manage_members, control_match, change_own_seats},
                            Allowed::host) > 0;
}

pb::RoomSummary summary_of(const std::string& code, const RoomSpec& spec) {
  pb::RoomSummary summary;
  summary.set_code(code);
  summary.set_mode(std::string(spec.game.mode().name));
  // With reserved seats it is full from the start, so that quick play passes it by.
  summary.set_seats_taken(spec.reserved_seats.size());
  summary.set_max_seats(spec.reserved_seats.empty() ? spec.game.mode().max_players
                                                    : spec.reserved_seats.size());
  summary.set_has_password(!spec.password.empty());
  summary.set_quick_play(spec.quick_play);
  summary.set_takes_newcomers(spec.password.empty());
  return summary;
}

RoomSpec custom_room(GameChoice game, std::string password, bool listed) {
  const bool is_private = !listed || !password.empty();
  return {.game = std::move(game),
          .password = std::move(password),
          .listed = listed,
          .private_history = is_private};
}

RoomSpec quick_play_room(GameChoice game) {
  return {.game = std::move(game),
          .host_must_play = true,
          .quick_play = true,
          .ready_timeout = std::chrono::seconds(20)};
}

RoomSpec ranked_room(const Services& services, std::vector<ReservedSeat> players) {
  return {.game = GameChoice(modes::versus.name, services),
          .listed = false,
          .reserved_seats = std::move(players),
          .admits_spectators = false,
          .permissions = {Allowed::nobody, Allowed::nobody, Allowed::nobody, Allowed::nobody},
          .start = Start::when_seated,
          .single_series = true,
          .no_show_timeout = wire::resume_timeout,
          .leaver_forfeits = Forfeit::series,
          .rated = true};
}

RoomSpec kept_room(GameChoice game, net::Time empty_timeout) {
  return {.game = std::move(game), .host_must_play = true, .empty_timeout = empty_timeout};
}

}  // namespace stackrun::rooms
