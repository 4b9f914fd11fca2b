#include "client/screens/menus/invite_panel.hpp"

#include "client/screens/page.hpp"

namespace stackrun::screens {

InvitePanel::InvitePanel(ScreenContext& context, const ServerContext& server)
    : context_(context), server_(server) {
  if (const std::string line = invite(); !line.empty()) context.services.log("invite " + line);
}

std::string InvitePanel::origin() const {
  if (const BrowserServices* const browser = context_.services.browser()) return browser->origin();
  const pb::Welcome& welcome = server_.session.welcome();
  if (!welcome.serves_page()) return {};
  if (!welcome.web_address().empty()) return welcome.web_address();
  const bool tls = !server_.endpoint.trust->shown().fingerprint.empty();
  return (tls ? "https://" : "http://") + server_.endpoint.addresses[address_].text();
}

std::string InvitePanel::invite() const {
  const ServerEndpoint& endpoint = server_.endpoint;
  const pb::RoomState& room = *server_.session.room();
  if (endpoint.addresses.empty() || room.ranked()) return {};
  const net::Invite invite{endpoint.addresses[address_], room.code(),
                           endpoint.trust->fingerprint_for_invite()};
  const std::string web_origin = origin();
  return web_origin.empty() ? invite.text() : invite.web_link(web_origin);
}

void InvitePanel::show(Ui& ui, Rect& side) {
  if (invite().empty()) return;
  const std::vector<net::Address>& addresses = server_.endpoint.addresses;
  const net::Address& address = addresses[address_];
  const std::string web_origin = origin();
  const bool has_page = !web_origin.empty();
  Rect inside = section(ui.canvas(), cut_top(side, has_page ? 212 : 140, 12), "FRIENDS JOIN AT");
  const std::string shown = has_page                            ? web_origin
                            : address.port == net::default_port ? address.host
                                                                : address.text();
  label(ui.canvas(), cut_top(inside, 30, 10), shown,
        bold_style(shown.size() > 32   ? 15
                   : shown.size() > 22 ? 18
                                       : 24,
                   Align::left, palette::gold));
  if (has_page) show_qr_code(ui, cut_right(inside, inside.height, 12));

  const bool has_choice = addresses.size() > 1 && server_.session.welcome().web_address().empty();
  const Rect copy = has_page ? cut_top(inside, tall_row) : column(inside, 0, has_choice ? 2 : 1);
  if (button(ui, copy, "Copy invite", palette::gold)) {
    context_.services.set_clipboard(invite());
    context_.notify(has_page ? "The link is copied. Friends open it in a browser, or paste it into Join."
                             : "The invite is copied. Friends paste it into Join.",
                    Severity::info);
  }
  if (!has_choice) {
    if (has_page) paragraph(ui.canvas(), inside, "Or scan the code. Press it to enlarge it.", note_style, 2);
  } else if (button(ui, has_page ? cut_top(inside, tall_row) : column(inside, 1, 2), "Other address")) {
    address_ = (address_ + 1) % addresses.size();
  }
}

void InvitePanel::show_qr_code(Ui& ui, const Rect& area) {
  // A browser has no use for the key, which would make the code much finer.
  net::Invite without_key;
  without_key.room = server_.session.room()->code();
  const std::string link = without_key.web_link(origin());
  if (link.size() > QrCode::max_bytes) return;
  if (!qr_code_ || qr_code_->text() != link) qr_code_.emplace(link);
  if (row(ui, "QR code", area.grown(3)).activated) open_qr_code(context_, *qr_code_);
  qr_code_->draw(ui.canvas(), area);
}

}  // namespace stackrun::screens
