#include "client/screens/menus/invite_panel.hpp"

#include "client/screens/page.hpp"

namespace stackrun::screens {

InvitePanel::InvitePanel(ScreenContext& context, const ServerContext& server)
    : context_(context), server_(server) {
  if (const std::string line = invite(); !line.empty()) context.services.log("invite " + line);
}

std::string InvitePanel::invite() const {
  const ServerEndpoint& endpoint = server_.endpoint;
  const pb::RoomState& room = *server_.session.room();
  if (endpoint.addresses.empty() || room.ranked()) return {};
  return net::Invite{endpoint.addresses[address_], room.code(), endpoint.trust->fingerprint_for_invite()}
      .text();
}

void InvitePanel::show(Ui& ui, Rect& side) {
  if (invite().empty()) return;
  const std::vector<net::Address>& addresses = server_.endpoint.addresses;
  Rect inside = section(ui.canvas(), cut_top(side, 140, 12), "FRIENDS JOIN AT");
  const net::Address& address = addresses[address_];
  const std::string shown = address.port == net::default_port ? address.host : address.text();
  label(ui.canvas(), cut_top(inside, 30, 10), shown,
        bold_style(shown.size() > 22 ? 15 : 24, Align::left, palette::gold));
  const int columns = addresses.size() > 1 ? 2 : 1;
  if (button(ui, column(inside, 0, columns), "Copy invite", palette::gold)) {
    context_.services.set_clipboard(invite());
    context_.notify("The invite is copied. Friends paste it into Join.", Severity::info);
  }
  if (columns > 1 && button(ui, column(inside, 1, 2), "Other address"))
    address_ = (address_ + 1) % addresses.size();
}

}  // namespace stackrun::screens
