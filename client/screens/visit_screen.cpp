#include "client/screens/visit_screen.hpp"

#include <fmt/format.h>

#include "client/screens/connection_status.hpp"
#include "client/screens/dialogs.hpp"
#include "client/screens/page.hpp"

namespace stackrun::screens {
namespace {

using Status = session::Session::Status;

/// Enough to compare by eye.
std::string abridged(const std::string& fingerprint) {
  std::string text;
  for (std::size_t at = 0; at < std::min<std::size_t>(fingerprint.size(), 32); at += 4) {
    text += fingerprint.substr(at, 4) + ' ';
  }
  return net::is_fingerprint(fingerprint) ? text + "…" : "signed by a public authority";
}

class VisitScreen final : public Screen {
 public:
  /// `address` is empty for the embedded server.
  VisitScreen(Context& context, std::string address, std::function<Route()> find_route, Arrival arrive)
      : Screen(context, "connecting"),
        address_(std::move(address)),
        find_route_(std::move(find_route)),
        arrive_(std::move(arrive)) {}

  void update() override {
    if (!failure_.empty()) return;
    if (!visit_) return connect();
    for (const std::string& notice : visit_->notices) context.notify(notice);
    const Status before = visit_->session.status();
    visit_->update(context.now);
    const Status status = visit_->session.status();
    if (status == Status::closed) return fail(visit_->session.close_reason());
    if (status == before) return;
    context.outside.log(status == Status::online ? "online" : "reconnecting");
    if (before != Status::connecting) return;
    if (!address_.empty()) context.settings.remember_server(address_);
    if (!route_->trust->save_failure().empty()) context.notify(route_->trust->save_failure());
    arrive_(*visit_);
  }

  void uncovered() override {
    if (!failure_.empty()) return;
    for (const std::string& notice : visit_->notices) context.notify(notice);
    close();
  }

  void menu(Ui& ui) override {
    if (failure_.empty()) {
      // The embedded server is nearly always up before this could be read.
      const bool shown = !address_.empty() || age_s > 0.5F;
      if (shown ? draw_waiting(ui, context, "Connecting", address_) : take_back(ui)) close();
      return;
    }
    const bool changed = route_ && route_->trust->verdict() == net::Trust::Verdict::changed;
    changed ? ask_about_certificate(ui) : show_failure(ui);
  }

  void draw_over(Canvas& canvas) override {
    if (visit_ && !is_top()) draw_connection_status(canvas, context, *visit_);
  }

 private:
  void connect() {
    try {
      if (!route_) route_ = find_route_();
      visit_.emplace(*route_, session::SessionOptions{context.settings.name, password_}, context.now);
    } catch (const std::runtime_error& error) {
      fail(error.what());
    }
  }

  void fail(const std::string& reason) {
    failure_ = reason.empty() ? "The server closed the connection." : reason;
    context.outside.log("failure " + failure_);
    context.audio.play(audio::Effect::error);
    memory = {};
    close_above();
  }

  void try_again() {
    failure_.clear();
    visit_.reset();
  }

  void show_failure(Ui& ui) {
    const bool locked = visit_ && visit_->session.refusal_cause() == pb::PASSWORD_NEEDED;
    const std::string title = address_.empty() ? "The game could not start" : address_;
    const Recourse recourse = draw_failure(ui, context, {title, failure_, locked ? &password_ : nullptr});
    if (recourse == Recourse::retry) try_again();
    if (recourse == Recourse::give_up) close();
  }

  void ask_about_certificate(Ui& ui) {
    net::Trust& trust = *route_->trust;
    Rect inside = draw_dialog(ui, context, "This server's certificate has changed", {600, 226});
    paragraph(ui.canvas(), inside,
              fmt::format("Either {} was set up anew, or somebody is posing as it. Ask its host before you "
                          "trust the new certificate.",
                          address_),
              centred_note_style, 3);
    const Rect buttons = cut_bottom(inside, tall_row, 20);
    label(ui.canvas(), cut_bottom(inside, 22), "Now: " + abridged(trust.shown().fingerprint),
          {.color = palette::gold, .align = Align::centre});
    label(ui.canvas(), cut_bottom(inside, 22), "Before: " + abridged(trust.pin()), centred_note_style);
    if (main_button(ui, column(buttons, 0, 2, wide_gap), "Go back") || take_back(ui)) close();
    if (!button(ui, column(buttons, 1, 2, wide_gap), "Trust the new one", palette::danger)) return;
    trust.accept_change();
    try_again();
  }

  std::string address_;
  std::function<Route()> find_route_;
  Arrival arrive_;
  std::string password_;
  std::string failure_;
  std::optional<Route> route_;
  std::optional<Visit> visit_;
};

}  // namespace

void visit_server(Context& context, const net::Invite& server, Arrival arrive) {
  context.open<VisitScreen>(
      server.address.text(), [&context, server] { return context.outside.reach(server); }, std::move(arrive));
}

void visit_alone(Context& context, Arrival arrive) {
  context.open<VisitScreen>(
      "", [&context] { return context.outside.play_alone(); }, std::move(arrive));
}

void visit_as_host(Context& context, Arrival arrive) {
  context.open<VisitScreen>(
      "", [&context] { return context.outside.host(); }, std::move(arrive));
}

}  // namespace stackrun::screens
