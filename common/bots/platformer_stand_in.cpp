// A stand-in for a person in simulations: it changes one key in every ten ticks, and does not search.
#include "common/bots/platformer_bot.hpp"
#include "common/core/random.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::bots {
namespace {

constexpr int key_changes_per_second = 6;
constexpr int slot_ticks = ticks_per_second / key_changes_per_second;

class StandIn final : public Bot {
 public:
  StandIn(int player, std::uint64_t seed) : player_(player), random_{seed} {}

  void act(const modes::World& any_world, std::vector<Input>& inputs) override {
    // The change comes at a random tick of its slot, so that stand-ins do not all send at once.
    const int phase = calls_++ % slot_ticks;
    if (phase == 0) due_phase_ = random_.below(slot_ticks);
    if (phase != due_phase_) return;

    const auto& world = any_world.as<platformer::World>();
    const bool alive = player_ < std::ssize(world.players) && world.players[player_].alive();
    const Key key = alive ? choose_key(world, inputs) : Key::jump;
    inputs.push_back({static_cast<std::uint8_t>(player_), key, !keys_.holds(key)});
    keys_.apply(inputs.back());
  }

 private:
  Key choose_key(const platformer::World& world, std::vector<Input>& inputs) {
    if (world.config().grab_range == platformer::GrabRange::anywhere && uses_mouse(world, inputs))
      return Key::grab;
    choose_way(world);
    const Key ahead = way_ < 0 ? Key::left : Key::right;
    const Key behind = way_ < 0 ? Key::right : Key::left;
    if (keys_.holds(behind)) return behind;
    if (!keys_.holds(ahead)) return ahead;
    if (keys_.holds(Key::dash)) return Key::dash;
    return random_.percent(10) ? Key::dash : Key::jump;
  }

  /// Towards a rival or the finish for the most part, and away from whatever has stopped it.
  void choose_way(const platformer::World& world) {
    const Box& box = world.players[player_].runner.body.box;
    const int rival = world.config().combat ? nearest_rival(world, player_) : platformer::nobody;
    const std::vector<Box>& finishes = world.compiled_level->finishes;
    const bool stuck = std::exchange(last_x_, box.x) == box.x;
    if (random_.percent(stuck ? 25 : 3)) {
      way_ = -way_;
    } else if (rival != platformer::nobody) {
      const Point gap = world.players[rival].runner.body.box.centre() - box.centre();
      // A rival on another floor is reached by roaming, not by waiting above or below them.
      if (std::abs(gap.y) < 4 * platformer::tile_px || random_.percent(10)) way_ = gap.x < 0 ? -1 : 1;
    } else if (!finishes.empty() && random_.percent(30)) {
      way_ = finishes.front().x < box.x ? -1 : 1;
    }
  }

  /// Moves the pointer where a drag needs it, and gives true if the button is to change.
  bool uses_mouse(const platformer::World& world, std::vector<Input>& inputs) {
    const bool dragging = keys_.holds(Key::grab);
    if (dragging) {
      if (random_.percent(15)) return true;
      pointer_ = pointer_ + Point{random_.between(-24, 24), random_.between(-24, 12)};
    } else {
      if (world.props.empty() || !random_.percent(5)) return false;
      const platformer::Prop& prop = world.props[random_.below(static_cast<int>(world.props.size()))];
      if (!prop.solid()) return false;
      pointer_ = prop.body.box.centre();
    }
    inputs.push_back({.player = static_cast<std::uint8_t>(player_), .key = Key::pointer, .at = pointer_});
    return !dragging;
  }

  int player_;
  Random random_;
  platformer::Controls keys_;
  Point pointer_;
  int calls_ = 0;
  int due_phase_ = 0;
  int way_ = 1;
  int last_x_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_platformer_stand_in(int player, std::uint64_t seed) {
  return std::make_unique<StandIn>(player, seed);
}

}  // namespace stackrun::bots
