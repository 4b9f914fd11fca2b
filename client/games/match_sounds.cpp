#include "client/games/match_sounds.hpp"

#include <algorithm>
#include <cmath>

#include "client/games/game_traits.hpp"

namespace stackrun::games {

using audio::Effect;

void MatchSounds::play(audio::Audio& audio, const session::Scene& scene, int followed_seat) {
  if (scene.setup == nullptr) return;
  const GameTraits& game = traits_of(*scene.setup->mode);
  audio.play_music(game.music);

  const int seconds = std::max(0, static_cast<int>(std::ceil(-scene.clock_ticks / ticks_per_second)));
  if (seconds > 0 && seconds != seconds_to_start_) audio.play(Effect::count);
  if (seconds == 0 && seconds_to_start_ > 0) audio.play(Effect::go);
  seconds_to_start_ = seconds;

  for (const session::WorldCue& cue : scene.cues) game.play_cue(audio, scene, cue, followed_seat);

  if (placed_ || scene.standings.size() < 2 || scene.own_seats.empty()) return;
  const auto place_of = [&](int seat) {
    return seat < std::ssize(scene.standings) ? scene.standings[seat].place : 0;
  };
  const int best = std::ranges::min(scene.own_seats, {}, place_of);
  placed_ = place_of(best) > 0;
  if (placed_) audio.play(place_of(best) == 1 ? Effect::win : Effect::lose);
}

}  // namespace stackrun::games
