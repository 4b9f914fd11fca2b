#include "server/admin/prometheus.hpp"

#include <fmt/format.h>

#include "server/store/store.hpp"

namespace stackrun::admin {
namespace {

std::string heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP stackrun_{0} {2}\n# TYPE stackrun_{0} {1}\n", name, type, help);
}

double seconds_of(std::int64_t microseconds) { return static_cast<double>(microseconds) / 1e6; }

template <class Number>
std::string scalar_metric(std::string_view name, const Number& value, std::string_view help) {
  return heading(name, name.ends_with("_total") ? "counter" : "gauge", help) +
         fmt::format("stackrun_{} {}\n", name, value);
}

std::string drops(const rooms::Metrics& metrics) {
  std::string text =
      heading("drops_total", "counter", "Connections that ended or were turned away, by reason.");
  for (std::size_t reason = 0; reason < rooms::drop_names.size(); ++reason) {
    text += fmt::format("stackrun_drops_total{{reason=\"{}\"}} {}\n", rooms::drop_names[reason],
                        metrics.drops[reason].load());
  }
  return text;
}

std::string lateness(const rooms::Metrics& metrics) {
  constexpr std::string_view name = "tick_lateness_seconds";
  const auto& bounds_us = rooms::Metrics::lateness_bounds_us;
  std::string text = heading(name, "histogram", "From a room tick's deadline to its last send.");
  std::int64_t ticks = 0;
  for (std::size_t bucket = 0; bucket < metrics.lateness.size(); ++bucket) {
    ticks += metrics.lateness[bucket];
    text += fmt::format("stackrun_{}_bucket{{le=\"{}\"}} {}\n", name,
                        bucket < bounds_us.size() ? fmt::format("{}", seconds_of(bounds_us[bucket])) : "+Inf",
                        ticks);
  }
  return text + fmt::format("stackrun_{0}_sum {1}\nstackrun_{0}_count {2}\n", name,
                            seconds_of(metrics.lateness_sum_us), ticks);
}

}  // namespace

std::string prometheus_text(host::Server& server) {
  const rooms::Metrics& metrics = server.metrics();
  return scalar_metric("connections", server.connections(), "Sockets that count towards max-connections.") +
         scalar_metric("players", metrics.players.load(), "Welcomed clients, spectators and bots included.") +
         scalar_metric("rooms", metrics.rooms.load(), "Open rooms.") +
         scalar_metric("draining", server.draining() ? 1 : 0, "1 while no more matches may start.") +
         scalar_metric("matches_finished_total", metrics.matches_finished.load(),
                       "Matches played to a result.") +
         scalar_metric("sent_bytes_total", metrics.bytes_sent.load(), "Bytes of frames sent, before TLS.") +
         scalar_metric("received_bytes_total", metrics.bytes_received.load(),
                       "Bytes of frames received, after TLS.") +
         scalar_metric(
             "desyncs_total", metrics.desyncs.load(),
             "Addresses that asked for a keyframe after a mismatch, each counted once an hour at most.") +
         scalar_metric("failed_saves_total", server.store().failed_saves(),
                       "Matches, or parts of them, that could not be saved.") +
         scalar_metric("room_faults_total", metrics.room_faults.load(),
                       "Rooms that ended because of a fault in the server.") +
         scalar_metric("bot_lag_seconds", seconds_of(metrics.bot_lag_us),
                       "How long the latest frame of all bots took beyond a tick.") +
         drops(metrics) + lateness(metrics);
}

}  // namespace stackrun::admin
