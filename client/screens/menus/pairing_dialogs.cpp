#include "client/screens/menus/pairing_dialogs.hpp"

#include <fmt/format.h>

#include "client/screens/menus/device_count.hpp"
#include "client/screens/menus/scrolling_dialog.hpp"
#include "client/widgets/text_field.hpp"

namespace stackrun::screens {
namespace {

constexpr TextStyle warning_style{.size = type_size::small, .color = palette::gold};

class PairingCodeDialog final : public ScrollingDialog {
 public:
  PairingCodeDialog(ScreenContext& context, ServerContext& server)
      : ScrollingDialog(context, "pairing code", "Pair a device"), server_(server), devices_(server) {
    pb::Query query;
    query.mutable_pairing_code();
    answer_ = server.ask(query);
  }

  void update() override {
    if (answer_ && *answer_) receive(**std::exchange(answer_, nullptr));
    // A code ends with the connection that asked for it.
    if (server_.session.status() != session::Session::Status::online) until_ = {};
    const int before = devices_.count();
    devices_.update(context.now);
    if (before == 0 || devices_.count() <= before) return;
    context.notify("The other device now plays as you.", Severity::info);
    close();
  }

 private:
  void receive(const pb::Answer& answer) {
    if (!answer.has_pairing_code()) {
      context.notify(answer.failure());
      return close();
    }
    code_ = answer.pairing_code().code();
    until_ = context.now + std::chrono::seconds(answer.pairing_code().seconds_left());
    context.services.log("pairing code " + code_);
  }

  void show_rows(Ui& ui, Rect& rows) override {
    Canvas& canvas = ui.canvas();
    const Rect line = cut_top(rows, 56);
    if (code_.empty()) {
      spinner(canvas, line.centre(), context.time_s);
    } else if (context.now >= until_) {
      label(canvas, line, "The code has run out.", centred_note_style);
    } else {
      label(canvas, line, code_, bold_style(type_size::heading, Align::centre));
      const auto minutes = std::chrono::ceil<std::chrono::minutes>(until_ - context.now).count();
      paragraph(canvas, rows,
                fmt::format("On your other device, connect to this server and choose Profile, then Enter a "
                            "code. It works once, within {} min, while you stay connected here.",
                            minutes),
                note_style);
      paragraph(canvas, rows,
                "Whoever enters it can play as you, and can remove your devices. Give it to nobody.",
                warning_style);
    }
    if (button(ui, cut_top(rows, tall_row), "Close")) close();
  }

  ServerContext& server_;
  DeviceCount devices_;
  PendingAnswer answer_;
  std::string code_;
  net::Time until_{};
};

class PairingEntryDialog final : public ScrollingDialog {
 public:
  PairingEntryDialog(ScreenContext& context, ServerContext& server)
      : ScrollingDialog(context, "pairing entry", "Pair this device"), server_(server) {}

  void update() override {
    if (!answer_ || !*answer_) return;
    const pb::Answer answer = **std::exchange(answer_, nullptr);
    menu_state = {};
    if (answer.pairing().done()) {
      context.notify("This device now plays as " + answer.pairing().name() + ".", Severity::info);
      return close();
    }
    question_ = answer.has_pairing() ? std::optional(answer.pairing()) : std::nullopt;
    problem_ = answer.failure();
    context.services.log(question_ ? "pair with " + question_->name() : "failure " + problem_);
    if (!question_) context.audio.play(audio::Effect::error);
  }

 private:
  void show_rows(Ui& ui, Rect& rows) override { question_ ? show_question(ui, rows) : show_field(ui, rows); }

  void show_field(Ui& ui, Rect& rows) {
    paragraph(ui.canvas(), rows, "On your other device, choose Profile, then Show a code.", note_style);
    const bool entered = text_field(ui, cut_top(rows, tall_row), {"Code", "XXX-XXX-XXX", 24}, code_);
    if (!problem_.empty())
      paragraph(ui.canvas(), rows, problem_,
                {.size = type_size::small, .color = palette::danger.lighter(0.3F)});
    const Rect buttons = cut_top(rows, tall_row);
    if (button(ui, column(buttons, 0, 2), "Cancel")) close();
    if (button(ui, column(buttons, 1, 2), "Next", palette::good) || entered) send(false);
  }

  void show_question(Ui& ui, Rect& rows) {
    paragraph(ui.canvas(), rows, "Play as " + question_->name() + " from now on?",
              bold_style(type_size::body));
    for (const std::string& sentence : question_->consequences())
      paragraph(ui.canvas(), rows, sentence, note_style);
    paragraph(ui.canvas(), rows, "Go on only if that profile is your own.", warning_style);
    const Rect buttons = cut_top(rows, tall_row);
    // A second press on Next, or on Enter, must not confirm.
    if (button(ui, column(buttons, 1, 2), "Cancel")) close();
    if (button(ui, column(buttons, 0, 2), "Pair", palette::good)) send(true);
  }

  void send(bool confirmed) {
    if (answer_) return;
    if (!confirmed) asked_code_ = code_;
    pb::Query query;
    query.mutable_pair()->set_code(asked_code_);
    query.mutable_pair()->set_confirmed(confirmed);
    answer_ = server_.ask(query);
  }

  ServerContext& server_;
  std::string code_;
  std::string
      asked_code_;  ///< The one that the question is about, whatever was typed while it was on its way.
  std::string problem_;
  PendingAnswer answer_;
  std::optional<pb::Answer::Pairing> question_;
};

}  // namespace

void open_pairing_code(ScreenContext& context, ServerContext& server) {
  context.open<PairingCodeDialog>(server);
}

void open_pairing_entry(ScreenContext& context, ServerContext& server) {
  context.open<PairingEntryDialog>(server);
}

}  // namespace stackrun::screens
