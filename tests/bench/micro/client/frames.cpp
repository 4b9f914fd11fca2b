// The client's own work in a frame at 1920 x 1080: the session, the scene and the view, up to the GL driver.
#include <algorithm>

#include <benchmark/benchmark.h>
#include <spdlog/spdlog.h>

#include "client/games/match_view.hpp"
#include "client/platform/desktop/system_fonts.hpp"
#include "common/modes/catalog.hpp"
#include "tools/sim/clients/client_pool.hpp"
#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun {
namespace {

/// One player with a window, in a full room of simulated ones.
class FullRoom {
 public:
  explicit FullRoom(const modes::Mode& mode)
      : others_({.mode = &mode, .players = mode.max_players - 1, .all_check_everything = false},
                [this] { return server_.dialer(); }),
        session_(server_.dialer({.rtt_ms = 50}), {.make_bot = stand_in}, server_.now()) {
    // Before the last simulated player has come, which would start the match.
    while (others_.session_of(0) == nullptr || others_.session_of(0)->room() == nullptr) play_others();
    session_.join_room(others_.session_of(0)->room()->code());
    for (int asked = -1; session_.stats().live_ticks == 0; sim::get_ready(session_, asked)) {
      session_.update(server_.now());
      play_others();
    }
    view_.emplace(session_.match()->confirmed().setup);
  }

  void play_others() {
    for (int step = 0; step < sim::VirtualServer::steps_per_tick; ++step) {
      server_.step();
      others_.update(server_.now(), server_.phase(), sim::VirtualServer::steps_per_tick);
    }
  }

  void draw_frame() {
    constexpr platform::Vec2 size_px{1920, 1080};
    session_.update(server_.now());
    session::MatchClient& match = *session_.match();
    canvas_.begin_frame(size_px);
    view_->draw(canvas_, match.scene(), {{{}, size_px}, 1.0F / ticks_per_second, match.own_seats().front()});
  }

 private:
  static std::unique_ptr<bots::Bot> stand_in(const modes::Setup& setup, int seat) {
    return bots::make_bot(setup, seat, bots::stand_in_skill, 1);
  }

  sim::VirtualServer server_{1};
  sim::ClientPool others_;
  session::Session session_;
  platform::SystemFonts fonts_;
  platform::Canvas canvas_{fonts_};
  std::optional<games::MatchView> view_;
};

void frame(benchmark::State& state, const modes::Mode* mode) {
  spdlog::set_level(spdlog::level::err);
  FullRoom room(*mode);
  std::vector<double> seconds;
  for ([[maybe_unused]] const auto each : state) {
    room.play_others();
    const auto start = std::chrono::steady_clock::now();
    room.draw_frame();
    seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    state.SetIterationTime(seconds.back());
  }
  std::ranges::sort(seconds);
  state.counters["p99_ms"] = 1e3 * seconds[seconds.size() * 99 / 100];
}

BENCHMARK_CAPTURE(frame, royale_100, &modes::royale)->UseManualTime()->Iterations(1800);
BENCHMARK_CAPTURE(frame, race_128, &modes::race)->UseManualTime()->Iterations(1800);

}  // namespace
}  // namespace stackrun
