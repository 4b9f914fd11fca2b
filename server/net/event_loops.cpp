#include "server/net/event_loops.hpp"

#include "common/net/sockets/system.hpp"
#include "common/net/sockets/tls_link.hpp"
#include "server/web/websocket_link.hpp"

namespace stackrun::server_net {
namespace {

using namespace std::chrono_literals;

/// A loop that is due again this soon sleeps through arriving packets and reads them all at once, which costs
/// far less than waking for each. It is just over a tick.
constexpr net::Time max_batching_sleep = 17ms;

}  // namespace

void EventLoops::start(const Work& work) {
  net::raise_timer_resolution();
  for (int index = 0; index < count(); ++index) {
    loops_[index].thread = std::thread([this, index, work] { run(index, work); });
  }
}

void EventLoops::run(int index, const Work& work) {
  Loop& loop = loops_[index];
  const auto keep_running = net::asio::make_work_guard(loop.io);
  while (!loop.stopping) {
    const net::Time deadline = work(index, net::steady_now());
    const net::Time wait = deadline - net::steady_now();
    if (deadline == net::never) {
      loop.io.run_one();  // Any timed wait of Asio's wakes once a second.
    } else if (wait <= max_batching_sleep) {
      std::this_thread::sleep_for(wait);
    } else {
      loop.io.run_one_for(wait);
    }
    loop.io.poll();
  }
}

void EventLoops::stop() {
  for (Loop& loop : loops_) {
    if (!loop.thread.joinable()) continue;
    net::asio::post(loop.io, [&loop] { loop.stopping = true; });
    loop.thread.join();
  }
}

void EventLoops::post(int loop, std::function<void()> task) { net::asio::post(io(loop), std::move(task)); }

void EventLoops::hand_over(net::Link& link, int loop, std::function<void()> task) {
  if (auto* const websocket = dynamic_cast<web::WebSocketLink*>(&link))
    return hand_over(websocket->transport(), loop, std::move(task));
  auto* secure = dynamic_cast<net::TlsLink*>(&link);
  auto* socket = secure != nullptr ? &secure->socket() : dynamic_cast<net::TcpLink*>(&link);
  // A pipe belongs to no loop.
  socket != nullptr ? socket->move_to(io(loop), std::move(task)) : post(loop, std::move(task));
}

}  // namespace stackrun::server_net
