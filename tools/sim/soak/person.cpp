#include "tools/sim/soak/person.hpp"

#include <fmt/format.h>

#include "common/bots/tetris_bot.hpp"
#include "common/modes/catalog.hpp"
#include "common/platformer/world.hpp"
#include "tools/sim/clients/client_pool.hpp"

namespace stackrun::sim {
namespace {

using session::Session;
using namespace std::chrono_literals;

constexpr int second = ticks_per_second;

/// As fast as a record may be. People play the other modes by `Person::press_keys`.
std::unique_ptr<bots::Bot> make_sprinter(const modes::Setup& setup, std::uint64_t seed) {
  if (setup.mode != &modes::sprint) return nullptr;
  bots::TetrisSkill skill = bots::tetris_skill(bots::stand_in_skill);
  skill.timing = {.piece_ticks = 6, .press_ticks = 1};
  return std::make_unique<bots::TetrisBot>(skill, seed);
}

const modes::Mode& mode_of(Pastime pastime) {
  return pastime == Pastime::sprint ? modes::sprint : pastime == Pastime::race ? modes::race : modes::versus;
}

session::Entry entry_for(bool seated) { return seated ? session::Entry{} : session::Entry{.seats = {}}; }

void tap_key(Session& session, Key key) {
  for (const bool down : {true, false}) session.press(0, {.key = key, .down = down});
}

}  // namespace

Person::Person(Venue& venue, VirtualServer::Line line, Character character, std::uint64_t seed)
    : venue_(venue),
      line_(std::move(line)),
      character_(character),
      random_{seed},
      pastime_(character.pastime),
      next_choice_at_(after_ticks(0, 2 * second)) {}

net::Time Person::after_ticks(int least, int most) {
  return now() + net::Time(1s) * random_.between(least, most) / second;
}

void Person::update() {
  if (!session_ && now() >= next_choice_at_) connect();
  if (!session_) return;
  session_->update(now());
  if (!check_session()) return;
  if (session_->match() != nullptr && !character_.idle) play(*session_->match());
  if (now() >= interrupt_at_) return interrupt();
  if (session_->status() != Session::Status::online) return;
  if (const pb::RoomState* room = session_->room()) return attend(*room);
  if (now() >= next_choice_at_) choose_room();
}

void Person::connect() {
  const session::SessionOptions options{.name = line_.identity,
                                        .scope = session::SimulationScope::own,
                                        .make_bot = [this](const modes::Setup& setup, int /*seat*/) {
                                          return character_.idle ? nullptr
                                                                 : make_sprinter(setup, random_.next());
                                        }};
  session_.emplace(venue_.server.dialer(line_), options, now());
  is_new_session_ = true;
  play_ = {};
  interrupt_at_ = net::never;
}

/// Gives whether there still is one.
bool Person::check_session() {
  if (session_->stats().desyncs > 0) throw InvariantViolation(line_.identity + " desynced");
  if (session_->status() != Session::Status::closed) return true;
  const std::string& reason = session_->close_reason();
  const auto explains = [&](std::string_view start) { return reason.starts_with(start); };
  constexpr std::array good_reasons = {"The connection was closed.", "The server does not answer.",
                                       "You left the room", "This place was resumed"};
  if (std::ranges::none_of(good_reasons, explains))
    throw InvariantViolation(fmt::format("{} was disconnected: {}", line_.identity, reason));
  session_.reset();
  next_choice_at_ = std::max(after_ticks(1, second), stalled_until_);
  return false;
}

void Person::choose_room() {
  next_choice_at_ = after_ticks(second, 2 * second);
  if (std::exchange(is_new_session_, false) && return_to_lost_place()) return;
  if (pastime_ == Pastime::ranked && random_.percent(10)) return random_.percent(50) ? crash() : stall();

  const Pastime before = pastime_;
  const bool strays = !character_.ranked_only && !character_.idle && random_.percent(10);
  pastime_ = strays ? Pastime{random_.below(static_cast<int>(Pastime::last) + 1)} : character_.pastime;
  chose_to_watch_ = false;
  if (pastime_ == Pastime::ranked) return session_->queue_ranked();
  if (before == Pastime::ranked) session_->leave_room();
  if (pastime_ == Pastime::quick_play) return session_->quick_play(modes::versus);

  // Taken, so that a room that has closed is tried only once.
  const std::string code = std::exchange(venue_.codes[pastime_], {});
  if (code.empty() || random_.percent(15))
    return session_->create_room(mode_of(pastime_), {.first_to = random_.between(2, 3), .time_limit_s = 10});
  chose_to_watch_ = random_.percent(10);
  session_->join_room(code, entry_for(!chose_to_watch_));
}

bool Person::return_to_lost_place() {
  std::optional<LostPlace> place = std::exchange(lost_place_, {});
  const pb::HeldSeat& held = session_->welcome().held_seat();
  if (!held.code().empty() && (held.ranked() || !character_.ranked_only)) {
    // Somebody who is losing may rather queue again.
    if (random_.percent(20)) return false;
    place = {held.code(), true};
    ++venue_.tally.seats_taken_back;
  }
  if (!place) return false;
  chose_to_watch_ = !place->seated;
  session_->join_room(place->code, entry_for(place->seated));
  return true;
}

void Person::attend(const pb::RoomState& room) {
  if (!room.ranked() && !room.quick_play() && room.game().mode() == mode_of(pastime_).name)
    venue_.codes[pastime_] = room.code();
  if (character_.idle) return;
  if (const net::Time incident = venue_.incidents[room.code()]; incident > incident_seen_) {
    incident_seen_ = incident;
    if (now() - incident < 1s && random_.percent(25)) {
      stall();
      plan_interruption(80, second);
    }
  }
  if (session_->me()->teams_size() > 0) get_ready(*session_, ready_asked_);
  if (room.ranked() && !room.playing() && random_.below(second / 2) == 0) return session_->leave_room();
  if (random_.below(character_.patience_ticks) == 0) follow_whim(room);
}

void Person::follow_whim(const pb::RoomState& room) {
  if (session_->is_host() && random_.percent(60)) return act_as_host(room);
  if (session_->me()->teams_size() == 0 && !chose_to_watch_)
    return session_->set_seats(session::Entry{}.seats);
  switch (random_.below(4)) {
    case 0: return line_.connection->cut();
    case 1: stall(); return plan_interruption(50, 2 * second);
    default: return interrupt();
  }
}

void Person::act_as_host(const pb::RoomState& room) {
  const std::uint32_t somebody = room.members(random_.below(room.members_size())).id();
  const int choice = random_.below(4);
  if (choice == 0 && room.quick_play()) return session_->configure(modes::versus, {.first_to = 2});
  session_->request([&](pb::ClientMessage& message) {
    if (choice == 1) {
      message.mutable_add_bots()->set_count(random_.between(1, 3));
      message.mutable_add_bots()->set_skill(1);
    } else if (choice == 2 && somebody != room.host()) {
      message.set_kick(somebody);
    } else {
      message.mutable_start();
    }
  });
}

void Person::play(session::MatchClient& match) {
  if (play_.match_seen != session_->matches_seen()) {
    play_ = {.match_seen = session_->matches_seen(),
             .drop_interval_ticks = std::array{0, 3, 6, 12, 45, 45}[random_.below(6)]};
    const bool ranked = session_->room()->ranked();
    plan_interruption(ranked ? 50 : 8, (ranked ? 7 : 3) * second);
  }
  if (match.own_seats().empty()) return;
  const int seat = match.own_seats().front();
  if (match.confirmed().setup.mode->leaderboards) report_runs(match, seat);
  if (!match.results()) return press_keys(*match.confirmed().setup.mode, match.predicted(seat));
  if (!std::exchange(play_.over, true)) plan_interruption(15, random_.percent(50) ? 0 : 5 * second);
}

void Person::report_runs(const session::MatchClient& match, int seat) {
  const modes::Mode& mode = *match.confirmed().setup.mode;
  const auto new_best = [&](const modes::World& world,
                            std::optional<int>& best) -> std::optional<RunAudit::Run> {
    const std::optional<int> ticks = finish_ticks(mode, world);
    if (!ticks || std::exchange(best, ticks) == ticks) return std::nullopt;
    return {{line_.identity, &mode, *ticks, session_->room()->code(), match.number(), world.tick().count}};
  };
  if (const auto run = new_best(match.confirmed().worlds[seat], play_.confirmed_best))
    venue_.runs.note_confirmed(*run, now());
  if (const auto run = new_best(match.predicted(seat), play_.predicted_best)) {
    venue_.runs.note_predicted(*run);
    note_incident();
    plan_interruption(&mode == &modes::sprint ? 60 : 25, random_.percent(70) ? 0 : 10);
  }
}

void Person::press_keys(const modes::Mode& mode, const modes::World& world) {
  const int tick = world.tick().count;
  if (tick == 0) return;
  if (&mode == &modes::versus) {
    if (play_.drop_interval_ticks > 0 && tick % play_.drop_interval_ticks == 0)
      tap_key(*session_, Key::hard_drop);
    return;
  }
  bool nears_finish = false;
  if (&mode == &modes::sprint) {
    nears_finish = world.as<tetris::World>().remaining() <= 2;
  } else {
    const auto& course = world.as<platformer::World>();
    const bool finished = course.run.finish_ticks > 0;
    nears_finish = !finished && course.clock_ticks > second / 2;
    if (tick % 10 == 0) session_->press(0, {.key = Key::right, .down = random_.percent(70)});
    if (finished && random_.below(2 * second) == 0) tap_key(*session_, Key::retry);
  }
  if (!std::exchange(play_.nears_finish, nears_finish) && nears_finish && random_.percent(40)) stall();
}

void Person::plan_interruption(int percent, int within_ticks) {
  if (random_.percent(percent)) interrupt_at_ = std::min(interrupt_at_, after_ticks(0, within_ticks));
}

void Person::interrupt() {
  interrupt_at_ = net::never;
  if (session_->room() == nullptr) return;
  note_incident();
  next_choice_at_ = after_ticks(1, second);
  switch (random_.below(session_->is_host() ? 8 : 5)) {
    case 0:
    case 1: return crash();
    case 2: next_choice_at_ = std::max(next_choice_at_, stalled_until_ + 500ms); return session_.reset();
    case 3:
    case 4: return session_->leave_room();
    case 5: return session_->request([](pb::ClientMessage& message) { message.mutable_stop(); });
    default:
      return session_->request([&](pb::ClientMessage& message) {
        session_->room()->members_size() == 1 ? message.mutable_restart() : message.mutable_stop();
      });
  }
}

/// Mostly within the lag allowance.
void Person::stall() {
  const net::Time end = after_ticks(10, random_.percent(85) ? 100 : 4 * second);
  stalled_until_ = std::max(stalled_until_, end);
  line_.connection->freeze(end - now());
}

/// The game dies, which the server hears of, or the whole machine does, which takes longer to come back.
void Person::crash() {
  ++venue_.tally.crashes;
  if (const pb::RoomState* room = session_->room())
    lost_place_ = {room->code(), session_->me()->teams_size() > 0};
  const bool silent = random_.percent(30);
  silent ? line_.connection->freeze(1h) : line_.connection->cut();
  session_.reset();
  next_choice_at_ = silent ? after_ticks(4 * second, 8 * second) : after_ticks(1, 3 * second);
  next_choice_at_ = std::max(next_choice_at_, stalled_until_ + 500ms);
}

void Person::note_incident() { incident_seen_ = venue_.incidents[session_->room()->code()] = now(); }

}  // namespace stackrun::sim
