#include "client/screens/dialogs.hpp"

#include "client/screens/page.hpp"
#include "client/widgets/text_field.hpp"

namespace stackrun::screens {
namespace {

constexpr int most_note_lines = 6;

float note_height(Canvas& canvas, std::string_view text, float width) {
  const auto lines = std::ssize(canvas.wrap(text, width, centred_note_style));
  return 26 * static_cast<float>(std::min<std::ptrdiff_t>(lines, most_note_lines));
}

class QuestionScreen final : public Screen {
 public:
  QuestionScreen(ScreenContext& context, std::string title, std::function<std::string()> text,
                 std::vector<DialogOption> options)
      : Screen(context, "question", Layer::dialog),
        title_(std::move(title)),
        text_(std::move(text)),
        options_(std::move(options)) {}

  void menu(Ui& ui) override {
    const float width = dialog_width(context, 440);
    const std::string text = text_();
    const float text_height = note_height(ui.canvas(), text, width);
    Rect inside =
        draw_dialog(ui, context, title_, {width, text_height + options_.size() * (row_height + gap)});
    paragraph(ui.canvas(), inside, text, centred_note_style, most_note_lines);
    list_if_compact(ui, "options", inside, [&](Rect& rows) {
      for (const DialogOption& option : options_) {
        if (!button(ui, cut_top(rows), option.label)) continue;
        close();
        if (option.action) option.action();
      }
    });
    if (take_back(ui)) close();
  }

 private:
  std::string title_;
  std::function<std::string()> text_;
  std::vector<DialogOption> options_;
};

}  // namespace

void open_question(ScreenContext& context, std::string title, std::string text,
                   std::vector<DialogOption> options) {
  open_live_question(
      context, std::move(title), [text = std::move(text)] { return text; }, std::move(options));
}

void open_live_question(ScreenContext& context, std::string title, std::function<std::string()> text,
                        std::vector<DialogOption> options) {
  context.open<QuestionScreen>(std::move(title), std::move(text), std::move(options));
}

FailureChoice draw_failure(Ui& ui, const ScreenContext& context, const Failure& failure) {
  const float width = dialog_width(context, 520);
  const bool locked = failure.password != nullptr;
  const float controls_height = (locked ? 2 : 1) * (row_height + 12);
  Rect inside = draw_dialog(ui, context, failure.title,
                            {width, note_height(ui.canvas(), failure.reason, width) + controls_height});
  paragraph(ui.canvas(), inside, failure.reason, centred_note_style, most_note_lines);
  const Rect buttons = cut_bottom(inside, row_height, 12);
  const bool entered =
      locked && text_field(ui, cut_bottom(inside), {.id = "Password", .secret = true}, *failure.password);
  const bool retries = button(ui, column(buttons, 0, 2), locked ? "Enter" : failure.retry_label) || entered;
  const bool gives_up = button(ui, column(buttons, 1, 2), "Back") || take_back(ui);
  return retries ? FailureChoice::retry : gives_up ? FailureChoice::give_up : FailureChoice::undecided;
}

}  // namespace stackrun::screens
