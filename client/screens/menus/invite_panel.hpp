// The part of a room's screen that tells friends how to get there.
#pragma once

#include "client/screens/menus/qr_code.hpp"
#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

class InvitePanel {
 public:
  /// The session must be in a room.
  InvitePanel(ScreenContext& context, const ServerContext& server);

  /// Cuts what it needs off the top of `side`, which is nothing if nobody can be invited.
  void show(Ui& ui, Rect& side);

 private:
  /// Where a browser opens the server's page. Empty if it has none.
  std::string origin() const;
  std::string invite() const;
  void show_qr_code(Ui& ui, const Rect& area);

  ScreenContext& context_;
  const ServerContext& server_;
  std::size_t address_ = 0;
  std::optional<QrCode> qr_code_;
};

}  // namespace stackrun::screens
