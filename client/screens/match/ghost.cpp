#include "client/screens/match/ghost.hpp"

#include "common/wire/convert.hpp"

namespace stackrun::screens {
namespace {

constexpr int longest_run_ticks = 30 * 60 * ticks_per_second;
/// Of the colours of teams, the palest.
constexpr int ghost_team = 8;

}  // namespace

void BestRun::observe(const platformer::World& world) {
  const int run_ticks = world.run_ticks();
  if (world.players.empty() || run_ticks < 0 || run_ticks > longest_run_ticks) return;
  // This truncates the recording after a retry, and fills in the ticks that fell between two frames.
  current_.resize(run_ticks + 1, world.players.front());
  if (world.run.finish_ticks > 0 && (best_.empty() || current_.size() < best_.size())) best_ = current_;
}

void BestRun::observe(const wire::Replay& replay, int seat) {
  BestRun recorded;
  std::vector<Cues> cues;
  for (wire::ReplayCursor cursor(replay); cursor.tick() < replay.last_tick; cues.clear()) {
    cursor.step(cues);
    const std::vector<modes::World>& worlds = cursor.match().worlds;
    if (seat >= 0 && seat < std::ssize(worlds)) recorded.observe(worlds[seat].as<platformer::World>());
  }
  if (!recorded.empty() && (empty() || recorded.finish_ticks() < finish_ticks()))
    best_ = std::move(recorded.best_);
}

const platformer::Player& BestRun::at(int run_ticks) const {
  return best_[std::clamp(run_ticks, 0, finish_ticks())];
}

bool is_comparable_run(const modes::Setup& recorded, const modes::Setup& live) {
  const auto& leaderboards = live.mode->leaderboards;
  if (recorded.mode != live.mode || !leaderboards || *recorded.level != *live.level) return false;
  const auto is_same = [&](std::string_view rule) {
    const auto field = modes::find_rule(rule)->field;
    return recorded.rules.*field == live.rules.*field;
  };
  return recorded.rules_version() >= leaderboards->since_version &&
         std::ranges::all_of(leaderboards->rules, is_same);
}

Ghost::Ghost(ServerContext& server, const modes::Setup& setup) : server_(server), setup_(setup) {
  modes::Rules rules = setup.rules;
  rules.level = setup.level->name;
  pb::Query query;
  query.mutable_leaderboard()->set_mode(std::string(setup.mode->name));
  *query.mutable_leaderboard()->mutable_rules() = wire::encode(rules);
  record_ = server.ask(query);
}

void Ghost::fetch() {
  if (record_ != nullptr && record_->has_value()) {
    const pb::Record& own = (*record_)->leaderboard().own();
    if (own.replay_id() != 0) download_.emplace(server_, own.replay_id());
    recorded_seat_ = static_cast<int>(own.seat());
    record_.reset();
  }
  if (!download_) return;
  download_->update();
  if (!download_->ended()) return;
  try {
    for (const wire::Replay& replay : wire::read_replays(download_->bytes())) {
      if (is_comparable_run(replay.start.setup, setup_)) best_.observe(replay, recorded_seat_);
    }
  } catch (const wire::ReplayError&) {  // NOLINT(bugprone-empty-catch): the race goes on without a ghost.
  }
  download_.reset();
}

void Ghost::add_to(session::Scene& scene) {
  fetch();
  const session::ShownWorld own = scene.worlds[scene.own_seats.front()];
  best_.observe(own.before->as<platformer::World>());
  if (best_.empty()) return;

  worlds_.clear();
  for (const modes::World* world : {own.before, own.after}) {
    platformer::World ghost_world = world->as<platformer::World>();
    ghost_world.players = {best_.at(ghost_world.clock_ticks)};
    ghost_world.best.finish_ticks = best_.finish_ticks();
    worlds_.emplace_back(std::move(ghost_world));
  }
  setup_.seats = scene.setup->seats;
  setup_.seats.push_back({.name = "Your best", .team = ghost_team});
  standings_.assign(scene.standings.begin(), scene.standings.end());
  standings_.push_back({.score = best_.finish_ticks()});
  scene.setup = &setup_;
  scene.standings = standings_;
  scene.present.push_back(true);
  scene.worlds.push_back({&worlds_.front(), &worlds_.back(), own.blend});
}

}  // namespace stackrun::screens
