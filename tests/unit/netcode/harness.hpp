// A virtual server with honest and hand-driven clients, for tests of rooms and netcode.
#pragma once

#include <list>

#include <gmock/gmock.h>

#include "common/modes/catalog.hpp"
#include "tools/sim/clients/client_pool.hpp"
#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::test {

using namespace std::chrono_literals;
using session::Session;
using testing::HasSubstr;

struct Client {
  sim::VirtualServer::Line line;
  std::optional<Session> session;
  bool asleep = false;  ///< Its program has hung, though its connection is open.
  std::string notices;
  std::vector<session::WorldCue> cues;

  Session* operator->() { return &*session; }
  const modes::World& confirmed(int world) { return session->match()->confirmed().worlds[world]; }
  bool playing() {
    return session->match() != nullptr && !has_results() && session->match()->clock_ticks() > 0;
  }
  bool has_results() { return session->match() != nullptr && session->match()->results(); }
  const pb::Results& results() { return *session->match()->results(); }
  void tap(Key key, int own_seat = 0);
};

/// A modified client: it sends exactly what a test tells it to.
struct RawClient {
  sim::VirtualServer::Line line;
  std::optional<wire::Channel> channel;
  std::vector<pb::ServerMessage> received;
  bool reads = true;
  std::function<void()> each_tick;

  void send(const std::function<void(pb::ClientMessage&)>& fill);
  void greet(unsigned state_every_ticks = 0);
  void send_input(int mark, const std::vector<Input>& inputs = {});
  /// The latest message of this kind, or null.
  const pb::ServerMessage* last(pb::ServerMessage::BodyCase kind) const;
  std::string goodbye() const;
};

class Netcode : public testing::Test {
 protected:
  struct Traits {
    std::string name = "Ada";
    std::optional<int> skill;  ///< A bot plays, if set.
    sim::NetworkConditions conditions;
    std::string identity;
    std::string server_password;
    session::ConfirmedTickHook on_confirmed_tick;
    std::string address = "127.0.0.1";
  };

  /// Gives a client that has been welcomed, or closed.
  Client& connect(const Traits& traits);
  RawClient& connect_raw();

  Client& host(const modes::Mode& mode, const Traits& traits, const modes::Rules& rules = {});
  Client& join(Client& owner, const Traits& traits, const session::Entry& entry = {});
  Client& quick_play(const modes::Mode& mode, const Traits& traits);
  /// In place of the shipped ones, for every mode that needs a level.
  void use_levels(const std::vector<platformer::Level>& levels);
  RawClient& join_raw(Client& owner, unsigned state_every_ticks = 0);
  /// Makes everybody ready, and plays through the countdown.
  void start();
  /// Drops pieces in the middle until the stack reaches the top.
  void lose(Client& loser);

  void play_tick();
  void play(net::Time duration);
  /// Fails the test if it does not come true in time.
  void play_until(const std::function<bool()>& condition, net::Time longest = 10s);
  /// The clock of the only running match.
  int room_tick();

  sim::VirtualServer server{1};
  std::list<Client> clients;
  std::list<RawClient> raw_clients;
};

}  // namespace stackrun::test
