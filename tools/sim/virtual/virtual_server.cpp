#include "tools/sim/virtual/virtual_server.hpp"

#include "common/levels/library.hpp"

namespace stackrun::sim {
namespace {

constexpr int max_bots = 128;

}  // namespace

rooms::Levels shipped_levels(std::string_view mode) {
  static const levels::Library library = [] {
    std::vector<std::string> complaints;
    return levels::Library::load(std::nullopt, complaints);
  }();
  return library.for_mode(mode);
}

VirtualServer::VirtualServer(std::uint64_t seed, int loops)
    : services{.dispatcher = this,
               .storage = this,
               .bots = &bots_,
               .levels = shipped_levels,
               .entropy = [this] { return random_.next(); },
               .clock = [this] { return now_; },
               .version = "virtual"},
      loops_(loops),
      random_{seed},
      bots_([this] { return connect(bot_line_, true); }, max_bots, services.entropy),
      lobby_(services, loops) {}

net::Dialer VirtualServer::dialer(Line& line) {
  return [this, &line] { return connect(line, false); };
}

std::unique_ptr<net::Link> VirtualServer::connect(Line& line, bool house_bot) {
  line.connection = std::make_shared<VirtualConnection>(now_, line.conditions, random_.next());
  connections_.push_back(line.connection);
  if (line.down) line.connection->cut();
  lobby_.accept(line.connection->make_link(VirtualConnection::server, line.address, line.identity), now_,
                house_bot);
  return line.connection->make_link(VirtualConnection::client);
}

void VirtualServer::step() {
  now_ = net::Time(std::chrono::seconds(++steps_)) / (ticks_per_second * steps_per_tick);
  std::erase_if(connections_, [](const auto& connection) { return connection.use_count() == 1; });
  for (const auto& connection : connections_) connection->notify_ready();
  lobby_.run(now_);
  run_tasks();
  for (int loop = 0; loop < loops_; ++loop) lobby_.shard(loop).run(now_);
  run_tasks();
  if (phase() == 1) bots_.update(services.clock);
}

void VirtualServer::run_tasks() {
  for (; !tasks_.empty(); tasks_.pop_front()) tasks_.front()();
}

std::future<pb::Receipt> VirtualServer::store(rooms::PlayedMatch match) {
  played.push_back(std::move(match));
  return rooms::ready_future(pb::Receipt{});
}

std::future<pb::Receipt> VirtualServer::store_forfeit(rooms::Series series) {
  forfeits.push_back(std::move(series));
  return rooms::ready_future(pb::Receipt{});
}

std::vector<rooms::OnlinePlayer> VirtualServer::execute(const rooms::AdminAction& action) {
  std::vector<rooms::OnlinePlayer> reached = lobby_.execute(action);
  for (int loop = 0; loop < loops_; ++loop)
    std::ranges::move(lobby_.shard(loop).execute(action), back_inserter(reached));
  return reached;
}

void VirtualServer::drain() {
  lobby_.drain();
  for (int loop = 0; loop < loops_; ++loop) lobby_.shard(loop).drain();
}

void VirtualServer::shut_down() {
  const std::string reason = "The simulation has ended.";
  lobby_.shut_down(reason);
  for (int loop = 0; loop < loops_; ++loop) lobby_.shard(loop).shut_down(reason);
}

}  // namespace stackrun::sim
