#include "common/platformer/runner.hpp"

namespace stackrun::platformer {
namespace {

/// One over the square root of two, so that a diagonal dash is as fast as a straight one.
constexpr int diagonal_percent = 71;

void start_rise(Runner& runner, const Tuning& tuning, Fixed speed) {
  runner.body.speed.y = -speed;
  runner.stance = Stance::air;
  runner.rise_ticks = tuning.jump_hold_ticks;
  runner.grace_ticks = runner.slid_ticks = 0;
}

/// One tick of one runner's decisions.
class Pilot {
 public:
  Pilot(Runner& runner, const Controls& controls, const Tuning& tuning, const Senses& senses)
      : runner_(runner), speed_(runner.body.speed), controls_(controls), tuning_(tuning), senses_(senses) {}

  Action play() {
    run_timers();
    if (runner_.dash_wish_ticks > 0 && runner_.has_dash && runner_.dash_ticks == 0) return dash();
    if (runner_.stance == Stance::dash && runner_.dash_ticks <= tuning_.dash_rest_ticks) end_dash();
    if (runner_.stance != Stance::dash) {
      steer();
      fall();
    }
    if (runner_.jump_wish_ticks == 0) return Action::none;
    if (runner_.grace_ticks > 0) return jump();
    return senses_.wall_side != 0 && tuning_.wall_jump_reach_px > 0 ? wall_jump() : Action::none;
  }

 private:
  bool grounded() const { return senses_.floor != Surface::none; }
  bool has_dash_key() const { return tuning_.dash_ticks > 0; }
  int direction() const { return runner_.steer_lock_ticks > 0 ? runner_.facing() : controls_.sideways(); }

  /// A timer that is set to N + 1 covers this tick and the N after it.
  void run_timers() {
    count_down(runner_.grace_ticks);
    count_down(runner_.jump_wish_ticks);
    count_down(runner_.dash_wish_ticks);
    count_down(runner_.rise_ticks);
    count_down(runner_.steer_lock_ticks);
    count_down(runner_.dash_ticks);
    if (controls_.just_pressed(Key::jump) || (!has_dash_key() && controls_.just_pressed(Key::up))) {
      runner_.jump_wish_ticks = tuning_.press_buffer_ticks + 1;
    }
    if (has_dash_key() && controls_.just_pressed(Key::dash)) {
      runner_.dash_wish_ticks = tuning_.press_buffer_ticks + 1;
    }
    if (grounded()) {
      runner_.grace_ticks = tuning_.ledge_grace_ticks + 1;
      runner_.slid_ticks = 0;
      runner_.bounced = false;
      // Not in a dash's first half, or a dash off a ledge would be free.
      if (runner_.dash_ticks <= tuning_.dash_rest_ticks + tuning_.dash_ticks / 2) runner_.has_dash = true;
    } else if (senses_.touches_wall) {
      runner_.grace_ticks = std::max<int>(runner_.grace_ticks, tuning_.wall_grace_ticks);
    }
  }

  void steer() {
    const int way = direction();
    if (way != 0) runner_.faces_left = way < 0;
    Fixed rate = way == 0 ? tuning_.braking : tuning_.run_acceleration;
    if (speed_.x * way > tuning_.run_speed) rate = tuning_.overspeed_decay;
    if (!grounded()) rate = rate.percent(tuning_.air_control_percent);
    if (senses_.floor == Surface::ice) rate = rate.percent(tuning_.ice_control_percent);
    speed_.x = speed_.x.moved_towards(tuning_.run_speed * way, rate).percent(tuning_.speed_kept_percent);
  }

  void fall() {
    runner_.stance = grounded() ? Stance::ground : Stance::air;
    if (grounded()) return;
    const bool lifted = runner_.bounced || controls_.holds(Key::jump);
    if (!lifted) runner_.rise_ticks = 0;
    if (runner_.rise_ticks > 0) return;

    Fixed limit = tuning_.fall_speed;
    if (controls_.uses(Key::down)) {
      limit = tuning_.fast_fall_speed;
    } else if (slides_on_wall()) {
      runner_.stance = Stance::wall_slide;
      const Fixed range = tuning_.fall_speed - tuning_.wall_slide_speed;
      limit = tuning_.wall_slide_speed + range * runner_.slid_ticks / tuning_.wall_slide_ticks;
      ++runner_.slid_ticks;
    }
    const bool floats = lifted && speed_.y.magnitude() < tuning_.apex_speed;
    speed_.y = speed_.y.moved_towards(limit, floats ? tuning_.gravity / 2 : tuning_.gravity);
  }

  bool slides_on_wall() const {
    return senses_.touches_wall && senses_.wall_side == direction() && speed_.y >= Fixed{} &&
           runner_.slid_ticks < tuning_.wall_slide_ticks;
  }

  Action jump() {
    if (runner_.stance == Stance::dash) end_dash();
    speed_.x = (speed_.x + tuning_.jump_boost * direction()).limited_to(max_speed);
    take_off();
    return Action::jump;
  }

  Action wall_jump() {
    speed_.x = tuning_.wall_jump_speed * -senses_.wall_side;
    runner_.faces_left = senses_.wall_side > 0;
    runner_.steer_lock_ticks = tuning_.steer_lock_ticks + 1;
    take_off();
    return Action::wall_jump;
  }

  void take_off() {
    start_rise(runner_, tuning_, tuning_.jump_speed);
    runner_.bounced = false;
    runner_.jump_wish_ticks = 0;
  }

  Action dash() {
    Point aim = {controls_.sideways(), controls_.vertical()};
    if (aim == Point{}) aim.x = runner_.facing();
    if (aim.x != 0) runner_.faces_left = aim.x < 0;
    if (grounded() && aim.x != 0 && aim.y > 0) aim.y = 0;
    const Fixed speed = tuning_.dash_speed.percent(aim.x != 0 && aim.y != 0 ? diagonal_percent : 100);
    speed_ = {speed * aim.x, speed * aim.y};
    runner_.stance = Stance::dash;
    runner_.dash_ticks = tuning_.dash_ticks + tuning_.dash_rest_ticks;
    runner_.has_dash = runner_.bounced = false;
    runner_.dash_wish_ticks = runner_.rise_ticks = runner_.steer_lock_ticks = 0;
    if (aim.y < 0) runner_.grace_ticks = 0;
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
  const Senses& senses_;
};

}  // namespace

Action choose_speed(Runner& runner, const Controls& controls, const Tuning& tuning, const Senses& senses) {
  return Pilot(runner, controls, tuning, senses).play();
}

void bounce(Runner& runner, const Tuning& tuning, Fixed speed) {
  if (runner.stance == Stance::dash)
    runner.body.speed.x = runner.body.speed.x.limited_to(tuning.dash_end_speed);
  start_rise(runner, tuning, speed);
  runner.has_dash = runner.bounced = true;
}

void report_stride(const Runner& runner, const Stride& stride, int player, Tick tick, Cues& cues) {
  const auto emit = [&](CueKind kind, const Box& box, int first = 0, int second = 0) {
    cues.push_back(make_cue(kind, player, tick, {feet(box).x, feet(box).y, first, second}));
  };
  const FixedVector speed = runner.body.speed;
  switch (stride.action) {
    case Action::none: break;
    case Action::jump: emit(CueKind::jump, stride.start); break;
    case Action::wall_jump: emit(CueKind::wall_jump, stride.start, runner.facing()); break;
    case Action::dash: emit(CueKind::dash, stride.start, speed.x.sign(), speed.y.sign());
  }
  if (stride.landing_speed > Fixed{}) emit(CueKind::land, runner.body.box, px_per_s(stride.landing_speed));
}

}  // namespace stackrun::platformer
