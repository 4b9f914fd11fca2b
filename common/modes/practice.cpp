// Practice: endless play, with undo and a chosen queue.
#include "common/modes/catalog.hpp"
#include "common/modes/solo_referee.hpp"

namespace stackrun::modes {
namespace {

World make_practice_world(const Setup& setup, int seat, Tick start) {
  return make_tetris_world(
      setup, seat, start,
      {.start_level = static_cast<std::uint8_t>(setup.rules.start_level), .practice = true});
}

class PracticeReferee final : public TetrisReferee {
 public:
  using TetrisReferee::TetrisReferee;

  void judge(MatchState& /*state*/) override {}
};

}  // namespace

const Mode practice = {
    .name = "practice",
    .title = "Practice",
    .summary = "Play without end, with undo and a queue of your choice.",
    .metric = Metric::points,
    .max_players = max_solo_players,
    .join_in_progress = true,
    .has_undo = true,
    .takes_queue = true,
    .rules = {"attack", "kicks", "start_level"},
    .make_world = make_practice_world,
    .make_referee = make_tetris_referee<PracticeReferee>,
};

}  // namespace stackrun::modes
