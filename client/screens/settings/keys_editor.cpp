#include "client/screens/settings/keys_editor.hpp"

#include <fmt/format.h>

#include "client/screens/page.hpp"

namespace stackrun::screens {
namespace {

using settings::info_of;

constexpr std::array<std::string_view, 5> group_names{"Tetris", "Platformer", "Any match", "Menus", "Window"};
constexpr int shared_groups = 2;
/// Every key can be bound, so none is left to cancel with.
constexpr net::Time bind_timeout = std::chrono::seconds(5);

class BindScreen final : public Screen {
 public:
  BindScreen(ScreenContext& context, int layout, Action action)
      : Screen(context, "binding", Layer::dialog),
        layout_(layout),
        action_(action),
        ends_at_(context.now + bind_timeout) {}

  void update() override {
    if (context.now >= ends_at_) close();
  }

  bool handle(const Event& event) override {
    if (event.type == EventType::mouse_down || event.type == EventType::touch_down) close();
    if (event.type != EventType::key_down) return true;
    close();
    // Players press Escape to cancel, so it can be bound only to its default actions.
    if (event.key != "Escape" || info_of(action_).keyboard == "Escape") toggle_key(event.key);
    return true;
  }

  void menu(Ui& ui) override {
    Rect inside = draw_dialog(ui, context, info_of(action_).label, {440, context.narrow() ? 110 : 84});
    paragraph(ui.canvas(), inside,
              "Press a key or a gamepad control to add it, or one that is bound to remove it.",
              centred_note_style);
    views::draw_progress(ui.canvas(), cut_bottom(inside, 6),
                         std::chrono::duration<float>(ends_at_ - context.now) / bind_timeout);
  }

 private:
  void toggle_key(std::string_view key) {
    settings::Bindings& bindings = context.settings.bindings;
    if (std::ranges::count(bindings.keys(layout_, action_), key) > 0)
      return bindings.unbind(layout_, action_, key);
    for (const Action displaced : bindings.bind(layout_, action_, key)) {
      context.notify(fmt::format("{} no longer does \"{}\".", key_label(key), info_of(displaced).label),
                     Severity::info);
    }
  }

  int layout_;
  Action action_;
  net::Time ends_at_;
};

}  // namespace

void KeysEditor::show(Ui& ui, ScreenContext& context, Rect area) {
  Canvas& canvas = ui.canvas();
  Rect side = section(
      canvas, context.narrow() ? cut_top(area, 168) : cut_left(area, context.compact() ? 260 : 360, 12), "");
  choice(ui, cut_top(side), "For", layout_ == 0 ? "one player" : fmt::format("player {}", layout_), layout_,
         settings::layout_count);
  const int groups = layout_ == 0 ? static_cast<int>(group_names.size()) : shared_groups;
  if (group_ >= groups) group_ = 0;
  choice(ui, cut_top(side), "In", group_names[group_], group_, groups);
  const auto group = static_cast<Group>(group_);
  if (button(ui, cut_top(side, row_height, wide_gap), "Reset these keys", palette::danger)) {
    context.settings.bindings.reset(layout_, group);
  }
  side = inset(side, 4);
  if (!context.compact())
    paragraph(canvas, side,
              "Players 1 to 4 are for people who share this window. The first gamepad goes to the last of "
              "them, the second to the one before, and so on.",
              note_style);

  ui.list("actions", section(canvas, area, ""), [&](Rect& rows) {
    for (const settings::ActionInfo& info : settings::action_table()) {
      if (info.group != group) continue;
      const Rect line = cut_top(rows, row_height, 6);
      if (row(ui, info.name, line).activated) context.open<BindScreen>(layout_, info.action);
      Rect inside = inset(line, padding);
      fitted_label(ui, cut_left(inside, context.compact() ? 130 : 200), info.label);
      const settings::Keys& keys = context.settings.bindings.keys(layout_, info.action);
      const auto saved = canvas.save();
      canvas.clip(line);
      for (const std::string_view key : keys) key_cap(canvas, inside, key_label(key));
      if (keys.empty())
        label(canvas, inside, "not bound", {.size = type_size::small, .color = palette::faint});
    }
  });
}

}  // namespace stackrun::screens
