#include "client/platform/event_queue.hpp"

#include <gmock/gmock.h>

#include "client/platform/keys.hpp"

namespace stackrun::platform {
namespace {

using testing::ElementsAre;

/// Key events as "+Left", "-Left" or "*Left" for a repeat, with "@2" for a pad.
std::vector<std::string> drain(EventQueue& queue) {
  std::vector<std::string> seen;
  while (const auto event = queue.pop()) {
    if (event->key.empty()) continue;
    const char sign = event->type == EventType::key_down ? '+' : event->type == EventType::key_up ? '-' : '*';
    seen.push_back(sign + std::string(event->key) + (event->pad > 0 ? "@" + std::to_string(event->pad) : ""));
  }
  return seen;
}

TEST(EventQueue, AHeldKeyGoesDownOnlyOnce) {
  EventQueue queue;
  for (const auto type : {EventType::key_down, EventType::key_down, EventType::key_up})
    queue.push({type, "Left"});
  EXPECT_THAT(drain(queue), ElementsAre("+Left", "*Left", "-Left"));
}

TEST(EventQueue, LosingFocusReleasesEveryKeyOnceAndIgnoresPads) {
  EventQueue queue;
  queue.connect_pad(0, "pad");
  queue.push({EventType::key_down, "Left"});
  queue.pad_button(0, 0, true);
  queue.push({EventType::focus_lost});
  queue.push({EventType::key_up, "Left"});
  queue.pad_button(0, 1, true);
  EXPECT_THAT(drain(queue), ElementsAre("+Left", "+PadA@1", "-Left", "-PadA@1"));
}

TEST(EventQueue, PadsPluggedInAgainKeepTheirNumbersWhateverTheSystemCallsThem) {
  EventQueue queue;
  queue.connect_pad(0, "red");
  queue.connect_pad(1, "blue");
  queue.pad_button(1, 0, true);
  queue.disconnect_pad(0);
  queue.disconnect_pad(1);
  queue.connect_pad(0, "blue");
  queue.connect_pad(5, "red");
  queue.pad_button(0, 0, true);
  queue.pad_button(5, 0, true);
  EXPECT_THAT(drain(queue), ElementsAre("+PadA@2", "-PadA@2", "+PadA@2", "+PadA@1"));
}

TEST(EventQueue, AStickActsAsButtonsAndDoesNotChatterAtTheThreshold) {
  EventQueue queue;
  queue.connect_pad(0, "pad");
  for (const float position : {0.2F, 0.55F, 0.45F, 0.55F, -0.9F, 0.0F}) queue.pad_axis(0, 0, position);
  EXPECT_THAT(drain(queue), ElementsAre("+StickRight@1", "-StickRight@1", "+StickLeft@1", "-StickLeft@1"));
}

TEST(Keys, NamesAreFoundInAnyLetterCase) {
  EXPECT_EQ(find_key("leftSHIFT"), "LeftShift");
  EXPECT_EQ(find_key("dpadup"), "DpadUp");
  EXPECT_EQ(find_key("Hyper"), std::nullopt);
  EXPECT_TRUE(is_pad_key("PadA"));
  EXPECT_FALSE(is_pad_key("PageUp"));
}

TEST(EventQueue, LosingFocusLiftsEachFingerOnceAndOnNothing) {
  EventQueue queue;
  for (const int finger : {1, 2})
    queue.push({.type = EventType::touch_down, .position_px = {5, 5}, .finger = finger});
  queue.push({EventType::focus_lost});
  queue.push({.type = EventType::touch_up, .position_px = {5, 5}, .finger = 1});
  std::vector<int> lifted;
  while (const auto event = queue.pop()) {
    if (event->type != EventType::touch_up) continue;
    lifted.push_back(event->finger);
    EXPECT_EQ(event->position_px, Vec2(-1, -1));
  }
  EXPECT_THAT(lifted, ElementsAre(1, 2));
}

}  // namespace
}  // namespace stackrun::platform
