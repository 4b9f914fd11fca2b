#include "client/screens/menus/members.hpp"

#include <fmt/format.h>

#include "client/screens/dialogs.hpp"
#include "client/screens/page.hpp"

namespace stackrun::screens {
namespace {

int team_count(const RoomContext& room) { return room.game.mode->team_count(room.game.rules); }

void add_own_options(std::vector<DialogOption>& options, ScreenContext& context, RoomContext& room,
                     int seats) {
  for (int seat = 0; seat < seats && team_count(room) > 1; ++seat) {
    const auto change_team = [&context, &room, seat, seats] {
      std::vector<modes::Seat> changed = own_seats(context, room, seats);
      changed[seat].team = (changed[seat].team + 1) % std::max(1, team_count(room));
      room.session().set_seats(changed);
    };
    options.push_back(
        {seats == 1 ? "Change team" : fmt::format("Change player {}'s team", seat + 1), change_team});
  }
  const auto take = [&context, &room](int count) {
    return [&context, &room, count] { room.session().set_seats(own_seats(context, room, count)); };
  };
  // The touch controls are for one player.
  if (seats < (context.using_touch ? 1 : most_local_players(*room.game.mode))) {
    options.push_back({seats == 0 ? "Take a seat" : "Add a player at this window", take(seats + 1)});
  }
  if (seats > 1) options.push_back({"Remove a player at this window", take(seats - 1)});
  if (seats > 0) options.push_back({"Only watch", take(0)});
}

void open_member_menu(ScreenContext& context, RoomContext& room, const pb::Member& member) {
  session::Session& session = room.session();
  const std::uint32_t id = member.id();
  std::vector<DialogOption> options;
  if (&member == session.me()) {
    add_own_options(options, context, room, std::min(member.teams_size(), wire::max_seats_per_connection));
  } else if (session.is_host()) {
    const auto hand_over = [id](pb::ClientMessage& message) { message.set_hand_over(id); };
    const auto kick = [id](pb::ClientMessage& message) { message.set_kick(id); };
    if (!member.bot())
      options.push_back({"Make host", [&session, hand_over] { session.request(hand_over); }});
    options.push_back({"Remove from the room", [&session, kick] { session.request(kick); }});
  }
  if (options.empty()) return;
  options.push_back({"Cancel"});
  open_question(context, member.name(), "", std::move(options));
}

}  // namespace

int seats_taken(const pb::RoomState& state) {
  int seats = 0;
  for (const pb::Member& member : state.members()) seats += member.teams_size();
  return seats;
}

PlannedMatch planned_match(const RoomContext& room) {
  PlannedMatch planned{{room.game.mode, room.game.rules}};
  std::vector<modes::Seat>& seats = planned.setup.seats;
  const int teams = team_count(room);
  for (const pb::Member& member : room.session().room()->members()) {
    for (const std::uint32_t team : member.teams()) {
      const auto seat = static_cast<int>(seats.size());
      if (&member == room.session().me()) planned.own_seats.push_back(seat);
      seats.push_back({.team = teams > 0 ? static_cast<int>(team % teams) : seat});
    }
  }
  const modes::Mode& mode = *room.game.mode;
  if (mode.form_teams != nullptr && std::ssize(seats) <= mode.max_players) mode.form_teams(planned.setup);
  return planned;
}

std::vector<modes::Seat> own_seats(const ScreenContext& context, const RoomContext& room, int count) {
  std::vector<modes::Seat> seats = seats_for(context, count);
  const pb::Member* me = room.session().me();
  for (int seat = 0; me != nullptr && seat < std::min(count, me->teams_size()); ++seat) {
    seats[seat].team = static_cast<int>(me->teams(seat) % std::max(1, team_count(room)));
  }
  return seats;
}

void list_members(Ui& ui, Rect& rows, ScreenContext& context, RoomContext& room) {
  Canvas& canvas = ui.canvas();
  const pb::RoomState& state = *room.session().room();
  const PlannedMatch planned = planned_match(room);
  auto seat = planned.setup.seats.begin();
  for (const pb::Member& member : state.members()) {
    const Rect area = cut_top(rows, row_height, 6);
    if (row(ui, "Member " + member.name(), area).activated) open_member_menu(context, room, member);
    Rect inside = inset(area, 10);
    for (const auto end = seat + member.teams_size(); seat != end; ++seat) {
      const Color color = views::team_color(seat->team);
      canvas.rounded(centred(cut_left(inside, 14, 4), {14, 20}), 4, color.lighter(0.2F), color);
    }
    cut_left(inside, 4, 0);
    if (!member.connected()) {
      badge(canvas, inside, "AWAY", palette::danger);
    } else if (member.teams().empty()) {
      badge(canvas, inside, "WATCHING", palette::muted);
    } else if (member.ready() && !member.bot()) {
      badge(canvas, inside, "READY", palette::good);
    }
    if (member.bot()) badge(canvas, inside, "BOT", palette::muted);
    if (member.id() == state.host()) badge(canvas, inside, "HOST", palette::gold);
    label(canvas, inside, member.name(), {.color = palette::text, .bold = &member == room.session().me()});
  }
}

}  // namespace stackrun::screens
