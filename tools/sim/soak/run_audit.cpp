#include "tools/sim/soak/run_audit.hpp"

#include <fmt/format.h>

#include "common/platformer/world.hpp"
#include "common/tetris/world.hpp"
#include "common/wire/replay.hpp"

namespace stackrun::sim {
namespace {

/// A room may put a few ticks off.
constexpr int saving_ticks = 10;

}  // namespace

std::optional<int> finish_ticks(const modes::Mode& mode, const modes::World& world) {
  if (mode.game == modes::Game::platformer) {
    const int ticks = world.as<platformer::World>().best.finish_ticks;
    return ticks > 0 ? std::optional(ticks) : std::nullopt;
  }
  const auto& board = world.as<tetris::World>();
  return board.status == tetris::Status::finished ? std::optional(board.stats.ticks) : std::nullopt;
}

void RunAudit::note(const ConnectionView& from, const pb::ClientMessage& message, net::Time now) {
  if (message.has_stop() || message.has_restart() || message.has_kick() || message.has_leave())
    interrupted_at_[from.code] = now;
  if (!from.is_live_input(message)) return;
  const ConnectionView::Match& match = *from.match;
  std::erase_if(predicted_, [&](const Run& run) {
    if (run.identity != from.identity || run.code != from.code || run.match != match.number ||
        run.mark > match.mark)
      return false;
    // A request that was read just before may have ended the match, though no message has said so yet.
    if (match.in_time && interrupted_at_[from.code] != now)
      owe(run, match.time_of(std::max(run.mark, match.tick_at(now)) + saving_ticks));
    return true;
  });
}

void RunAudit::owe(const Run& run, net::Time due) {
  if (owed_.emplace(run.identity, run.code, run.match, run.ticks).second) due_.emplace(due, run);
}

void RunAudit::check(net::Time now) {
  for (; !due_.empty() && due_.begin()->first <= now; due_.erase(due_.begin())) {
    const Run& run = due_.begin()->second;
    ++tally().runs;
    const pb::Record record = record_covering(run);
    const auto [best, is_first] = bests_.try_emplace({run.identity, run.mode->name}, run);
    if (!is_first && run.ticks >= best->second.ticks) continue;
    best->second = run;
    check_replay(run, record);
  }
}

void RunAudit::check_at_end() {
  check(net::never);
  for (const auto& [key, run] : bests_) check_replay(run, record_covering(run));
}

pb::Record RunAudit::record_covering(const Run& run) {
  const pb::Answer::Profile profile = store_.profile_of(run.identity).value_or(pb::Answer::Profile{});
  for (const pb::Answer::Profile::Best& best : profile.bests()) {
    if (best.board().mode() == run.mode->name && best.record().score() <= run.ticks) return best.record();
  }
  throw InvariantViolation(fmt::format("{}'s {} of {} ticks, in match {} of room {}, is not saved",
                                       run.identity, run.mode->name, run.ticks, run.match, run.code));
}

void RunAudit::check_replay(const Run& run, const pb::Record& record) {
  ++tally().record_replays;
  const wire::Replica end = wire::read_replays(fetch_replay(record.replay_id(), run.identity)).front().end;
  const bool holds_run = record.seat() < end.worlds.size() && end.setup.mode == run.mode &&
                         end.setup.seats[record.seat()].name.starts_with(record.name()) &&
                         finish_ticks(*run.mode, end.worlds[record.seat()]) == record.score();
  if (!holds_run) {
    throw InvariantViolation(fmt::format("the replay of {}'s {} record of {} ticks does not hold that run",
                                         run.identity, run.mode->name, record.score()));
  }
}

std::string RunAudit::fetch_replay(std::uint64_t id, const std::string& identity) {
  pb::Query query;
  query.mutable_replay_part()->set_id(id);
  std::string file;
  while (true) {
    query.mutable_replay_part()->set_offset(file.size());
    const pb::Answer answer = store_.answer(query, identity, nullptr).get();
    if (answer.has_failure()) throw InvariantViolation("a record has no replay: " + answer.failure());
    file += answer.replay_part().data();
    if (file.size() >= answer.replay_part().total_size()) return file;
  }
}

}  // namespace stackrun::sim
