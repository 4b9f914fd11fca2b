#include "common/bots/platformer_moves.hpp"

#include "common/platformer/world_solids.hpp"

namespace stackrun::bots {
namespace {

using platformer::key_bit;
using platformer::KeySet;

constexpr KeySet left = key_bit(Key::left);
constexpr KeySet right = key_bit(Key::right);
constexpr KeySet up = key_bit(Key::up);
constexpr KeySet down = key_bit(Key::down);
constexpr KeySet jump = key_bit(Key::jump);
constexpr KeySet dash = key_bit(Key::dash);

constexpr int max_wait_ticks = 60 * ticks_per_second;

/// How long a racer who stands still has until a distant platform arrives. Zero if none will.
int ticks_until_platform(const platformer::World& world, const Box& runner) {
  const Box near = runner.grown(nearby_mover_px - platformer::tile_px);
  int soonest = max_wait_ticks;
  for (const platformer::Mover& platform : world.compiled_level->platforms) {
    if (!platform.range.overlaps(near)) continue;
    int ticks = 0;
    while (ticks < soonest && !platform.box_at(world.clock_ticks + ticks).overlaps(near))
      ticks += short_wait_ticks;
    if (ticks > short_wait_ticks) soonest = std::min(soonest, ticks);
  }
  return soonest < max_wait_ticks ? soonest : 0;
}

}  // namespace

void begin_move(const Move& move, KeySet held, int player, std::vector<Input>& inputs) {
  for (const Key key : {Key::left, Key::right, Key::up, Key::down, Key::jump, Key::dash}) {
    const bool was = (held & key_bit(key)) != 0;
    const bool wanted = (move.keys & key_bit(key)) != 0;
    const bool repress = key == Key::dash || (key == Key::jump && move.repress_jump);
    if (was && (!wanted || repress)) inputs.push_back({static_cast<std::uint8_t>(player), key, false});
    if (wanted && (!was || repress)) inputs.push_back({static_cast<std::uint8_t>(player), key, true});
  }
}

void list_moves(const platformer::World& world, int player, int ticks, std::vector<Move>& moves) {
  const platformer::Runner& runner = world.players[player].runner;
  const platformer::Tuning& tuning = world.compiled_level->tuning;
  const Box& box = runner.body.box;
  const bool grounded = runner.stance == platformer::Stance::ground;
  const bool rising = runner.body.speed.y < tuning.apex_speed && !grounded;
  const platformer::WorldSolids solids(world, runner.body);
  const bool may_drop = grounded && tuning.drops_through_one_way && only_one_way_below(box, solids);
  const bool may_jump =
      grounded || runner.coyote_ticks > 1 ||
      solids.overlaps({box.x - platformer::tile_px / 2, box.y, box.width + platformer::tile_px, box.height});
  const auto add = [&](KeySet keys, int length, bool repress_jump = false) {
    moves.push_back({keys, repress_jump, static_cast<std::int16_t>(length)});
  };

  moves.clear();
  for (const KeySet way : {right, left, KeySet{0}}) {
    if (rising && world.players[player].controls.holds(Key::jump)) add(way | jump, ticks);
    add(way, ticks);
    if (may_jump) add(way | jump, ticks, true);
    if (may_drop) add(way | down | jump, ticks, true);
    if (runner.body.speed.y >= tuning.fall_speed) add(way | down, ticks);
  }
  if (grounded) add(0, short_wait_ticks);
  if (grounded && runner.body.speed.x == Fixed{} && world.config().time_trial) {
    if (const int wait_ticks = ticks_until_platform(world, box); wait_ticks > 0) add(0, wait_ticks);
  }
  if (tuning.dash_ticks == 0 || !(runner.has_dash || grounded) || runner.dash_ticks > 1) return;
  if (!grounded || runner.ground_dash_ticks <= 1) {
    for (const KeySet aim : {right, left}) add(aim | dash, tuning.dash_ticks - 1);
  }
  for (const KeySet aim : {up | right, up | left, up}) add(aim | dash, tuning.dash_ticks - 1);
  if (grounded) return;
  for (const KeySet aim : {down | right, down | left, down}) add(aim | dash, tuning.dash_ticks - 1);
}

void MovePlayer::play(KeySet held, int player, std::vector<Input>& inputs) {
  if (ticks_left_ == 0) {
    const Move move = next_ < moves_.size() ? moves_[next_++] : Move{};
    begin_move(move, held, player, inputs);
    ticks_left_ = move.ticks;
  }
  --ticks_left_;
}

}  // namespace stackrun::bots
