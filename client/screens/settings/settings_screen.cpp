#include "client/screens/settings/settings_screen.hpp"

#include "client/screens/page.hpp"
#include "client/screens/settings/identity_tab.hpp"
#include "client/screens/settings/keys_editor.hpp"
#include "client/screens/settings/test_board.hpp"

namespace stackrun::screens {
namespace {

enum class Tab { handling, controls, display, identity };
constexpr std::array<std::string_view, 4> tab_names{"Handling", "Controls", "Display and sound", "Identity"};
constexpr std::array<std::string_view, 4> short_tab_names{"Handling", "Keys", "General", "Identity"};

constexpr float identity_height = 344;

struct Help {
  std::string_view option;
  std::string_view text;
};
constexpr auto helps = std::to_array<Help>({
    {"das_ms", "How long you hold a direction before the piece slides. Fast players use 80 to 120 ms."},
    {"arr_ms", "The time between the steps of a slide. At 0 the piece goes straight to the wall."},
    {"soft_drop_factor", "How many times faster than gravity a soft drop is."},
    {"das_cut_ms", "A slide pauses this long after a turn or a new piece."},
    {"reversal_drops_charge", "A slide to the other side must wait for the whole delay again."},
    {"guard_hard_drop", "Ignores a hard drop just after a piece has locked by itself."},
    {"soft_drop_first", "With both held, the piece drops into a gap instead of sliding over it."},
    {"guard_soft_drop", "Soft drop must be pressed again for each new piece."},
    {"initial_hold", "Keep Hold down as a piece comes in, and it is swapped at once."},
    {"initial_rotation", "Keep a rotation key down as a piece comes in, and it comes in rotated."},
    {"vsync", "Prevents tearing. Without it, keys show a little sooner."},
    {"frame_cap", "Limits frames in a match. The game itself always runs at 60 ticks a second."},
    {"patterns", "Marks each colour of block with a shape of its own."},
    {"reduced_motion", "No shaking, flashing, drifting or flying particles."},
});

void edit_number(Ui& ui, const Rect& area, const settings::Option& option, int& value) {
  // Where zero means "no limit", it is the slider's last stop.
  const bool endless = !option.zero_means.empty();
  const Range range{option.min, endless ? option.max + option.step : option.max, option.step};
  int position = endless && value == 0 ? range.max : value;
  if (!slider(ui, area, option.label, describe(option, value), position, range)) return;
  value = position > option.max ? 0 : position;
}

class SettingsScreen final : public Screen {
 public:
  explicit SettingsScreen(ScreenContext& context)
      : Screen(context, "settings"), board_(context), identity_(context) {}

  bool handle(const Event& event) override { return board_.handle(event); }

  void menu(Ui& ui) override {
    Page page = draw_page(ui, context, "Settings");
    if (page.back) close();
    const bool compact = context.compact();
    page_tabs(ui, page, compact ? short_tab_names : tab_names, tab_);
    switch (static_cast<Tab>(tab_)) {
      case Tab::handling: return show_handling(ui, page.body);
      case Tab::controls: return keys_.show(ui, context, page.body);
      case Tab::display:
        if (compact) return show_options(ui, page.body, {"sound", "display"}, "");
        show_options(ui, column(page.body, 0, 2, 12), {"display"}, "DISPLAY");
        return show_options(ui, column(page.body, 1, 2, 12), {"sound"}, "SOUND");
      case Tab::identity:
        return list_if_compact(ui, "identity", page.body, [&](Rect& rows) {
          identity_.show(ui, compact ? cut_top(rows, identity_height) : rows);
        });
    }
  }

 private:
  void show_handling(Ui& ui, Rect area) {
    // The test board is played with keys.
    const bool testable = !context.compact() && !context.using_touch;
    show_options(ui, testable ? cut_left(area, 0.62F * area.width, 12) : area, {"handling"},
                 "HOW HELD KEYS MOVE A PIECE");
    if (testable) board_.show(ui, area);
  }

  void show_options(Ui& ui, const Rect& area, const std::vector<std::string_view>& sections,
                    std::string_view caption) {
    Rect inside = pane(ui, area, caption);
    std::string_view shown_help;
    Rect note = inset(cut_bottom(inside, 42), context.narrow() ? 0 : padding);
    ui.list(sections.front(), inside, [&](Rect& rows) {
      for (const settings::Option& option : settings::option_table()) {
        if (std::ranges::count(sections, option.section) == 0) continue;
        // A browser decides for itself when a frame is shown.
        if (option.name == "vsync" && context.services.browser() != nullptr) continue;
        const auto help = std::ranges::find(helps, option.name, &Help::option);
        if (menu_state.focus == option.label && help != helps.end()) shown_help = help->text;
        const settings::Option::Field field = option.field(context.settings);
        const Rect line = cut_top(rows, tall_row);
        if (bool* const* flag = std::get_if<bool*>(&field)) {
          toggle(ui, line, option.label, **flag);
        } else if (int& value = *std::get<int*>(field); &value == &context.settings.scale_percent) {
          // A slider would move from under the mouse as the scale changes.
          const int step = stepper(ui, line, option.label, describe(option, value));
          value = std::clamp(value + step * option.step, option.min, option.max);
        } else {
          edit_number(ui, line, option, value);
        }
      }
    });
    paragraph(ui.canvas(), note, shown_help, note_style, 2);
  }

  int tab_ = 0;
  TestBoard board_;
  KeysEditor keys_;
  IdentityTab identity_;
};

}  // namespace

void open_settings(ScreenContext& context) { context.open<SettingsScreen>(); }

}  // namespace stackrun::screens
