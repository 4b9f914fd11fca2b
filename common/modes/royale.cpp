// Royale: up to a hundred players, who choose their targets and earn badges for knockouts.
#include "common/modes/battle_referee.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::modes {
namespace {

using tetris::no_seat;
using tetris::TargetStrategy;

// Every change of target is broadcast to the whole room, so targets change at a bounded rate.
constexpr int review_ticks = 4 * ticks_per_second;
constexpr int least_review_ticks = ticks_per_second / 4;

class RoyaleReferee final : public BattleReferee {
 public:
  RoyaleReferee(const Setup& setup, std::uint64_t seed)
      : BattleReferee(setup, seed), players_(setup.seats.size()) {}

  void join(MatchState& state, int seat) override {
    BattleReferee::join(state, seat);
    retarget(state, seat);
    // Spreads the regular reviews over time.
    players_[seat].next_review =
        state.now + review_ticks + seat * review_ticks / static_cast<int>(players_.size());
  }

  void leave(MatchState& state, int seat) override {
    if (!state.worlds[seat].over()) knock_out(state, seat);
  }

  void observe(MatchState& state, int world, const Cue& cue) override {
    BattleReferee::observe(state, world, cue);
    const auto kind = static_cast<tetris::CueKind>(cue.kind);
    if (kind == tetris::CueKind::lost) knock_out(state, world);
    if (kind == tetris::CueKind::aimed) {
      Player& player = players_[world];
      player.next_review = std::min(player.next_review, player.last_review + least_review_ticks);
    }
  }

  void judge(MatchState& state) override {
    BattleReferee::judge(state);
    for (int seat = 0; seat < std::ssize(players_); ++seat) {
      if (players_[seat].next_review <= state.now && in_play(state, seat)) retarget(state, seat);
    }
  }

 private:
  /// The referee's own record, which reaches a player's world later as events.
  struct Player {
    int target = no_seat;
    int badge_points = 0;
    int knockouts = 0;
    Tick last_review;
    Tick next_review;
  };

  void route(MatchState& state, const Attack& attack) override {
    const Player& sender = players_[attack.sender];
    const std::vector<int> attackers = attackers_of(state, attack.sender);
    Attack boosted = attack;
    boosted.lines =
        tetris::boosted_attack(attack.lines, static_cast<int>(attackers.size()), sender.badge_points);
    if (tetris_world(state, attack.sender).targeting.strategy != TargetStrategy::attackers ||
        attackers.empty()) {
      return send_garbage(state, boosted, sender.target);
    }
    for (const int attacker : attackers) send_garbage(state, boosted, attacker);
  }

  void knock_out(MatchState& state, int victim) {
    const auto by = tetris_world(state, victim).targeting.last_attacker;
    if (by != no_seat && in_play(state, by)) {
      Player& winner = players_[by];
      winner.badge_points += 1 + players_[victim].badge_points;
      ++winner.knockouts;
      state.send(by,
                 make_event(tetris::EventKind::knockout, {winner.badge_points, winner.knockouts, victim}));
    }
    for (const int attacker : attackers_of(state, victim)) retarget(state, attacker);
  }

  void retarget(MatchState& state, int seat) {
    Player& player = players_[seat];
    player.last_review = state.now;
    player.next_review = state.now + review_ticks;
    const int target = choose_target(state, seat);
    if (std::exchange(player.target, target) != target) {
      state.send(seat, make_event(tetris::EventKind::target, {target}));
    }
  }

  /// One of the rivals who suit the seat's strategy best. It keeps its target while that is among them.
  int choose_target(const MatchState& state, int seat) {
    const tetris::Targeting& aim = tetris_world(state, seat).targeting;
    std::vector<int> best;
    int best_priority = 0;
    for (const int rival : rivals_of(state, seat)) {
      const int value = target_priority(state, seat, aim, rival);
      if (value > best_priority) best.clear();
      best_priority = std::max(best_priority, value);
      if (value == best_priority) best.push_back(rival);
    }
    const int current = players_[seat].target;
    return best_priority > 0 && std::ranges::count(best, current) > 0 ? current : any_of(best);
  }

  int target_priority(const MatchState& state, int seat, const tetris::Targeting& aim, int rival) const {
    switch (aim.strategy) {
      case TargetStrategy::random: break;
      case TargetStrategy::knockouts: return tetris_world(state, rival).threatened_height();
      case TargetStrategy::badges: return players_[rival].badge_points;
      case TargetStrategy::attackers: return players_[rival].target == seat ? 1 : 0;
      case TargetStrategy::by_hand: return rival == aim.chosen_seat ? 1 : 0;
    }
    return 0;
  }

  std::vector<int> attackers_of(const MatchState& state, int seat) const {
    std::vector<int> attackers = rivals_of(state, seat);
    std::erase_if(attackers, [&](int rival) { return players_[rival].target != seat; });
    return attackers;
  }

  std::vector<Player> players_;
};

}  // namespace

const Mode royale = {
    .name = "royale",
    .title = "Royale",
    .summary = "Up to a hundred players. Pick your targets, earn badges and be the last one left.",
    .metric = Metric::attack_lines,
    .min_players = 2,
    .max_players = 100,
    .usual_players = 100,
    .has_targeting = true,
    .rules = {"attack", "kicks", "garbage_delay_ticks", "garbage_cap", "messiness_percent"},
    .make_world = make_battle_world,
    .make_referee = make_tetris_referee<RoyaleReferee>,
};

}  // namespace stackrun::modes
