#include "client/screens/menus/room_status.hpp"

#include <fmt/format.h>

#include "client/screens/page.hpp"

namespace stackrun::screens {
namespace {

/// In a larger room, people come and go too often to be worth a word.
constexpr std::size_t max_announced_players = 16;

bool is_human_player(const pb::Member& member) { return !member.bot() && !member.teams().empty(); }

std::string status_of(const session::Session& session, net::Time now) {
  const pb::RoomState& room = *session.room();
  const auto seconds_left = [&](std::uint32_t ms) {
    const net::Time left = session.room_received_at() + std::chrono::milliseconds(ms) - now;
    return std::chrono::ceil<std::chrono::seconds>(std::max(left, net::Time{})).count();
  };
  if (room.has_starts_in_ms())
    return fmt::format("The match starts in {} s", seconds_left(room.starts_in_ms()));
  if (!room.playing() ||
      std::cmp_greater(std::ranges::count_if(room.members(), is_human_player), max_announced_players))
    return {};
  const bool sits_out = session.me() != nullptr && !session.me()->teams().empty() &&
                        session.match() != nullptr && session.match()->own_seats().empty();
  if (sits_out) return "You have a seat, and play once this match is decided";
  const auto is_away = [](const pb::Member& member) {
    return is_human_player(member) && !member.connected();
  };
  const auto away = std::ranges::find_if(room.members(), is_away);
  if (away == room.members().end()) return {};
  const auto others = std::ranges::count_if(room.members(), is_away) - 1;
  return fmt::format("{}{} lost the connection · {} s to come back", away->name(),
                     others > 0 ? fmt::format(" and {} more", others) : "", seconds_left(away->held_ms()));
}

}  // namespace

void draw_room_status(Canvas& canvas, const ScreenContext& context, const session::Session& session) {
  if (session.status() != session::Session::Status::online) return;
  const std::string status = status_of(session, context.now);
  if (status.empty()) return;
  const TextStyle style = shrunk_to_fit(canvas, status, context.area.width - 2 * padding,
                                        bold_style(type_size::small, Align::centre, palette::night));
  const float width = std::min(context.area.width, canvas.text_width(status, style) + 2 * padding);
  const Rect plate{context.area.centre().x - width / 2, banner_top(context) + 2, width, 24};
  canvas.rounded(plate, views::control_radius, palette::gold);
  label(canvas, plate, status, style);
}

void DepartureNotifier::update(ScreenContext& context, const pb::RoomState& room) {
  std::map<std::uint32_t, Seen> players;
  for (const pb::Member& member : room.members()) {
    if (!room.playing() || !is_human_player(member) || players.size() > max_announced_players) continue;
    players[member.id()] = {member.name(), member.connected()};
  }
  if (players.size() > max_announced_players) players.clear();
  for (const auto& [id, before] : std::exchange(players_, std::move(players))) {
    const auto member = std::ranges::find(room.members(), id, &pb::Member::id);
    if (member == room.members().end()) {
      context.notify(before.name + (before.connected ? " has left." : " did not come back."), Severity::info);
    } else if (member->connected() != before.connected) {
      member->connected() ? context.notify(before.name + " is back.", Severity::info)
                          : context.services.log("away " + before.name);
    }
  }
}

}  // namespace stackrun::screens
