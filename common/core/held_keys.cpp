#include "common/core/held_keys.hpp"

#include <algorithm>

namespace stackrun {

void HeldKeys::apply(const Input& input, Tick now) {
  if (input.key == Key::release_all) presses_.clear();
  if (!is_button(input.key)) return;
  const auto found = std::ranges::find(presses_, input.key, &Press::key);
  if (found == presses_.end()) {
    if (input.down) presses_.push_back({input.key, now});
  } else if (!input.down) {
    presses_.erase(found);
  }
}

KeyMask HeldKeys::mask() const {
  KeyMask keys = 0;
  for (const Press& press : presses_) keys |= mask_of(press.key);
  return keys;
}

std::vector<Input> HeldKeys::inputs_at_start(Tick start) const {
  std::vector<Input> inputs;
  // Directions come last, so that they move the piece that Hold brings in.
  for (const bool directions : {false, true}) {
    for (const auto& [key, tick] : presses_) {
      if (is_direction(key) != directions) continue;
      const int held_ticks = std::clamp(start - tick, 0, ticks_per_second);
      if (traits_of(key).reported_at_start) {
        inputs.push_back({.key = Key::held_at_start, .at = {static_cast<int>(key), held_ticks}});
      }
      // For a world that ignores the report. To one that took it, the key is already down.
      if (directions) inputs.push_back({.key = key, .down = true});
    }
  }
  return inputs;
}

std::vector<Input> HeldKeys::inputs_to_resync(KeyMask known) const {
  std::vector<Input> inputs;
  const KeyMask held = mask();
  if (held == known) return inputs;
  for (const KeyTraits& row : key_table) {
    if ((known & ~held & mask_of(row.key)) != 0) inputs.push_back({.key = row.key});
  }
  for (const Press& press : presses_) {
    if (is_direction(press.key) && (known & mask_of(press.key)) == 0) {
      inputs.push_back({.key = press.key, .down = true});
    }
  }
  return inputs;
}

}  // namespace stackrun
