#include <gtest/gtest.h>

#include "client/platform/desktop/system_fonts.hpp"
#include "client/widgets/controls.hpp"
#include "client/widgets/text_field.hpp"

namespace stackrun::widgets {
namespace {

using platform::Event;
using platform::EventType;

/// A left column of a button, a slider and a field, and a right one of twenty rows of which four fit.
class Menu : public testing::Test {
 protected:
  Menu() { pass(); }

  void pass(const Event* event = nullptr, Command command = Command::none) {
    static platform::SystemFonts fonts;
    static Canvas canvas(fonts);
    canvas.begin_frame({2560, 1440});
    canvas.scale(2);
    Ui ui(canvas, audio, menu_state,
          {.event = event, .command = command, .clipboard = [&] { return clipboard; }});
    if (button(ui, {0, 0, 400, 40}, "Go")) ++presses;
    slider(ui, {0, 50, 400, 40}, "Level", "", level, {0, 100, 5});
    if (text_field(ui, {0, 100, 400, 40}, {.id = "Name", .max_characters = 5}, name)) ++entries;
    ui.list("rows", {500, 0, 200, 184}, [&](Rect& rows) {
      for (int index = 0; index < 20; ++index) button(ui, cut_top(rows), std::to_string(index));
    });
    ui.finish();
  }

  void send(const Event& event, Command command = Command::none) {
    pass(&event, command);
    pass();
    pass();
  }
  void command(Command command) { send({.type = EventType::key_down}, command); }
  void key(std::string_view name, Command command = Command::none) {
    send({EventType::key_down, name}, command);
  }
  void type(const char* character) { send({.type = EventType::text, .text = character}); }
  void mouse(EventType type, Vec2 at) { send({.type = type, .position_px = at * 2}); }
  void click(Vec2 at) {
    mouse(EventType::mouse_down, at);
    mouse(EventType::mouse_up, at);
  }

  audio::Audio audio{nullptr};
  MenuState menu_state;
  std::string clipboard;
  int presses = 0;
  int entries = 0;
  int level = 50;
  std::string name;
};

TEST_F(Menu, ArrowsMoveToTheControlThatLiesThatWay) {
  EXPECT_EQ(menu_state.focus, "Go");
  command(Command::right);
  EXPECT_EQ(menu_state.focus, "0");
  command(Command::down);
  command(Command::left);
  EXPECT_EQ(menu_state.focus, "Level");
}

TEST_F(Menu, DownAloneReachesEveryControlAndScrollsItIntoView) {
  for (int index = 0; index < 22; ++index) {
    command(Command::down);
    EXPECT_EQ(menu_state.focused()->visible, menu_state.focused()->area) << menu_state.focus;
  }
  EXPECT_EQ(menu_state.focus, "19");
  command(Command::down);
  EXPECT_EQ(menu_state.focus, "Go");
}

TEST_F(Menu, AClickCountsOnlyIfItBeginsAndEndsOnTheControl) {
  mouse(EventType::mouse_down, {20, 20});
  mouse(EventType::mouse_up, {20, 300});
  mouse(EventType::mouse_down, {20, 300});
  mouse(EventType::mouse_up, {20, 20});
  EXPECT_EQ(presses, 0);
  click({20, 20});
  EXPECT_EQ(presses, 1);
}

TEST_F(Menu, RowsThatAreScrolledAwayCannotBeClicked) {
  click({600, 300});
  EXPECT_EQ(menu_state.focus, "Go");
  send({.type = EventType::wheel, .position_px = {1200, 100}, .wheel = -3});
  click({600, 20});
  EXPECT_EQ(menu_state.focus, "3");
}

TEST_F(Menu, ASliderFollowsArrowsAndADragBeyondItsEnd) {
  command(Command::down);
  command(Command::left);
  EXPECT_EQ(level, 45);
  click({20, 70});
  EXPECT_EQ(level, 45);
  mouse(EventType::mouse_down, {300, 70});
  mouse(EventType::mouse_move, {900, 400});
  EXPECT_EQ(level, 100);
  mouse(EventType::mouse_move, {0, 400});
  EXPECT_EQ(level, 0);
}

TEST_F(Menu, TextIsEditedByWholeCharacters) {
  click({300, 120});
  for (const char* character : {"é", "猫", "x"}) type(character);
  key("Left", Command::left);
  key("Backspace");
  type("Ж");
  EXPECT_EQ(name, "éЖx");
  key("Enter", Command::confirm);
  EXPECT_EQ(entries, 1);
}

TEST_F(Menu, APasteLosesItsLineEndsAndWhatDoesNotFit) {
  click({300, 120});
  clipboard = "a\r\nbçdefgh";
  send({.type = EventType::key_down, .key = "V", .control = true});
  EXPECT_EQ(name, "abçde");
}

TEST_F(Menu, AMovingMouseDoesNotInterruptTyping) {
  click({300, 120});
  mouse(EventType::mouse_move, {20, 20});
  EXPECT_EQ(menu_state.focus, "Name");
}

}  // namespace
}  // namespace stackrun::widgets
