#include "client/audio/cue_sounds.hpp"

#include <algorithm>
#include <cmath>

#include "common/climb/world.hpp"
#include "common/platformer/world.hpp"
#include "common/tetris/events.hpp"
#include "common/tetris/scoring.hpp"

namespace stackrun::audio {
namespace {

/// Others in a shared world are heard at this volume, and no further off than this.
constexpr float rival_volume = 0.55F;
constexpr float hearing_range_px = 420;

/// Each clear of a combo is one note further up a scale of five.
float combo_pitch(int combo) {
  constexpr std::array semitones{0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24};
  return std::exp2(static_cast<float>(semitones[std::clamp<int>(combo - 1, 0, semitones.size() - 1)]) / 12);
}

void play_clear(Audio& audio, const tetris::Clear& clear, float pan) {
  const bool spun = clear.spin != tetris::Spin::none;
  Effect effect = spun ? Effect::spin_clear : clear.lines >= 4 ? Effect::quad : Effect::clear;
  if (clear.lines == 0) effect = Effect::spin;
  if (clear.combo > 0) audio.play(Effect::combo, {1, combo_pitch(clear.combo), pan});
  if (clear.combo <= 0 || effect != Effect::clear) audio.play(effect, {.pan = pan});
  if (clear.perfect_clear) audio.play(Effect::perfect_clear, {.pan = pan});
}

std::optional<Effect> tetris_effect(const Cue& cue) {
  using enum tetris::CueKind;
  switch (static_cast<tetris::CueKind>(cue.kind)) {
    case shift: return Effect::shift;
    case rotate: return cue.args[0] != 0 ? Effect::spin : Effect::turn;
    case hold: return Effect::hold;
    case hard_drop: return Effect::hard_drop;
    case lock: return Effect::lock;
    case attack: return Effect::attack;
    case garbage_arrived: return Effect::warning;
    case garbage_rose: return Effect::garbage;
    case level_up: return Effect::level_up;
    case lost: return Effect::top_out;
    case finished: return Effect::win;
    case restored: return Effect::back;
    case aimed: return Effect::adjust;
    case knockout: return Effect::knockout;
    case clear: break;
  }
  return std::nullopt;
}

std::optional<Effect> platformer_effect(const Cue& cue) {
  using enum platformer::CueKind;
  switch (static_cast<platformer::CueKind>(cue.kind)) {
    case jump: return Effect::jump;
    case wall_jump: return Effect::wall_jump;
    case land: return Effect::land;
    case dash: return Effect::dash;
    case spring: return Effect::spring;
    case stomp: return Effect::stomp;
    case death: return Effect::death;
    case respawn: return Effect::respawn;
    case coin: return Effect::coin;
    case checkpoint: return Effect::checkpoint;
    case finish: return Effect::win;
    case crumble: return Effect::crumble;
    case prop_impact: return Effect::bounce;
    case grab: return Effect::grab;
    case toss: return Effect::hold;
  }
  return std::nullopt;
}

std::optional<Effect> climb_effect(const Cue& cue) {
  using enum climb::CueKind;
  switch (static_cast<climb::CueKind>(cue.kind)) {
    case drop_warning: return Effect::shudder;
    case collapse:
    case drowned: return Effect::top_out;
    case lift: return Effect::winch;
    case item_appeared: return Effect::focus;
    case item_taken: return cue.args[2] == 0 ? Effect::coin : Effect::checkpoint;
    case mark: return Effect::chat;
    case lava_surge: return Effect::surge;
    case rubble_warning: return Effect::rumble;
    case rubble_burst: return Effect::smash;
    case drowning: return Effect::warning;
    case summit: return Effect::perfect_clear;
  }
  return std::nullopt;
}

void play_board_cue(Audio& audio, const Cue& cue, float pan) {
  if (static_cast<tetris::CueKind>(cue.kind) == tetris::CueKind::clear) {
    play_clear(audio, tetris::Clear::unpack(cue.args), pan);
  } else if (const auto effect = tetris_effect(cue)) {
    audio.play(*effect, {.pan = pan});
  }
}

}  // namespace

void play_tetris_cue(Audio& audio, const session::Scene& scene, const session::WorldCue& world_cue,
                     int followed) {
  const auto own = std::ranges::find(scene.own_seats, world_cue.world);
  const bool shared_window = scene.own_seats.size() > 1 && own != scene.own_seats.end();
  if (world_cue.world != followed && !shared_window) return;
  // Players who share a window are heard from where their boards are.
  const float pan = shared_window ? static_cast<float>(own - scene.own_seats.begin()) /
                                            static_cast<float>(scene.own_seats.size() - 1) -
                                        0.5F
                                  : 0;
  play_board_cue(audio, world_cue.cue, pan);
}

void play_platformer_cue(Audio& audio, const session::Scene& scene, const session::WorldCue& world_cue,
                         int followed) {
  const modes::Mode& mode = *scene.setup->mode;
  const auto effect = platformer_effect(world_cue.cue);
  if (!effect || world_cue.world != mode.world_of(followed) || world_cue.world >= std::ssize(scene.worlds))
    return;
  const auto& players = scene.worlds[world_cue.world].after->as<platformer::World>().players;
  const int listener = mode.player_of(followed);
  if (listener < 0 || listener >= std::ssize(players)) return;

  const Arguments& args = world_cue.cue.args;
  const int seat = mode.seat_of(world_cue.world, world_cue.cue.player);
  const bool own =
      *effect != Effect::bounce && (seat == followed || std::ranges::count(scene.own_seats, seat) > 0);
  const Point away = Point{args[0], args[1]} - players[listener].runner.body.box.centre();
  const float distance = std::hypot(static_cast<float>(away.x), static_cast<float>(away.y));
  float volume = own ? 1 : rival_volume * std::max(0.0F, 1 - distance / hearing_range_px);
  if (*effect == Effect::land) volume *= std::clamp(static_cast<float>(args[2]) / 160, 0.3F, 1.0F);
  if (*effect == Effect::bounce) volume *= std::clamp(static_cast<float>(args[3]) / 250, 0.0F, 1.0F);
  audio.play(*effect,
             {.volume = volume, .pan = own ? 0 : std::clamp(static_cast<float>(away.x) / 250, -0.7F, 0.7F)});
}

void play_climb_cue(Audio& audio, const session::Scene& scene, const session::WorldCue& world_cue,
                    int followed) {
  if (scene.worlds.empty()) return;
  const auto& world = scene.worlds.front().after->as<climb::World>();
  const Cue& cue = world_cue.cue;
  const auto is_mate = [&](int seat) { return world.well_of(seat) == world.well_of(cue.player); };
  if (!is_mate(followed) && std::ranges::none_of(scene.own_seats, is_mate)) return;
  if (cue.kind < first_platformer_kind) return play_board_cue(audio, cue, 0);
  const bool own = cue.player == followed || std::ranges::count(scene.own_seats, cue.player) > 0;
  if (const auto effect = climb_effect(cue)) audio.play(*effect);
  if (const auto effect = platformer_effect(cue)) audio.play(*effect, {.volume = own ? 1 : rival_volume});
}

}  // namespace stackrun::audio
