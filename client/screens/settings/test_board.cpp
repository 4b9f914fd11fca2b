#include "client/screens/settings/test_board.hpp"

#include "client/screens/page.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {

TestBoard::TestBoard(ScreenContext& context)
    : context_(context), key_tracker_([this](int /*seat*/, const Input& input) {
        inputs_.push_back({0, input});
      }) {
  restart();
}

void TestBoard::restart() {
  const settings::Settings& settings = context_.settings;
  match_.emplace(modes::Setup{&modes::practice, settings.rules, nullptr, {{.handling = settings.handling}}},
                 context_.now.count());
  match_->play_tick();
}

void TestBoard::stop() {
  key_tracker_.release_all();
  active_ = false;
}

bool TestBoard::handle(const Event& event) {
  key_tracker_.observe(event);
  if (event.type == EventType::mouse_down || event.type == EventType::touch_down) stop();
  if (!active_ || event.key.empty()) return false;
  if (event.type != EventType::key_down) return true;
  const settings::Bindings& bindings = context_.settings.bindings;
  if (const auto pressed = find_seat_action(bindings, std::array{Group::tetris}, event)) {
    key_tracker_.press(event, *pressed);
  } else if (event.key == "Escape" || bindings.find(0, Group::match, event.key) == Action::pause) {
    stop();
  } else {
    return !bindings.find(0, Group::window, event.key);
  }
  return true;
}

void TestBoard::show(Ui& ui, Rect area) {
  if (match_->setup().seats.front().handling != context_.settings.handling) restart();
  const Interaction interaction = ui.add_control("Test board", area);
  if (interaction.activated) active_ = true;
  const float elapsed_s = active_ ? std::min(ui.pass().elapsed_s, 0.25F) : 0;
  for (pending_ticks_ += elapsed_s * ticks_per_second; pending_ticks_ >= 1; --pending_ticks_) {
    match_->play_tick(std::exchange(inputs_, {}));
  }
  Canvas& canvas = ui.canvas();
  Rect inside = section(canvas, area, "TEST BOARD");
  canvas.outline(area, views::panel_radius, 2,
                 (active_ ? palette::good : palette::accent).alpha(interaction.glow));
  Rect hint = cut_bottom(inside, 24);
  draw_hint(canvas, hint, {context_.key_for(active_ ? Action::pause : Action::confirm)},
            active_ ? "Stop" : "Choose it to try your handling");
  preview_.draw(canvas, inside, match_->world(0), elapsed_s, context_.view_options());
}

}  // namespace stackrun::screens
