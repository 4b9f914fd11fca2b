// Whatever a server sends, a client plays on or closes, and can always make its scene.
#include "tests/fuzz/targets/target.hpp"
#include "tests/fuzz/targets/traffic.hpp"

namespace stackrun::fuzz {
namespace {

using session::Session;

constexpr int max_frames = 10 * ticks_per_second;

bool run_client_session(std::string_view input) {
  std::string arriving;
  Session session([&] { return scripted_link(arriving); }, {.name = "Seed"}, {});
  int frames = 0;
  const auto play = [&](int count) {
    for (; count > 0 && frames < max_frames && session.status() != Session::Status::closed; --count) {
      session.update(net::Time(std::chrono::seconds(frames++)) / ticks_per_second);
      if (session.match() != nullptr) session.match()->scene();
    }
  };
  for (const Step& step : decode(input)) {
    play(step.wait_ticks);
    press(session, step.action);
    arriving += step.bytes;
  }
  play(8);
  return session.status() == Session::Status::online && session.stats().hashes_checked > 0 &&
         session.stats().desyncs == 0;
}

}  // namespace

const Target client_session = {
    .run = run_client_session,
    .seeds = [] { return seeds_from(&Traffic::to_client); },
    .message_at = message_of_type<pb::ServerMessage>,
};

}  // namespace stackrun::fuzz
