#include "client/screens/members.hpp"

#include <fmt/format.h>

#include "client/screens/dialogs.hpp"
#include "client/screens/page.hpp"

namespace stackrun::screens {
namespace {

int team_count(const Stay& stay) { return stay.game.mode->team_count(stay.game.rules); }

void add_own_answers(std::vector<Answer>& answers, Context& context, Stay& stay, int seats) {
  for (int seat = 0; seat < seats && team_count(stay) > 1; ++seat) {
    const auto change_team = [&context, &stay, seat, seats] {
      std::vector<modes::Seat> changed = own_seats(context, stay, seats);
      changed[seat].team = (changed[seat].team + 1) % std::max(1, team_count(stay));
      stay.session().set_seats(changed);
    };
    answers.push_back(
        {seats == 1 ? "Change team" : fmt::format("Change player {}'s team", seat + 1), change_team});
  }
  const auto take = [&context, &stay](int count) {
    return [&context, &stay, count] { stay.session().set_seats(own_seats(context, stay, count)); };
  };
  if (seats < most_local_players(*stay.game.mode)) {
    answers.push_back({seats == 0 ? "Take a seat" : "Add a player at this window", take(seats + 1)});
  }
  if (seats > 1) answers.push_back({"Remove a player at this window", take(seats - 1)});
  if (seats > 0) answers.push_back({"Only watch", take(0)});
}

void open_member_menu(Context& context, Stay& stay, const pb::Member& member) {
  session::Session& session = stay.session();
  const std::uint32_t id = member.id();
  std::vector<Answer> answers;
  if (&member == session.me()) {
    add_own_answers(answers, context, stay, std::min(member.teams_size(), wire::max_seats_per_connection));
  } else if (session.is_host()) {
    const auto hand_over = [id](pb::ClientMessage& message) { message.set_hand_over(id); };
    const auto kick = [id](pb::ClientMessage& message) { message.set_kick(id); };
    if (!member.bot())
      answers.push_back({"Make host", [&session, hand_over] { session.request(hand_over); }});
    answers.push_back({"Remove from the room", [&session, kick] { session.request(kick); }});
  }
  if (answers.empty()) return;
  answers.push_back({"Cancel"});
  open_question(context, member.name(), "", std::move(answers));
}

}  // namespace

int seats_taken(const pb::RoomState& room) {
  int seats = 0;
  for (const pb::Member& member : room.members()) seats += member.teams_size();
  return seats;
}

Lineup lineup_of(const Stay& stay) {
  Lineup lineup{{stay.game.mode, stay.game.rules}};
  std::vector<modes::Seat>& seats = lineup.setup.seats;
  const int teams = team_count(stay);
  for (const pb::Member& member : stay.session().room()->members()) {
    for (const std::uint32_t team : member.teams()) {
      const auto seat = static_cast<int>(seats.size());
      if (&member == stay.session().me()) lineup.own_seats.push_back(seat);
      seats.push_back({.team = teams > 0 ? static_cast<int>(team % teams) : seat});
    }
  }
  const modes::Mode& mode = *stay.game.mode;
  if (mode.form_teams != nullptr && std::ssize(seats) <= mode.max_players) mode.form_teams(lineup.setup);
  return lineup;
}

std::vector<modes::Seat> own_seats(const Context& context, const Stay& stay, int count) {
  std::vector<modes::Seat> seats = seats_for(context, count);
  const pb::Member* me = stay.session().me();
  for (int seat = 0; me != nullptr && seat < std::min(count, me->teams_size()); ++seat) {
    seats[seat].team = static_cast<int>(me->teams(seat) % std::max(1, team_count(stay)));
  }
  return seats;
}

void list_members(Ui& ui, Rect& rows, Context& context, Stay& stay) {
  Canvas& canvas = ui.canvas();
  const pb::RoomState& room = *stay.session().room();
  const Lineup lineup = lineup_of(stay);
  auto seat = lineup.setup.seats.begin();
  for (const pb::Member& member : room.members()) {
    const Rect area = cut_top(rows, row_height, 6);
    if (row(ui, "Member " + member.name(), area).activated) open_member_menu(context, stay, member);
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
    if (member.id() == room.host()) badge(canvas, inside, "HOST", palette::gold);
    label(canvas, inside, member.name(), {.color = palette::text, .bold = &member == stay.session().me()});
  }
}

}  // namespace stackrun::screens
