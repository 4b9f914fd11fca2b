#include "tools/sim/virtual/virtual_server.hpp"

#include "common/levels/library.hpp"

namespace stackrun::sim {
namespace {

constexpr int max_bots = 128;

}  // namespace

rooms::LevelCatalogPtr shipped_levels() {
  static const rooms::LevelCatalogPtr catalog = [] {
    std::vector<std::string> complaints;
    const levels::Library library = levels::Library::load(std::nullopt, complaints);
    return std::make_shared<rooms::LevelCatalog>(
        [&](std::string_view mode) { return library.for_mode(mode); });
  }();
  return catalog;
}

VirtualServer::VirtualServer(std::uint64_t seed, int loops)
    : services{.dispatcher = &tasks_,
               .storage = &storage,
               .bots = &bots_,
               .levels = shipped_levels,
               .entropy = [this] { return random_.next(); },
               .clock = [this] { return now_; },
               .version = "virtual"},
      loops_(loops),
      random_{seed},
      bots_([this] { return connect(bot_line_, true); }, services, max_bots),
      lobby_(services, loops) {
  services.shares->set_limits({.server_bots = max_bots, .limits_own_machine = false});
}

net::Dialer VirtualServer::dialer(Line& line) {
  return [this, &line] { return connect(line, false); };
}

std::unique_ptr<net::Link> VirtualServer::connect(Line& line, bool house_bot) {
  line.connection = std::make_shared<VirtualConnection>(now_, line.conditions, random_.next());
  connections_.push_back(line.connection);
  if (line.down) line.connection->cut();
  auto link = line.connection->make_link(VirtualConnection::server, line.address, line.identity);
  lobby_.accept(line.wrap_server_end ? line.wrap_server_end(std::move(link)) : std::move(link), now_,
                house_bot);
  return line.connection->make_link(VirtualConnection::client);
}

void VirtualServer::step() {
  now_ = net::Time(std::chrono::seconds(++steps_)) / (ticks_per_second * steps_per_tick);
  std::erase_if(connections_, [](const auto& connection) { return connection.use_count() == 1; });
  for (const auto& connection : connections_) connection->notify_ready();
  lobby_.run(now_);
  tasks_.run();
  for (int loop = 0; loop < loops_; ++loop) lobby_.shard(loop).run(now_);
  tasks_.run();
  if (phase() == 1) bots_.update();
}

std::vector<rooms::OnlinePlayer> VirtualServer::execute(const rooms::AdminAction& action) {
  std::vector<rooms::OnlinePlayer> reached = lobby_.execute(action);
  for (int loop = 0; loop < loops_; ++loop)
    std::ranges::move(lobby_.shard(loop).execute(action), back_inserter(reached));
  return reached;
}

void VirtualServer::set_draining(bool draining) {
  lobby_.set_draining(draining);
  for (int loop = 0; loop < loops_; ++loop) lobby_.shard(loop).set_draining(draining);
}

void VirtualServer::stop_matches() {
  for (int loop = 0; loop < loops_; ++loop) lobby_.shard(loop).stop_matches();
}

bool VirtualServer::close_room(const std::string& code, const std::string& reason) {
  for (int loop = 0; loop < loops_; ++loop) {
    if (lobby_.shard(loop).close_room(code, reason)) return true;
  }
  return false;
}

std::vector<pb::RoomSummary> VirtualServer::summaries() {
  std::vector<pb::RoomSummary> all;
  for (int loop = 0; loop < loops_; ++loop)
    std::ranges::move(lobby_.shard(loop).summaries(), back_inserter(all));
  return all;
}

void VirtualServer::shut_down() {
  const std::string reason = "The simulation has ended.";
  lobby_.shut_down(reason);
  for (int loop = 0; loop < loops_; ++loop) lobby_.shard(loop).shut_down(reason);
}

}  // namespace stackrun::sim
