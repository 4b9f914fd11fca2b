// What a room's members, and its host, may ask for.
#include <fmt/format.h>

#include "common/bots/bot.hpp"
#include "common/text/clean.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "server/rooms/room.hpp"

namespace stackrun::rooms {

using Request = pb::ClientMessage;

namespace {

Allowed permission_for(const Permissions& permissions, const Request& message) {
  switch (message.body_case()) {
    case Request::kSeats: return permissions.change_own_seats;
    case Request::kConfigure: return permissions.choose_game;
    case Request::kAddBots:
    case Request::kHandOver:
    case Request::kKick: return permissions.manage_members;
    case Request::kStart:
    case Request::kStop:
    case Request::kRestart:
    case Request::kHoldStart:
    case Request::kPause: return permissions.control_match;
    default: throw wire::ProtocolError("A message is of no known kind.");
  }
}

}  // namespace

void Room::handle(Member& member, const Request& message, net::Time now) {
  LiveMatch* match = runner_.in_match() ? runner_.match() : nullptr;
  switch (message.body_case()) {
    // Input that was on its way when a match ended is no fault.
    case Request::kInput: return match == nullptr ? void() : match->receive(member, message.input(), now);
    case Request::kPress: return match == nullptr ? void() : match->receive(member, message.press(), now);
    case Request::kKeyframeRequest:
      if (member.share->count_desync(now)) ++services_.metrics->desyncs;
      member.peer->require_cpu_share(now);
      return match == nullptr ? void() : match->send_keyframe(member, message.keyframe_request());
    case Request::kLeave: return remove(member, "");
    case Request::kChat: return chat(member, message.chat(), now);
    case Request::kRename:
    case Request::kQuery: return change_profile(member, message, now);
    case Request::kLevelRequest: return send_level(member, message.level_request());
    case Request::kListLevels: {
      member.peer->require_cpu_share(now);
      member.peer->require_send_capacity();
      pb::ServerMessage list;
      *list.mutable_level_list() = spec_.game.list_levels(message.list_levels());
      return member.peer->send(list);
    }
    case Request::kReady:
      if (message.ready()) member.peer->require_cpu_share(now);
      member.ready = message.ready() && !runner_.in_series() && !member.seats.empty();
      state_changed_ = true;
      return;
    case Request::kEnter:
    case Request::kListRooms: throw Refusal("Leave this room first.");
    default: break;
  }
  handle_restricted(member, message, now);
  state_changed_ = true;
}

void Room::handle_restricted(Member& member, const Request& message, net::Time now) {
  require_permission(member, permission_for(spec_.permissions, message));
  switch (message.body_case()) {
    case Request::kSeats: return set_seats(member, message.seats());
    case Request::kConfigure: return configure(message.configure());
    case Request::kAddBots: return add_bots(member, message.add_bots(), now);
    case Request::kHandOver: return roster_.set_host(roster_.find(message.hand_over()));
    case Request::kKick: return kick(roster_.find(message.kick()), member);
    case Request::kStop:
      // Somebody who is alone needs no telling.
      return roster_.clients() > 1 ? stop_series("The host has ended the match.") : runner_.stop();
    case Request::kHoldStart:
      if (spec_.ready_timeout) throw Refusal("A quick-play room starts by itself.");
      start_held_ = message.hold_start();
      return;
    case Request::kPause:
      if (!services_.can_pause) throw Refusal("This server does not pause.");
      if (message.pause()) require_alone(member, "pause");
      return runner_.set_paused(message.pause(), now);
    default: break;
  }
  if (message.has_start() && runner_.in_series()) throw Refusal("The match has already started.");
  if (message.has_restart()) require_alone(member, "restart");
  if (const std::string obstacle = start_obstacle(); !obstacle.empty()) throw Refusal(obstacle);
  member.peer->require_cpu_share(now);
  start(now);
}

void Room::require_permission(const Member& member, Allowed allowed) const {
  if (allowed == Allowed::nobody) throw Refusal("This room does not let its players do that.");
  if (allowed == Allowed::host && member.id != roster_.host()) throw Refusal("Only the host can do that.");
}

void Room::require_alone(const Member& member, std::string_view action) const {
  for (const Member& other : roster_) {
    if (other.id != member.id && !other.house_bot && !other.seats.empty()) {
      throw Refusal(fmt::format("You can {} only when you play alone.", action));
    }
  }
}

void Room::set_seats(Member& member, const pb::Seats& seats) {
  const bool recount = seats.seats_size() != std::ssize(member.seats);
  if (runner_.in_series() && member.in_match() && recount)
    throw Refusal("Seats can change after this match.");
  const std::vector<MemberSeat> before = member.seats;
  roster_.seat(member, allowed_seats(member, seats), spec_.game.mode().max_players, spec_.game.teams());
  for (std::size_t index = 0; index < member.seats.size(); ++index) {
    if (recount) member.seats[index].in_match.reset();
    if (runner_.in_series() && member.in_match()) member.seats[index].seat.team = before[index].seat.team;
  }
  if (recount) member.ready = false;
  join_match_if_open(member);
}

void Room::change_profile(Member& member, const Request& message, net::Time now) const {
  if (runner_.in_series()) throw Refusal("You can change your profile after this match.");
  if (message.has_rename()) return member.peer->rename(message.rename(), now);
  if (!spec_.reserved_seats.empty())
    throw Refusal("This room's seats are kept for its players, so leave it first.");
  member.peer->pair(message.query(), now);
}

void Room::chat(Member& member, const std::string& text, net::Time now) {
  pb::ServerMessage message;
  message.mutable_chat()->set_name(member.name);
  message.mutable_chat()->set_text(text::clean_text(text, wire::max_chat_characters));
  if (message.chat().text().empty()) return;
  if (member.peer->profile().muted) throw Refusal("You are muted on this server.");
  if (!member.chat_rate_limit.take(now)) throw Refusal("You are chatting too quickly.");
  if (!chat_rate_limit_.take(now)) throw Refusal("The room's chat is too busy. Try again in a moment.");
  roster_.send_to_all(message);
}

void Room::send_level(Member& member, const std::string& name) const {
  member.peer->require_send_capacity();
  const wire::SharedBytes level = spec_.game.level_named(name)->bytes;
  member.peer->send_large(wire::field_heading({pb::ServerMessage::kLevelFieldNumber}, level->size()),
                          {level});
}

void Room::configure(const pb::Configure& wanted) {
  if (runner_.in_series()) throw Refusal("The rules can change after this match.");
  const GameChoice game(wanted, services_);
  if (roster_.seats_taken() > game.mode().max_players) {
    throw Refusal(fmt::format("{} has only {} seats.", game.mode().title, game.mode().max_players));
  }
  if (game.teams() != spec_.game.teams()) roster_.assign_teams(game.teams());
  spec_.game = game;
  for (Member& member : roster_) member.ready = false;
}

void Room::add_bots(const Member& member, const pb::AddBots& request, net::Time now) {
  if (request.skill() < 1 || request.skill() > bots::max_skill) {
    throw Refusal(fmt::format("A bot's skill is from 1 to {}.", bots::max_skill));
  }
  if (const int free = spec_.game.mode().max_players - roster_.seats_taken();
      std::cmp_greater(request.count(), free)) {
    throw Refusal(fmt::format("There are only {} free seats.", free));
  }
  if (!spec_.reserved_seats.empty()) throw Refusal("This room's seats are kept for its players.");
  member.peer->require_cpu_share(now);
  for (unsigned bot = 0; bot < request.count(); ++bot) {
    Lease lease = member.share->lease(Resource::bot);
    if (!lease && member.share->limit(Resource::bot) > 0) {
      member.share->log_limit(now, "bots");
      throw Refusal(
          fmt::format("Your address has all the {} bots that it may.", member.share->limit(Resource::bot)));
    }
    if (!services_.bots->add(
            {code_, spec_.password, static_cast<int>(request.skill()), member.share, std::move(lease)})) {
      throw Refusal("This server has all the bots that it allows.");
    }
  }
}

}  // namespace stackrun::rooms
