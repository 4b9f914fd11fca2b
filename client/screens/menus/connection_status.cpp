#include "client/screens/menus/connection_status.hpp"

#include <fmt/format.h>

#include "client/screens/page.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::screens {
namespace {

using namespace std::chrono_literals;

constexpr net::Time noticeable_silence = 1500ms;

void draw_ping(Canvas& canvas, const Rect& window, net::Time round_trip, bool stalled) {
  const auto ms = round_trip / 1ms;
  const int bars = stalled ? 0 : ms < 60 ? 4 : ms < 120 ? 3 : ms < 220 ? 2 : 1;
  const Color color = bars >= 3 ? palette::good : bars == 2 ? palette::gold : palette::danger;
  // A compact window has room for the bars alone.
  const bool compact = is_compact(window);
  const float width = compact ? 26 : stalled ? 104 : 90;
  const float right = window.right() + (compact ? 4 : 0);
  canvas.rounded({right - width - 6, 4, width, 22}, views::control_radius,
                 (compact && stalled ? color : palette::night).alpha(0.55F));
  for (int bar = 0; bar < 4; ++bar) {
    canvas.fill({right - (compact ? 28 : 32) + 5 * bar, 17 - 3 * bar, 3, 4 + 3 * bar},
                bar < bars ? color : views::white.alpha(0.2F));
  }
  if (compact) return;
  canvas.text(stalled ? "no signal" : fmt::format("{} ms", ms), {window.right() - 40, 16},
              {.size = type_size::caption,
               .color = stalled ? color : palette::muted,
               .align = Align::right,
               .shadow = true});
}

std::string netcode_stats(const session::Session& session) {
  const session::Stats& stats = session.stats();
  return fmt::format(
      "ping {} ms · rollbacks {} · own corrections {} · late inputs {} of {} · desyncs {} · {} kB in",
      session.connection().round_trip() / 1ms, stats.rollbacks, stats.own_corrections, stats.late_inputs,
      stats.inputs, stats.desyncs, session.connection().bytes_received() / 1000);
}

}  // namespace

void draw_connection_status(Canvas& canvas, const ScreenContext& context, const ServerContext& server) {
  const session::Connection& connection = server.session.connection();
  const bool lost = server.session.status() == session::Session::Status::reconnecting;
  if (!server.endpoint.embedded) {
    draw_ping(canvas, context.area, connection.round_trip(),
              lost || connection.silence(context.now) > noticeable_silence);
  }
  if (lost) {
    const Rect banner{0, banner_top(context), context.area.width, 36};
    canvas.fill(banner, palette::gold);
    label(canvas, banner,
          context.narrow() ? "Connection lost. Reconnecting…"
                           : fmt::format("Connection lost. Reconnecting… your place is held for {} seconds.",
                                         wire::resume_timeout / 1s),
          bold_style(type_size::body, Align::centre, palette::night));
  }
  if (context.debug_overlay) debug_line(canvas, 1, netcode_stats(server.session));
}

}  // namespace stackrun::screens
