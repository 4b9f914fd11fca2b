// Menus under a finger, and their layout on small screens.
#include "client/games/game_traits.hpp"
#include "client/screens/match/touch_layout.hpp"
#include "client/screens/shared/chat.hpp"
#include "common/modes/catalog.hpp"
#include "tests/unit/screens/phone.hpp"

namespace stackrun::screens {
namespace {

class TouchMenu : public Phone {
 protected:
  /// A finger also reaches the gap around a control, which makes this about 44.
  static constexpr float least_css_px = 37;

  void expect_usable(std::string_view name) {
    ada.watch(2);
    ASSERT_EQ(ada.screen(), name);
    const ScreenContext& context = ada.manager.context();
    for (const ControlLayout& control : controls()) {
      SCOPED_TRACE(std::string(name) + ": " + control.id);
      const Vec2 size = to_px(control.area.size()) / density;
      EXPECT_GE(std::min(size.x, size.y), least_css_px);
      if (control.visible.height <= 0) continue;
      EXPECT_NEAR(length(control.visible.within(context.area).size() - control.visible.size()), 0, 0.01);
      for (const ControlLayout& other : controls()) {
        EXPECT_FALSE(&other != &control && other.visible.height > 0 &&
                     other.visible.overlaps(control.visible))
            << other.id;
      }
    }
  }

  void expect_usable_tabs(std::string_view name, int count) {
    for (int tab = 0; tab < count; ++tab) {
      expect_usable(name);
      if (find("Tabs") != nullptr) {
        tap_tab((tab + 1) % count, count);
      } else if (find("Show") != nullptr) {
        tap("Show");
      }
      ada.run(10);
    }
  }

  void open_room() {
    tap("Host");
    ada.await("screen create");
    expect_usable("create");
    tap("Open the room");
    ada.await("screen room");
  }
};

// Phones with and without the browser's bars, and tablets.
INSTANTIATE_TEST_SUITE_P(AtEachSize, TouchMenu,
                         testing::Values(std::pair(390, 844), std::pair(844, 390), std::pair(375, 553),
                                         std::pair(750, 340), std::pair(820, 1180), std::pair(1024, 768),
                                         std::pair(1180, 820)));

TEST_P(TouchMenu, TheControlsOfSoloScreensAreInsideLargeAndApart) {
  expect_usable("title");
  tap("Settings");
  expect_usable_tabs("settings", 4);
  tap_back();
  tap("Play");
  expect_usable("solo");
  tap("Start");
  ada.await("play");
  press("pause");
  expect_usable("pause");
  tap("Resume");
  for (ada.run(2); ada.screen() == "match";) press("hard_drop");
  ada.watch(60);
  expect_usable_tabs("results", 3);
}

TEST_P(TouchMenu, TheControlsOfAServersScreensAreInsideLargeAndApart) {
  TestClient bob(host, "Bob");
  bob.connect();
  bob.choose("New room");
  bob.choose("Open the room");
  const std::string code = bob.await("room ");
  tap("Join");
  ada.await("screen lobby");
  ada.run(30, &bob);
  expect_usable("lobby");
  tap("Profile");
  expect_usable("profile");
  tap("Done");
  tap("Records and replays");
  expect_usable_tabs("records", 6);
  tap_back();
  tap("Room " + code);
  ada.await("screen room", &bob);
  expect_usable_tabs("room", 4);
  tap("Profile");
  expect_usable("profile");
  tap("Done");
  tap("Member Ada");
  expect_usable("question");
  tap("Cancel");
  tap("Ready");
  bob.choose("Ready");
  ada.await("play", &bob);
  press("pause");
  expect_usable("pause");
  tap("Chat");
  expect_usable("chat");
  for (int piece = 0; piece < 20; ++piece, bob.run(2, &ada)) bob.tap("Space");
  ada.await("screen results", &bob);
  expect_usable("results");
}

TEST_P(TouchMenu, AHostsControlsAreInsideLargeAndApart) {
  open_room();
  tap("Member Ada");
  tap("Only watch");
  ada.run(20);
  ASSERT_NE(find("Hold start"), nullptr);
  expect_usable_tabs("room", 4);
}

TEST_P(TouchMenu, EveryModesTouchButtonsAreInsideLargeAndApart) {
  const Rect window = ada.manager.context().area;
  for (const modes::Mode* mode : modes::all_modes()) {
    const TouchZones zones = touch_zones(window, *mode, true);
    const games::GameTraits& game = games::traits_of(*mode);
    const std::vector<TouchButton> all = touch_buttons(zones, {mode}, game.main_keys, true);
    for (const TouchButton& button : all) {
      SCOPED_TRACE(std::string(mode->name) + ": " + std::string(settings::info_of(button.action).name));
      const Rect face = button.area.grown(-0.01F);
      const Vec2 size = to_px(face.within(window).size()) / density;
      EXPECT_GE(std::min(size.x, size.y), 43);
      EXPECT_TRUE(window.contains(face.origin()) && window.contains(face.at(1, 1)));
      EXPECT_TRUE(game.under_touch_controls || !face.overlaps(zones.game));
      EXPECT_EQ(
          std::ranges::count_if(all, [&](const TouchButton& other) { return other.area.overlaps(face); }), 1);
    }
  }
}

TEST_P(TouchMenu, ADragScrollsAListAndChoosesNothing) {
  tap("Settings");
  const settings::Settings before = ada.settings;
  const Vec2 from = reach("Auto-shift repeat (ARR)").at(0.9F, 0.5F);
  const float last_y = controls().back().area.y;
  const bool scrolls = controls().back().visible.height < controls().back().area.height;
  drag(from, from - to_px({0, 20}));
  ada.watch(1);
  EXPECT_EQ(controls().back().area.y < last_y, scrolls);
  EXPECT_EQ(ada.settings.handling, before.handling);
}

TEST_P(TouchMenu, AWobblingTapChoosesAndADragAcrossMovesASlider) {
  tap("Settings");
  const Rect slider = reach("Auto-shift repeat (ARR)");
  drag(slider.at(0.9F, 0.5F), slider.at(0.2F, 0.5F));
  EXPECT_EQ(ada.settings.handling.arr_ms, 0);
  const bool before = ada.settings.handling.initial_rotation;
  const Vec2 toggle = reach("Initial rotation (IRS)").centre();
  drag(toggle, toggle + to_px({3, -5}));
  EXPECT_NE(ada.settings.handling.initial_rotation, before);
}

TEST_P(TouchMenu, ATapGivesAFieldTheFocusAndThePhonesKeyboardKeepsTouchInUse) {
  tap("Join");
  ada.await("screen lobby");
  ada.run(10);
  const Vec2 field = reach("Room code").centre();
  tap_at(field);
  ASSERT_TRUE(ada.manager.text_field_px());
  EXPECT_TRUE(ada.manager.text_field_px()->contains(field));
  ada.type("ab");
  ada.tap("Backspace");
  ada.tap("Enter");
  EXPECT_TRUE(ada.manager.context().using_touch);
  EXPECT_EQ(ada.manager.context().key_for(Action::back), "");
  ada.tap("Escape");
  EXPECT_EQ(ada.manager.context().key_for(Action::back), "Escape");
}

TEST_P(TouchMenu, ADialogWithoutButtonsClosesByItsCross) {
  ada.connect();
  open_chat(ada.manager.context(), ada.session());
  ada.watch(2);
  const Rect field = reach("Chat");
  // The cross is at the right end of the title, which is above the field.
  tap_at(field.at(1, 0) - to_px({12, 32}));
  EXPECT_EQ(ada.screen(), "lobby");
}

TEST_P(TouchMenu, ABrowserHasNoVerticalSync) {
  tap("Settings");
  tap_tab(2, 4);
  EXPECT_NE(find("Reduced motion"), nullptr);
  EXPECT_EQ(find("Vertical sync"), nullptr);
}

TEST(SmallDesktopWindow, KeepsTheDesktopsLayout) {
  sim::VirtualServer server{1};
  TestClient ada{server};
  ada.window_px = {480, 270};
  ada.update();
  EXPECT_EQ(ada.manager.context().area, (Rect{0, 0, 1280, 720}));
}

}  // namespace
}  // namespace stackrun::screens
