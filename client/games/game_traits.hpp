// Everything in the client that differs between games, as one table for each game.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "client/audio/audio.hpp"
#include "client/settings/bindings.hpp"
#include "client/views/mode_view.hpp"
#include "client/views/statistic.hpp"

namespace stackrun::games {

/// Some keys and what they do.
struct ControlHint {
  std::vector<settings::Action> actions;  ///< None for the mouse.
  std::string_view label;
};

/// The functions are references, so that a table which leaves one out does not compile. They tell modes apart
/// by their traits. A `world` is the seat's own: number `setup.mode->world_of(seat)`.
struct GameTraits {
  std::string_view heading;  ///< Above the game's modes in a list.
  views::Color color;
  /// Pictures in block letters, which the game's modes take in turn. At least one.
  std::span<const std::string_view> icons;
  audio::Tune music{};
  std::string_view scenery;  ///< The level theme of a mode that has none of its own.
  std::string_view points_caption = "POINTS";
  bool optional_bots = false;         ///< The Play screen offers bots even where one player is enough.
  bool under_touch_controls = false;  ///< Sideways, the view fills the window instead of lying between them.
  int hinted_matches = 3;             ///< How many of a player's first matches show the controls.
  settings::Group main_keys{};        ///< Menus show their hints, and only a seat that uses them can retry.

  /// The keys that a seat plays with at this moment.
  settings::Group (&key_group)(const modes::World& world, int seat);
  /// `layout` is that of settings::Bindings.
  std::vector<ControlHint> (&hints)(const modes::Setup& setup, settings::Group keys, int layout);
  std::unique_ptr<views::ModeView> (&make_view)(const modes::Mode& mode, std::string_view scenery);
  void (&play_cue)(audio::Audio& audio, const session::Scene& scene, const session::WorldCue& cue,
                   int followed_seat);

  /// For the results screen. Every seat gets the same labels.
  std::vector<views::Statistic> (&statistics)(const modes::Setup& setup, const modes::World& world, int seat);
  /// The value that the results screen plots against time.
  float (&chart_value)(const modes::Setup& setup, const modes::World& world, int seat);
  std::string_view (&chart_label)(const modes::Mode& mode);

  /// Optional: the headline for a lone player who reached the game's goal, or nothing if they did not.
  std::string_view (*goal_headline)(const modes::World& world) = nullptr;
  /// Optional: explains the game during the matches that show the controls. It stops drawing by itself.
  void (*draw_briefing)(views::Canvas& canvas, const views::Rect& area, settings::Group keys,
                        float shown_s) = nullptr;
};

// Each is defined in the file of its name.
extern const GameTraits tetris_traits;
extern const GameTraits platformer_traits;
extern const GameTraits climb_traits;

const GameTraits& traits_of(const modes::Mode& mode);

}  // namespace stackrun::games
