// A player who has only fingers, on a phone held either way.
#pragma once

#include <sstream>

#include <gmock/gmock.h>

#include "client/screens/page.hpp"
#include "tests/unit/screens/test_client.hpp"

namespace stackrun::screens {

/// The parameter is the window's size in CSS pixels.
class Phone : public testing::TestWithParam<std::pair<int, int>>, private BrowserServices {
 protected:
  static constexpr float density = 3;

  Phone() {
    ada.fake_browser = this;
    ada.window_px = Vec2{GetParam().first, GetParam().second} * density;
    ada.manager.context().using_touch = true;
    ada.manager.context().pixel_density = density;
    ada.on_log = [this](std::string_view line) {
      std::istringstream words{std::string(line)};
      std::string kind;
      std::string name;
      Vec2 at;
      char comma = 0;
      if (words >> kind >> at.x >> comma >> at.y >> name && kind == "touch") buttons[name] = at;
    };
    ada.watch(1);
  }
  ~Phone() override { ada.on_log = nullptr; }

  void finger(EventType type, Vec2 at_px, int number = 1) {
    ada.manager.handle({.type = type, .position_px = at_px, .finger = number});
  }
  void tap_at(Vec2 at_px) {
    finger(EventType::touch_down, at_px);
    finger(EventType::touch_up, at_px);
  }
  /// Slowly enough that a list does not coast on.
  void drag(Vec2 from_px, Vec2 to_px) {
    finger(EventType::touch_down, from_px);
    finger(EventType::touch_move, mix(from_px, to_px, 0.5F));
    finger(EventType::touch_move, to_px);
    ada.watch(20);
    finger(EventType::touch_up, to_px);
  }

  const std::vector<ControlLayout>& controls() { return ada.manager.top().menu_state.controls; }
  const ControlLayout* find(std::string_view id) {
    ada.manager.draw();
    const auto found = std::ranges::find(controls(), id, &ControlLayout::id);
    return found == controls().end() ? nullptr : &*found;
  }
  Vec2 to_px(Vec2 units) { return units * ada.manager.context().pixels_per_unit; }

  /// Scrolls the control's list until all of it is in view, and gives it in window pixels.
  Rect reach(std::string_view id) {
    for (int drags = 0; drags < 40; ++drags) {
      const ControlLayout* control = find(id);
      if (control == nullptr) break;
      if (control->visible.height > control->area.height - gap)
        return {to_px(control->area.origin()), to_px(control->area.size())};
      const auto seen = std::ranges::find_if(controls(), [&](const ControlLayout& each) {
        return each.list == control->list && each.visible.height > 0;
      });
      if (seen == controls().end()) break;
      const Vec2 from = seen->visible.centre();
      const float step = control->area.y > seen->area.y ? -60 : 60;
      drag(to_px(from), to_px(from + Vec2{0, step}));
    }
    throw std::runtime_error(std::string(ada.screen()) + " does not show " + std::string(id) + ".");
  }
  void tap(std::string_view id) { tap_at(reach(id).centre()); }
  void tap_tab(int index, int count) { tap_at(column(reach("Tabs"), index, count).centre()); }
  /// The arrow at the top left of a page.
  void tap_back() { tap_at(to_px(safe_area(ada.manager.context()).origin() + Vec2{20, 24})); }

  /// A touch control, by its name in the log.
  void press(const std::string& name, int frames = 2) {
    const Vec2 at = buttons.at(name);
    finger(EventType::touch_down, at);
    ada.run(frames);
    finger(EventType::touch_up, at);
    ada.run(2);
  }

  /// From the title screen.
  void start_solo(const modes::Mode& mode) {
    tap("Play");
    tap(mode.title);
    if (ada.screen() == "solo") tap("Start");
    ada.await("play");
    ada.watch(2);
  }

  sim::VirtualServer host{1};
  std::map<std::string, Vec2> buttons;
  TestClient ada{host};

 private:
  net::Address server() const override { return {"example.org"}; }
  std::string origin() const override { return "https://example.org"; }
  TabState& tab_state() override { return tab_state_; }
  void download(const std::filesystem::path& /*file*/) override {}
  void open_replay() override {}

  TabState tab_state_;
};

}  // namespace stackrun::screens
