// Turns the keys of one window into the input of its seats.
#pragma once

#include <functional>

#include "client/platform/event.hpp"
#include "client/settings/bindings.hpp"
#include "common/modes/mode.hpp"

namespace stackrun::screens {

/// How many people can play this mode in one window.
int most_local_players(const modes::Mode& mode);

/// The layout of one of `seats` players at a window.
constexpr int layout_of(int own_seat, int seats) { return seats == 1 ? 0 : own_seat + 1; }

struct SeatAction {
  int own_seat = 0;
  settings::Action action{};
};

/// `groups` has one entry for each seat. Alone, every gamepad works. Otherwise the first is the last
/// player's, the second the player's before, and so on, which leaves the keyboard to the first two.
std::optional<SeatAction> find_seat_action(const settings::Bindings& bindings,
                                           std::span<const settings::Group> groups,
                                           const platform::Event& event);

/// Remembers which world key each physical key or finger pressed, so that its release matches even if the
/// bindings or the seat's role have changed.
class KeyTracker {
 public:
  using Sink = std::function<void(int own_seat, const Input& input)>;
  explicit KeyTracker(Sink sink) : sink_(std::move(sink)) {}

  /// False if the action is not a key of a world. Aiming is not.
  bool press(const platform::Event& event, const SeatAction& pressed);
  void press(const platform::Event& event, int own_seat, Key key);
  /// Takes any event, and acts on releases and on the loss of focus.
  void observe(const platform::Event& event);
  /// For a finger that has slid off a touch control.
  void release(int finger, settings::Action action);
  void release_all();
  bool holds(int own_seat, Key key) const;

 private:
  struct Held {
    std::string_view name;  ///< Empty for the mouse and for a finger.
    int pad = 0;
    platform::MouseButton button{};
    int finger = 0;
    int own_seat = 0;
    Key key{};
  };

  void release_if(const std::function<bool(const Held&)>& matches);

  Sink sink_;
  std::vector<Held> held_;
};

}  // namespace stackrun::screens
