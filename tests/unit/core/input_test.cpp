#include <gmock/gmock.h>

#include "common/core/held_keys.hpp"

namespace stackrun {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Input key_down(Key key) { return {.key = key, .down = true}; }
Input held_for(Key key, int ticks) {
  return {.key = Key::held_at_start, .at = {static_cast<int>(key), ticks}};
}

TEST(Keys, KeepTheNumbersThatReplaysStore) {
  int number = 0;
  for (const char* name :
       {"left", "right", "up", "down", "soft_drop", "jump", "dash", "hard_drop", "cw", "ccw", "half", "hold",
        "retry", "undo", "grab", "release_all", "pointer", "aim", "held_at_start"}) {
    EXPECT_EQ(key_named(name), static_cast<Key>(number++)) << name;
  }
}

TEST(Keys, WithNumbersYetToBeGivenAreButtonsWithABitOfTheirOwn) {
  for (int number = key_count; number < max_keys; ++number) {
    const Input input = key_down(static_cast<Key>(number));
    EXPECT_EQ(input.canonical(), input);
    HeldKeys held;
    held.apply(input, {});
    EXPECT_EQ(held.mask(), KeyMask{1} << number);
  }
}

TEST(HeldKeys, AtTheStartAreReportedWithTheirTimeAndDirectionsLast) {
  HeldKeys held;
  held.apply(key_down(Key::right), HeldKeys::before_countdown);
  held.apply(key_down(Key::left), {96});
  held.apply(key_down(Key::left), {98});
  held.apply(key_down(Key::hold), {99});
  held.apply(key_down(Key::hard_drop), {99});
  held.apply(key_down(Key::cw), {99});
  held.apply({.key = Key::cw}, {99});
  EXPECT_THAT(held.inputs_at_start({100}),
              ElementsAre(held_for(Key::hold, 1), held_for(Key::right, 60), key_down(Key::right),
                          held_for(Key::left, 4), key_down(Key::left)));
  held.apply({.key = Key::release_all}, {99});
  EXPECT_THAT(held.inputs_at_start({100}), IsEmpty());
}

TEST(HeldKeys, AfterAPauseReleaseAnyKeyAndPressOnlyDirections) {
  HeldKeys held;
  for (const Key key : {Key::right, Key::hold, Key::left, Key::soft_drop}) held.apply(key_down(key), {});
  EXPECT_THAT(held.inputs_to_resync(mask_of(Key::cw) | mask_of(Key::soft_drop)),
              ElementsAre(Input{.key = Key::cw}, key_down(Key::right), key_down(Key::left)));
}

}  // namespace
}  // namespace stackrun
