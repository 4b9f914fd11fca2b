#include "common/tetris/controls.hpp"

#include <utility>

#include "common/core/tick.hpp"

namespace stackrun::tetris {
namespace {

constexpr KeyMask tetris_keys = mask_of(Key::left) | mask_of(Key::right) | mask_of(Key::soft_drop) |
                                mask_of(Key::hard_drop) | mask_of(Key::cw) | mask_of(Key::ccw) |
                                mask_of(Key::half) | mask_of(Key::hold) | mask_of(Key::undo);
constexpr std::array side_keys = {Key::left, Key::right};

}  // namespace

bool Controls::apply(const Input& input) {
  if (input.key == Key::release_all) {
    held = 0;
    charge_tenths = {};
  }
  if ((tetris_keys & mask_of(input.key)) == 0) return false;
  if (holds(input.key) == input.down) return false;
  held ^= mask_of(input.key);
  if (input.key == Key::left || input.key == Key::right) {
    const bool right = input.key == Key::right;
    if (input.down) right_is_newer = right;
    if (handling.reversal_drops_charge && right_is_newer == right) charge_tenths = {};
    charge_tenths[right ? 1 : 0] = 0;
  }
  if (input.key == Key::soft_drop && input.down) {
    soft_drop_pressed = true;
    soft_drop_blocked = false;
  }
  return input.down;
}

std::optional<Rotation> Controls::held_rotation() const {
  int quarters = 0;
  for (const Key key : {Key::cw, Key::ccw, Key::half}) {
    if (holds(key)) quarters = (quarters + static_cast<int>(rotation_of(key))) % facing_count;
  }
  if (quarters == 0) return std::nullopt;
  return static_cast<Rotation>(quarters);
}

bool Controls::precharge(Key direction, int held_ticks) {
  const int das = tenths_of_ms(handling.das_ms);
  const int charge = std::min(std::clamp(held_ticks, 0, ticks_per_second) * tenths_per_tick, das);
  charge_tenths[direction == Key::right ? 1 : 0] = static_cast<std::int16_t>(charge);
  return charge == das;
}

void Controls::cut_auto_shift() { cut_tenths = static_cast<std::int16_t>(tenths_of_ms(handling.das_cut_ms)); }

int Controls::step_auto_shift() {
  const bool cut = cut_tenths > 0;
  cut_tenths = static_cast<std::int16_t>(std::max(0, cut_tenths - tenths_per_tick));
  const int das = tenths_of_ms(handling.das_ms);
  const int arr = tenths_of_ms(handling.arr_ms);
  const int winner = holds(Key::right) && (right_is_newer || !holds(Key::left)) ? 1 : 0;
  int columns = 0;
  for (int side = 0; side < 2; ++side) {
    if (!holds(side_keys[side])) continue;
    int charge = charge_tenths[side];
    const bool acts = side == winner && !cut;
    if (acts && charge >= das) {
      columns = arr == 0 ? board_width : (charge - das) / arr + 1;
      charge -= columns * arr;
    }
    charge += tenths_per_tick;
    // The charge of a key that is not acting stops at DAS, so that no repeats pile up.
    charge_tenths[side] = static_cast<std::int16_t>(acts && arr > 0 ? charge : std::min(charge, das));
  }
  return winner == 1 ? columns : -columns;
}

bool Controls::step_soft_drop() {
  const bool used = std::exchange(soft_drop_pressed, false) || holds(Key::soft_drop);
  return used && !soft_drop_blocked;
}

bool Controls::valid() const { return (held & ~tetris_keys) == 0; }

}  // namespace stackrun::tetris
