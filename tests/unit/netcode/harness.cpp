#include "tests/unit/netcode/harness.hpp"

#include "common/wire/convert.hpp"
#include "common/wire/versions.hpp"

namespace stackrun::test {

void Client::tap(Key key, int own_seat) {
  session->press(own_seat, {.key = key, .down = true});
  session->press(own_seat, {.key = key, .down = false});
}

void RawClient::send(const std::function<void(pb::ClientMessage&)>& fill) {
  pb::ClientMessage message;
  fill(message);
  channel->send(message);
}

void RawClient::greet(unsigned state_every_ticks) {
  send([&](pb::ClientMessage& message) {
    wire::state_versions(*message.mutable_hello());
    message.mutable_hello()->set_name("Mallory");
    message.mutable_hello()->set_state_every_ticks(state_every_ticks);
  });
}

void RawClient::send_input(int mark, const std::vector<Input>& inputs) {
  send([&](pb::ClientMessage& message) {
    message.mutable_input()->set_match(last(pb::ServerMessage::kSnapshot)->snapshot().match());
    message.mutable_input()->set_mark(mark);
    for (const Input& input : inputs) *message.mutable_input()->add_inputs() = wire::encode(input);
  });
}

const pb::ServerMessage* RawClient::last(pb::ServerMessage::BodyCase kind) const {
  const auto found =
      std::ranges::find(received.rbegin(), received.rend(), kind, &pb::ServerMessage::body_case);
  return found == received.rend() ? nullptr : &*found;
}

std::string RawClient::goodbye() const {
  const pb::ServerMessage* message = last(pb::ServerMessage::kGoodbye);
  return message == nullptr ? "" : message->goodbye();
}

Client& Netcode::connect(const Traits& traits) {
  Client& client = clients.emplace_back();
  client.line = {.conditions = traits.conditions, .address = traits.address, .identity = traits.identity};
  session::SessionOptions options{.name = traits.name,
                                  .server_password = traits.server_password,
                                  .on_confirmed_tick = traits.on_confirmed_tick};
  if (traits.skill) {
    options.make_bot = [skill = *traits.skill, seed = clients.size()](const modes::Setup& setup, int seat) {
      return bots::make_bot(setup, seat, skill, seed);
    };
  }
  client.session.emplace(server.dialer(client.line), options, server.now());
  play_until([&] { return client->status() != Session::Status::connecting; });
  return client;
}

RawClient& Netcode::connect_raw() {
  RawClient& raw = raw_clients.emplace_back();
  raw.channel.emplace(server.dialer(raw.line)(), wire::max_server_frame_bytes);
  return raw;
}

Client& Netcode::host(const modes::Mode& mode, const Traits& traits, const modes::Rules& rules) {
  Client& client = connect(traits);
  client->create_room(mode, rules);
  play_until([&] { return client->room() != nullptr || !client.notices.empty(); });
  return client;
}

Client& Netcode::join(Client& owner, const Traits& traits, const session::Entry& entry) {
  Client& client = connect(traits);
  client->join_room(owner->room()->code(), entry);
  play_until([&] { return client->room() != nullptr || !client.notices.empty(); });
  return client;
}

Client& Netcode::quick_play(const modes::Mode& mode, const Traits& traits) {
  Client& client = connect(traits);
  client->quick_play(mode);
  play_until([&] { return client->room() != nullptr || !client.notices.empty(); });
  return client;
}

void Netcode::use_levels(const std::vector<platformer::Level>& levels) {
  std::vector<std::shared_ptr<const platformer::Level>> shared;
  shared.reserve(levels.size());
  for (const platformer::Level& level : levels) shared.push_back(std::make_shared<platformer::Level>(level));
  rooms::LevelCatalogPtr catalog =
      std::make_shared<rooms::LevelCatalog>([&](std::string_view /*mode*/) { return shared; });
  server.services.levels = [catalog] { return catalog; };
}

RawClient& Netcode::join_raw(Client& owner, unsigned state_every_ticks) {
  RawClient& raw = connect_raw();
  raw.greet(state_every_ticks);
  raw.send([&](pb::ClientMessage& message) {
    message.mutable_enter()->set_code(owner->room()->code());
    message.mutable_enter()->mutable_seats()->add_seats();
  });
  play_until([&] { return raw.last(pb::ServerMessage::kEntered) != nullptr; });
  return raw;
}

void Netcode::start() {
  for (Client& client : clients) {
    if (client.session && client->room() != nullptr) client->set_ready(true);
  }
  for (RawClient& raw : raw_clients) raw.send([](pb::ClientMessage& message) { message.set_ready(true); });
  play_until([&] { return room_tick() > 0 && clients.front().playing(); });
}

void Netcode::lose(Client& loser) {
  play_until([&] {
    loser.tap(Key::hard_drop);
    return loser.has_results();
  });
  play(200ms);
}

void Netcode::play_tick() {
  for (int step = 0; step < sim::VirtualServer::steps_per_tick; ++step) server.step();
  for (Client& client : clients) {
    if (client.asleep || !client.session) continue;
    client->update(server.now());
    for (const std::string& notice : client->take_notices()) client.notices += notice;
    if (client->match() != nullptr)
      std::ranges::copy(client->match()->scene().cues, back_inserter(client.cues));
  }
  for (RawClient& raw : raw_clients) {
    for (pb::ServerMessage message; raw.reads && raw.channel->receive(message);)
      raw.received.push_back(message);
    if (raw.each_tick) raw.each_tick();
    if (server.now() % 2s < 10ms && raw.last(pb::ServerMessage::kWelcome) != nullptr) {
      raw.send([](pb::ClientMessage& message) { message.set_ping(0); });
    }
    raw.channel->flush();
  }
}

void Netcode::play(net::Time duration) {
  for (const net::Time end = server.now() + duration; server.now() < end;) play_tick();
}

void Netcode::play_until(const std::function<bool()>& condition, net::Time longest) {
  for (const net::Time end = server.now() + longest; !condition(); play_tick()) {
    if (server.now() > end) throw std::runtime_error("what the test waited for did not happen");
  }
}

int Netcode::room_tick() {
  int tick = 0;
  for (const rooms::OnlinePlayer& player : server.execute({})) tick = std::max(tick, player.match_tick);
  return tick;
}

}  // namespace stackrun::test
