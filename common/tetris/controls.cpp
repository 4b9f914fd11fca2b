#include "common/tetris/controls.hpp"

#include <utility>

#include "common/tetris/piece.hpp"

namespace stackrun::tetris {
namespace {

constexpr int bit(Key key) { return 1 << static_cast<int>(key); }

constexpr int tetris_keys = bit(Key::left) | bit(Key::right) | bit(Key::soft_drop) | bit(Key::hard_drop) |
                            bit(Key::cw) | bit(Key::ccw) | bit(Key::half) | bit(Key::hold) | bit(Key::undo);
constexpr std::array side_keys = {Key::left, Key::right};

}  // namespace

bool Controls::apply(const Input& input) {
  if (input.key == Key::release_all) {
    held = 0;
    charge_tenths = {};
  }
  if (input.key > Key::last || (tetris_keys & bit(input.key)) == 0) return false;
  if (holds(input.key) == input.down) return false;
  held ^= bit(input.key);
  if (input.key == Key::left || input.key == Key::right) {
    const bool right = input.key == Key::right;
    if (input.down) right_is_newer = right;
    if (handling.reversal_drops_charge && right_is_newer == right) charge_tenths = {};
    charge_tenths[right ? 1 : 0] = 0;
  }
  if (input.key == Key::soft_drop && input.down) soft_drop_pressed = true;
  return input.down;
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
    // A key that has to wait saves up no repeats.
    charge_tenths[side] = static_cast<std::int16_t>(acts && arr > 0 ? charge : std::min(charge, das));
  }
  return winner == 1 ? columns : -columns;
}

bool Controls::step_soft_drop() { return std::exchange(soft_drop_pressed, false) || holds(Key::soft_drop); }

bool Controls::valid() const { return (held & ~tetris_keys) == 0; }

}  // namespace stackrun::tetris
