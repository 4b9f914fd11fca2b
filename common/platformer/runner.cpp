#include "common/platformer/runner.hpp"

#include <utility>

namespace stackrun::platformer {
namespace {

/// One over the square root of two, so that a diagonal dash is as fast as a straight one.
constexpr int diagonal_percent = 71;

void start_rise(Runner& runner, const Tuning& tuning, Fixed speed) {
  runner.body.speed.y = -speed;
  runner.stance = Stance::air;
  runner.jump_hold_ticks = tuning.jump_hold_ticks;
  runner.coyote_ticks = runner.wall_slide_ticks = 0;
}

/// One tick of one runner's decisions.
class RunnerController {
 public:
  RunnerController(Runner& runner, const Controls& controls, const Tuning& tuning, const Contacts& contacts)
      : runner_(runner),
        speed_(runner.body.speed),
        controls_(controls),
        tuning_(tuning),
        contacts_(contacts) {}

  Action play() {
    run_timers();
    follow_floor();
    if (runner_.dash_buffer_ticks > 0 && can_dash()) return dash();
    if (runner_.stance == Stance::dash && runner_.dash_ticks <= tuning_.dash_cooldown_ticks) end_dash();
    if (runner_.stance != Stance::dash) {
      steer();
      fall();
    }
    if (runner_.jump_buffer_ticks == 0) return Action::none;
    if (can_drop_through()) return drop_through();
    if (runner_.coyote_ticks > 0) return jump();
    return contacts_.wall_side != 0 && tuning_.wall_jump_reach_px > 0 ? wall_jump() : Action::none;
  }

 private:
  bool grounded() const { return contacts_.floor != Surface::none; }
  bool has_dash_key() const { return tuning_.dash_ticks > 0; }
  int direction() const { return runner_.steer_lock_ticks > 0 ? runner_.facing() : controls_.sideways(); }

  /// A timer that is set to N + 1 covers this tick and the N after it.
  void run_timers() {
    count_down(runner_.coyote_ticks);
    count_down(runner_.jump_buffer_ticks);
    count_down(runner_.dash_buffer_ticks);
    count_down(runner_.jump_hold_ticks);
    count_down(runner_.steer_lock_ticks);
    count_down(runner_.dash_ticks);
    count_down(runner_.ground_dash_ticks);
    count_down(runner_.boost_x.ticks_left);
    count_down(runner_.boost_y.ticks_left);
    if (!grounded()) runner_.ground_dash_ticks = 0;
    if (controls_.just_pressed(Key::jump) || (!has_dash_key() && controls_.just_pressed(Key::up))) {
      runner_.jump_buffer_ticks = tuning_.press_buffer_ticks + 1;
    }
    if (has_dash_key() && controls_.just_pressed(Key::dash)) {
      runner_.dash_buffer_ticks = tuning_.press_buffer_ticks + 1;
    }
    if (grounded()) {
      runner_.coyote_ticks = tuning_.coyote_ticks + 1;
      runner_.wall_slide_ticks = 0;
      runner_.bounced = false;
      // Not in a dash's first half, or a dash off a ledge would be free.
      if (runner_.dash_ticks <= tuning_.dash_cooldown_ticks + tuning_.dash_ticks / 2) runner_.has_dash = true;
    } else if (contacts_.touches_wall) {
      runner_.coyote_ticks = std::max<int>(runner_.coyote_ticks, tuning_.wall_coyote_ticks);
    }
  }

  /// Remembers the speed of the floor or the wall for a jump. A floor carries the runner, so on landing the
  /// runner gives up the speed that the floor supplies.
  void follow_floor() {
    const FixedVector speed = contacts_.speed;
    if (grounded() || tuning_.wall_coyote_ticks > 0) remember_boost(speed);
    if (!grounded()) return;
    if (speed.y < Fixed{} && runner_.stance != Stance::dash) speed_.y = std::max(speed_.y, Fixed{});
    const Fixed drift = std::exchange(runner_.drift, {});
    if (drift.sign() == speed.x.sign())
      speed_.x = (speed_.x - drift.limited_to(speed.x.magnitude())).limited_to(max_speed);
  }

  void remember_boost(FixedVector speed) {
    const auto ticks = static_cast<std::uint8_t>(tuning_.platform_boost_ticks + 1);
    if (speed.x != Fixed{}) runner_.boost_x = {speed.x, ticks};
    if (speed.y < Fixed{}) runner_.boost_y = {speed.y, ticks};
  }

  void steer() {
    const int way = direction();
    if (way != 0) runner_.faces_left = way < 0;
    const auto with_control = [&](Fixed rate) {
      if (!grounded()) return rate.percent(tuning_.air_control_percent);
      return contacts_.floor == Surface::ice ? rate.percent(tuning_.ice_control_percent) : rate;
    };
    const Fixed own = speed_.x - runner_.drift;
    Fixed rate = way == 0 ? tuning_.braking : tuning_.run_acceleration;
    if (own * way > tuning_.run_speed) rate = tuning_.overspeed_decay;
    if (runner_.drift * way < Fixed{})
      runner_.drift = runner_.drift.moved_towards({}, with_control(tuning_.overspeed_decay));
    const Fixed steered =
        own.moved_towards(tuning_.run_speed * way, with_control(rate)).percent(tuning_.speed_kept_percent);
    speed_.x = (steered + runner_.drift).limited_to(max_speed);
  }

  void fall() {
    runner_.stance = grounded() ? Stance::ground : Stance::air;
    if (grounded()) return;
    const bool lifted = runner_.bounced || controls_.holds(Key::jump);
    if (!lifted) runner_.jump_hold_ticks = 0;
    if (runner_.jump_hold_ticks > 0) return;

    Fixed limit = tuning_.fall_speed;
    if (controls_.uses(Key::down)) {
      limit = tuning_.fast_fall_speed;
    } else if (slides_on_wall()) {
      runner_.stance = Stance::wall_slide;
      const Fixed range = tuning_.fall_speed - tuning_.wall_slide_speed;
      limit = tuning_.wall_slide_speed + range * runner_.wall_slide_ticks / tuning_.wall_slide_ticks;
      ++runner_.wall_slide_ticks;
    }
    const bool floats = lifted && speed_.y.magnitude() < tuning_.apex_speed;
    speed_.y = speed_.y.moved_towards(limit, floats ? tuning_.gravity / 2 : tuning_.gravity);
  }

  bool slides_on_wall() const {
    return contacts_.touches_wall && contacts_.wall_side == direction() && speed_.y >= Fixed{} &&
           runner_.wall_slide_ticks < tuning_.wall_slide_ticks;
  }

  Action jump() {
    if (runner_.stance == Stance::dash) end_dash();
    take_off(speed_.x - runner_.drift + tuning_.jump_boost * direction());
    return Action::jump;
  }

  Action wall_jump() {
    remember_boost(contacts_.speed);
    // A boost towards the wall would weaken the jump.
    if (runner_.boost_x.speed.sign() == contacts_.wall_side) runner_.boost_x = {};
    runner_.faces_left = contacts_.wall_side > 0;
    runner_.steer_lock_ticks = tuning_.steer_lock_ticks + 1;
    take_off(tuning_.wall_jump_speed * -contacts_.wall_side);
    return Action::wall_jump;
  }

  void take_off(Fixed own_speed_x) {
    runner_.drift = std::exchange(runner_.boost_x, {}).value();
    speed_.x = (own_speed_x + runner_.drift).limited_to(max_speed);
    const Fixed rise = tuning_.jump_speed - std::exchange(runner_.boost_y, {}).value();
    start_rise(runner_, tuning_, rise.limited_to(max_speed));
    runner_.bounced = false;
    runner_.jump_buffer_ticks = 0;
  }

  /// Not in a dash, so that a long jump works with down held.
  bool can_drop_through() const {
    return tuning_.drops_through_one_way && contacts_.floor_is_one_way && runner_.stance != Stance::dash;
  }

  Action drop_through() {
    runner_.stance = Stance::air;
    runner_.jump_buffer_ticks = runner_.coyote_ticks = 0;
    return Action::drop_through;
  }

  Point dash_aim() const {
    Point aim = {controls_.sideways(), controls_.vertical()};
    if (aim == Point{}) aim.x = runner_.facing();
    if (grounded() && aim.x != 0 && aim.y > 0) aim.y = 0;
    return aim;
  }

  bool can_dash() const {
    return runner_.has_dash && runner_.dash_ticks == 0 &&
           (runner_.ground_dash_ticks == 0 || dash_aim().y != 0);
  }

  Action dash() {
    const Point aim = dash_aim();
    if (aim.x != 0) runner_.faces_left = aim.x < 0;
    if (grounded() && aim.y == 0 && tuning_.ground_dash_cooldown_ticks > 0) {
      runner_.ground_dash_ticks = tuning_.dash_ticks + tuning_.ground_dash_cooldown_ticks;
    }
    const Fixed speed = tuning_.dash_speed.percent(aim.x != 0 && aim.y != 0 ? diagonal_percent : 100);
    speed_ = {speed * aim.x, speed * aim.y};
    runner_.drift = {};
    runner_.stance = Stance::dash;
    runner_.dash_ticks = tuning_.dash_ticks + tuning_.dash_cooldown_ticks;
    runner_.has_dash = runner_.bounced = false;
    runner_.dash_buffer_ticks = runner_.jump_hold_ticks = runner_.steer_lock_ticks = 0;
    if (aim.y < 0) runner_.coyote_ticks = 0;
    return Action::dash;
  }

  void end_dash() {
    const bool diagonal = speed_.x != Fixed{} && speed_.y != Fixed{};
    const Fixed limit = tuning_.dash_end_speed.percent(diagonal ? diagonal_percent : 100);
    speed_ = {speed_.x.limited_to(limit), speed_.y.limited_to(limit)};
    runner_.stance = Stance::air;
  }

  Runner& runner_;
  FixedVector& speed_;
  const Controls& controls_;
  const Tuning& tuning_;
  const Contacts& contacts_;
};

}  // namespace

Action choose_speed(Runner& runner, const Controls& controls, const Tuning& tuning,
                    const Contacts& contacts) {
  return RunnerController(runner, controls, tuning, contacts).play();
}

void bounce(Runner& runner, const Tuning& tuning, Fixed speed) {
  if (runner.stance == Stance::dash)
    runner.body.speed.x = runner.body.speed.x.limited_to(tuning.dash_end_speed);
  start_rise(runner, tuning, speed);
  runner.has_dash = runner.bounced = true;
}

void emit_motion_cues(const Runner& runner, const Motion& motion, int player, Tick tick, Cues& cues) {
  const auto emit = [&](CueKind kind, const Box& box, int first = 0, int second = 0) {
    cues.push_back(make_cue(kind, player, tick, {feet(box).x, feet(box).y, first, second}));
  };
  const FixedVector speed = runner.body.speed;
  switch (motion.action) {
    case Action::none:
    case Action::drop_through: break;
    case Action::jump: emit(CueKind::jump, motion.start); break;
    case Action::wall_jump: emit(CueKind::wall_jump, motion.start, runner.facing()); break;
    case Action::dash: emit(CueKind::dash, motion.start, speed.x.sign(), speed.y.sign());
  }
  if (motion.landing_speed > Fixed{}) emit(CueKind::land, runner.body.box, px_per_s(motion.landing_speed));
}

}  // namespace stackrun::platformer
