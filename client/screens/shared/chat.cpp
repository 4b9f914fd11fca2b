#include "client/screens/shared/chat.hpp"

#include "client/screens/page.hpp"
#include "client/widgets/text_field.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::screens {
namespace {

constexpr float line_height = 21;

class ChatScreen final : public Screen {
 public:
  ChatScreen(ScreenContext& context, session::Session& session)
      : Screen(context, "chat", Layer::dialog), session_(session) {}

  void menu(Ui& ui) override {
    if (chat_box(ui, draw_dialog(ui, context, "Chat", {520, 280}), session_, draft_) || take_back(ui))
      close();
  }

 private:
  session::Session& session_;
  std::string draft_;
};

}  // namespace

void draw_chat(Canvas& canvas, Rect area, const std::deque<pb::Chat>& chat, std::size_t most) {
  const auto saved = canvas.save();
  canvas.clip(area);
  for (auto message = chat.rbegin(); message != chat.rend() && most-- > 0 && area.height > 0; ++message) {
    // The name has a line of its own, so that no message can pass for somebody else's.
    const bool from_server = message->name().empty();
    const TextStyle style{.size = 16, .color = from_server ? palette::gold : palette::text, .shadow = true};
    const std::vector<std::string_view> lines = canvas.wrap(message->text(), area.width, style);
    Rect block = cut_bottom(area, line_height * static_cast<float>(lines.size()), 0);
    for (const std::string_view line : lines) label(canvas, cut_top(block, line_height, 0), line, style);
    if (from_server) continue;
    label(canvas, cut_bottom(area, 18, gap), message->name(),
          {.size = type_size::caption, .color = palette::accent, .bold = true, .shadow = true});
  }
}

void draw_chat_line(Canvas& canvas, Rect area, const std::deque<pb::Chat>& chat) {
  if (chat.empty()) return;
  label(canvas, cut_top(area, area.height / 2, 0).moved({0, 3}), chat.back().name(),
        bold_style(type_size::caption, Align::right, palette::accent));
  label(canvas, area.moved({0, -3}), chat.back().text(),
        {.size = 16, .color = palette::text, .align = Align::right});
}

bool chat_box(Ui& ui, Rect area, session::Session& session, std::string& draft) {
  const TextField field{.id = "Chat",
                        .placeholder = "Say something",
                        .max_characters = wire::max_chat_characters,
                        .labelled = false};
  // A touch screen's keyboard would cover a field at the bottom.
  const bool entered = text_field(ui, ui.pass().using_touch ? cut_top(area) : cut_bottom(area), field, draft);
  if (entered && !draft.empty()) session.say(std::exchange(draft, {}));
  draw_chat(ui.canvas(), area, session.chat());
  return entered;
}

void open_chat(ScreenContext& context, session::Session& session) { context.open<ChatScreen>(session); }

}  // namespace stackrun::screens
