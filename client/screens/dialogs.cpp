#include "client/screens/dialogs.hpp"

#include "client/screens/page.hpp"
#include "client/widgets/text_field.hpp"

namespace stackrun::screens {
namespace {

class QuestionScreen final : public Screen {
 public:
  QuestionScreen(Context& context, std::string title, std::string text, std::vector<Answer> answers)
      : Screen(context, "question", Layer::dialog),
        title_(std::move(title)),
        text_(std::move(text)),
        answers_(std::move(answers)) {}

  void menu(Ui& ui) override {
    constexpr float width = 440;
    const float text_height = 26.0F * ui.canvas().wrap(text_, width, centred_note_style).size();
    Rect inside =
        draw_dialog(ui, context, title_, {width, text_height + answers_.size() * (row_height + gap)});
    paragraph(ui.canvas(), inside, text_, centred_note_style);
    for (const Answer& answer : answers_) {
      if (!button(ui, cut_top(inside), answer.label)) continue;
      close();
      if (answer.act) answer.act();
    }
    if (take_back(ui)) close();
  }

 private:
  std::string title_;
  std::string text_;
  std::vector<Answer> answers_;
};

class KeyboardScreen final : public Screen {
 public:
  KeyboardScreen(Context& context, std::string text, std::function<void(const std::string&)> done)
      : Screen(context, "keyboard", Layer::dialog), text_(std::move(text)), done_(std::move(done)) {}

  void menu(Ui& ui) override {
    using Rows = std::array<std::string_view, 4>;
    constexpr std::array pages{Rows{"1234567890-", "qwertyuiop[", "asdfghjkl:]", "zxcvbnm,./_"},
                               Rows{"!@#$%^&*()+", "QWERTYUIOP=", "ASDFGHJKL;'", "ZXCVBNM<>?~"}};
    Rect inside = draw_dialog(ui, context, text_ + "|", {600, 5 * (tall_row + gap) - gap});
    for (const std::string_view letters : pages[capitals_ ? 1 : 0]) {
      const Rect line = cut_top(inside, tall_row);
      for (int index = 0; index < std::ssize(letters); ++index) {
        const std::string_view letter = letters.substr(index, 1);
        if (button(ui, column(line, index, static_cast<int>(letters.size())), letter)) text_ += letter;
      }
    }
    if (button(ui, column(inside, 0, 5), "Shift")) capitals_ = !capitals_;
    if (button(ui, column(inside, 1, 5), "Space")) text_ += ' ';
    if (button(ui, column(inside, 2, 5), "Erase")) text_.resize(previous_character(text_, text_.size()));
    if (button(ui, column(inside, 3, 5), "Paste")) text_ = context.outside.clipboard().substr(0, 1024);
    if (button(ui, column(inside, 4, 5), "Done", palette::good)) {
      close();
      done_(text_);
    }
    if (take_back(ui)) close();
  }

 private:
  std::string text_;
  std::function<void(const std::string&)> done_;
  bool capitals_ = false;
};

}  // namespace

void open_question(Context& context, std::string title, std::string text, std::vector<Answer> answers) {
  context.open<QuestionScreen>(std::move(title), std::move(text), std::move(answers));
}

void open_keyboard(Context& context, std::string text, std::function<void(const std::string&)> done) {
  context.open<KeyboardScreen>(std::move(text), std::move(done));
}

}  // namespace stackrun::screens
