#include "client/screens/menus/connect_screen.hpp"

#include <fmt/format.h>

#include "client/screens/dialogs.hpp"
#include "client/screens/menus/connection_status.hpp"
#include "client/screens/page.hpp"
#include "client/screens/shared/chat.hpp"

namespace stackrun::screens {
namespace {

using Status = session::Session::Status;

/// Enough to compare by eye.
std::string short_fingerprint(const std::string& fingerprint) {
  std::string text;
  for (std::size_t at = 0; at < std::min<std::size_t>(fingerprint.size(), 32); at += 4) {
    text += fingerprint.substr(at, 4) + ' ';
  }
  return net::is_fingerprint(fingerprint) ? text + "…" : "signed by a public authority";
}

class ConnectScreen final : public Screen {
 public:
  /// `address` is empty for the embedded server.
  ConnectScreen(ScreenContext& context, std::string address, std::function<ServerEndpoint()> open_endpoint,
                OnConnected on_connected)
      : Screen(context, "connecting"),
        address_(std::move(address)),
        open_endpoint_(std::move(open_endpoint)),
        on_connected_(std::move(on_connected)),
        browser_(address_.empty() ? nullptr : context.services.browser()),
        password_(browser_ != nullptr ? browser_->tab_state().server_password : "") {}

  void update() override {
    if (!failure_.empty()) return;
    if (!server_) return connect();
    for (const std::string& notice : server_->notices) context.notify(notice);
    const Status before = server_->session.status();
    server_->update(context.now);
    const std::deque<pb::Chat>& chat = server_->session.chat();
    if (new_chat_->has_new_message() && chat.back().name().empty())
      context.notify(chat.back().text(), Severity::info);
    const Status status = server_->session.status();
    if (status == Status::closed) return fail(server_->session.close_reason());
    if (status == before) return;
    context.services.log(status == Status::online ? "online" : "reconnecting");
    if (before != Status::connecting) return;
    if (browser_ != nullptr) {
      browser_->tab_state().server_password = password_;
    } else if (!address_.empty()) {
      context.settings.remember_server(address_);
    }
    if (!endpoint_->trust->save_failure().empty()) context.notify(endpoint_->trust->save_failure());
    on_connected_(*server_);
    if (is_top()) close();
  }

  void uncovered() override {
    if (!failure_.empty()) return;
    for (const std::string& notice : server_->notices) context.notify(notice);
    close();
  }

  void menu(Ui& ui) override {
    if (failure_.empty()) {
      // The embedded server is nearly always up before this could be read.
      const bool shown = !address_.empty() || age_s > 0.5F;
      if (shown ? draw_waiting(ui, context, "Connecting", address_) : take_back(ui)) close();
      return;
    }
    const bool changed = endpoint_ && endpoint_->trust->verdict() == net::Trust::Verdict::changed;
    changed ? ask_about_certificate(ui) : show_failure(ui);
  }

  void draw_over(Canvas& canvas) override {
    if (server_ && !is_top()) draw_connection_status(canvas, context, *server_);
  }

 private:
  void connect() {
    try {
      if (!endpoint_) endpoint_ = open_endpoint_();
      server_.emplace(*endpoint_, session::SessionOptions{context.settings.name, password_}, context.now);
      new_chat_.emplace(server_->session.chat());
    } catch (const std::runtime_error& error) {
      fail(error.what());
    }
  }

  void fail(const std::string& reason) {
    failure_ = reason.empty() ? "The server closed the connection." : reason;
    context.services.log("failure " + failure_);
    context.audio.play(audio::Effect::error);
    menu_state = {};
    close_above();
  }

  void try_again() {
    failure_.clear();
    server_.reset();
  }

  void show_failure(Ui& ui) {
    const bool locked = server_ && server_->session.refusal_cause() == pb::PASSWORD_NEEDED;
    const std::string title = address_.empty() ? "The game could not start" : address_;
    const FailureChoice decision =
        draw_failure(ui, context, {title, failure_, locked ? &password_ : nullptr});
    if (decision == FailureChoice::retry) try_again();
    if (decision == FailureChoice::give_up) close();
  }

  void ask_about_certificate(Ui& ui) {
    net::Trust& trust = *endpoint_->trust;
    Rect inside = draw_dialog(ui, context, "This server's certificate has changed",
                              {600, context.narrow() ? 280 : 226});
    paragraph(ui.canvas(), inside,
              fmt::format("Either {} was set up anew, or somebody is posing as it. Ask its host before you "
                          "trust the new certificate.",
                          address_),
              centred_note_style, 5);
    const Rect buttons = cut_bottom(inside, tall_row, 20);
    label(ui.canvas(), cut_bottom(inside, 22), "Now: " + short_fingerprint(trust.shown().fingerprint),
          {.color = palette::gold, .align = Align::centre});
    label(ui.canvas(), cut_bottom(inside, 22), "Before: " + short_fingerprint(trust.pin()),
          centred_note_style);
    if (main_button(ui, column(buttons, 0, 2, wide_gap), "Go back") || take_back(ui)) close();
    if (!button(ui, column(buttons, 1, 2, wide_gap), "Trust the new one", palette::danger)) return;
    trust.accept_change();
    try_again();
  }

  std::string address_;
  std::function<ServerEndpoint()> open_endpoint_;
  OnConnected on_connected_;
  BrowserServices* browser_;  ///< Null for the embedded server too.
  std::string password_;
  std::string failure_;
  std::optional<ServerEndpoint> endpoint_;
  std::optional<ServerContext> server_;
  std::optional<NewChatDetector> new_chat_;
};

}  // namespace

void connect_to_server(ScreenContext& context, const net::Invite& invite, OnConnected on_connected) {
  context.open<ConnectScreen>(
      invite.address.text(), [&context, invite] { return context.services.remote_server(invite); },
      std::move(on_connected));
}

void connect_for_solo(ScreenContext& context, OnConnected on_connected) {
  context.open<ConnectScreen>(
      "", [&context] { return context.services.start_solo_server(); }, std::move(on_connected));
}

void connect_as_host(ScreenContext& context, OnConnected on_connected) {
  context.open<ConnectScreen>(
      "", [&context] { return context.services.start_host_server(); }, std::move(on_connected));
}

}  // namespace stackrun::screens
