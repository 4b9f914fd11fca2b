#include "client/screens/keyboard_screen.hpp"

#include "client/screens/page.hpp"
#include "client/widgets/text_field.hpp"

namespace stackrun::screens {
namespace {

constexpr int keys_across = 12;
/// Plain and with Shift. With the space, that is all of printable ASCII.
constexpr std::array<std::string_view, 2> letter_pages{
    "1234567890-="
    "qwertyuiop[]"
    R"(asdfghjkl:'\)"
    "zxcvbnm,./_@",
    "!@#$%^&*()+~"
    "QWERTYUIOP{}"
    R"(ASDFGHJKL;"|)"
    "ZXCVBNM<>?_`"};

enum class Edit { shift, space, erase, paste, done };
struct EditKey {
  Edit edit;
  std::string_view label;
  std::string_view shortcut;  ///< On a gamepad.
};
constexpr auto edit_keys = std::to_array<EditKey>({
    {Edit::shift, "Shift", "PadBack"},
    {Edit::space, "Space", "PadY"},
    {Edit::erase, "Erase", "PadX"},
    {Edit::paste, "Paste", ""},
    {Edit::done, "Done", "PadStart"},
});

class KeyboardScreen final : public Screen {
 public:
  KeyboardScreen(ScreenContext& context, TextEntry entry, std::function<void(const std::string&)> done)
      : Screen(context, "keyboard", Layer::dialog), entry_(std::move(entry)), done_(std::move(done)) {}

  bool handle(const Event& event) override {
    if (!event.is_press()) return false;
    const auto key = std::ranges::find(edit_keys, event.key, &EditKey::shortcut);
    if (key == edit_keys.end() || !has_shortcut(*key)) return false;
    if (event.type == EventType::key_down || key->edit == Edit::erase) {
      context.audio.play(audio::Effect::type);
      apply(key->edit);
    }
    return true;
  }

  void menu(Ui& ui) override {
    constexpr int rows = letter_pages[0].size() / keys_across;
    Rect inside = draw_dialog(ui, context, entry_.field.id, {664, (rows + 2) * (tall_row + gap) + 40});
    draw_text_entry(ui.canvas(), cut_top(inside, tall_row, wide_gap), entry_);
    for (int row = 0; row < rows; ++row) {
      show_letters(ui, cut_top(inside, tall_row),
                   letter_pages[shifted_ ? 1 : 0].substr(row * keys_across, keys_across));
    }
    const Rect last_row = cut_top(inside, tall_row, wide_gap);
    draw_hint(ui.canvas(), inside, {context.key_for(Action::back)}, "Cancel");
    for (int index = 0; index < std::ssize(edit_keys); ++index) {
      const EditKey& key = edit_keys[index];
      const Color color = key.edit == Edit::done ? palette::good : palette::accent;
      if (button(ui, column(last_row, index, edit_keys.size()), key.label, color)) apply(key.edit);
      if (has_shortcut(key)) draw_hint(ui.canvas(), inside, {key.shortcut}, key.label);
    }
    ui.prefer("g");
    if (take_back(ui)) close();
  }

 private:
  /// False if that button is bound to menu navigation.
  bool has_shortcut(const EditKey& key) const {
    const std::optional<Action> action = context.settings.bindings.find(0, Group::menu, key.shortcut);
    return !key.shortcut.empty() &&
           (!action || (action == Action::confirm && context.key_for(*action) != key.shortcut));
  }

  void show_letters(Ui& ui, const Rect& area, std::string_view letters) {
    const auto letter = [&](int index) { return letters.substr(index, 1); };
    for (int index = 0; index < keys_across; ++index) {
      if (button(ui, column(area, index, keys_across), letter(index))) append_text(entry_, letter(index));
    }
    // The focus wraps around at each end of a row.
    const std::string_view first = letter(0);
    const std::string_view last = letter(keys_across - 1);
    if (menu_state.focus == first && ui.take(Command::left)) ui.focus(last);
    if (menu_state.focus == last && ui.take(Command::right)) ui.focus(first);
  }

  void shift() {
    // A letter is its key's id, so the focus must follow it to the other page.
    const std::size_t at = letter_pages[shifted_ ? 1 : 0].find(menu_state.focus);
    shifted_ = !shifted_;
    if (at != std::string_view::npos) menu_state.focus = letter_pages[shifted_ ? 1 : 0].substr(at, 1);
  }

  void apply(Edit edit) {
    switch (edit) {
      case Edit::shift: return shift();
      case Edit::space: return append_text(entry_, " ");
      case Edit::erase: return erase_last(entry_);
      case Edit::paste: return append_text(entry_, context.services.clipboard());
      case Edit::done: close(); return done_(entry_.text);
    }
  }

  TextEntry entry_;
  std::function<void(const std::string&)> done_;
  bool shifted_ = false;
};

}  // namespace

void open_keyboard(ScreenContext& context, TextEntry entry, std::function<void(const std::string&)> done) {
  context.open<KeyboardScreen>(std::move(entry), std::move(done));
}

}  // namespace stackrun::screens
