// stackrun-sim connect: seats a bot, built in or outside, in a room on a live server.
#include <iostream>

#include "common/modes/catalog.hpp"
#include "common/net/invite.hpp"
#include "common/net/sockets/network.hpp"
#include "tools/sim/app/command.hpp"
#include "tools/sim/clients/client_pool.hpp"
#include "tools/sim/duel/duel_bot.hpp"

namespace stackrun::sim {
namespace {

using session::Session;

constexpr net::Time frame_time = std::chrono::milliseconds(4);

struct ConnectOptions {
  std::string invite;
  std::string room;
  std::string mode = "versus";
  std::string bot = "builtin";
  std::string name = "Bot";
  std::string server_password;
  std::string room_password;
  std::string tls = "on";
  int think_ms = 50;
  int matches = 0;
};

std::unique_ptr<bots::Bot> make_player(const ConnectOptions& options, const modes::Setup& setup) {
  if (setup.mode->game != modes::Game::tetris) {
    throw std::runtime_error("This bot plays Tetris, and the room plays " + std::string(setup.mode->name) +
                             ".");
  }
  const auto seed = static_cast<std::uint64_t>(net::steady_now().count());
  return make_duel_bot(options.bot, {.think = std::chrono::milliseconds(options.think_ms), .live = true},
                       seed);
}

void enter(Session& session, const ConnectOptions& options, const std::string& code) {
  const session::Entry entry{.password = options.room_password};
  if (!code.empty()) return session.join_room(code, entry);
  const modes::Mode* mode = modes::find_mode(options.mode);
  if (mode == nullptr) throw std::runtime_error(modes::unknown_mode_message(options.mode));
  session.quick_play(*mode, entry);
}

void play(net::Network& network, Session& session, int matches) {
  int ready_asked = -1;
  int reported = 0;
  bool announced = false;
  for (int played = 0; matches == 0 || played < matches;) {
    network.wait(frame_time);
    session.update(net::steady_now());
    if (session.status() == Session::Status::closed) throw std::runtime_error(session.close_reason());
    if (session.room() == nullptr) {
      for (const std::string& notice : session.take_notices()) throw std::runtime_error(notice);
      continue;
    }
    if (!std::exchange(announced, true))
      std::cout << "in room " << session.room()->code() << '\n' << std::flush;
    get_ready(session, ready_asked);

    const session::MatchClient* match = session.match();
    if (match == nullptr || !match->results() || match->own_seats().empty()) continue;
    if (std::exchange(reported, session.matches_seen()) == session.matches_seen()) continue;
    const pb::Results& results = *match->results();
    std::cout << "place " << results.rows(match->own_seats().front()).place() << " of " << results.rows_size()
              << '\n'
              << std::flush;
    ++played;
  }
}

int run_connect(const ConnectOptions& options) {
  const net::Invite invite = net::Invite::parse(options.invite);
  // A wrong level is refused here, and not once the room has started a match with it.
  if (options.bot.starts_with("builtin:")) make_duel_bot(options.bot, {}, 0);
  net::Network network;
  const net::DialOptions dial{.tls = options.tls == "on",
                              .trust = std::make_shared<net::Trust>("", invite.fingerprint)};
  const session::SessionOptions player{
      .name = options.name,
      .server_password = options.server_password,
      .scope = session::SimulationScope::own,
      .make_bot = [&](const modes::Setup& setup, int /*seat*/) { return make_player(options, setup); },
      .labelled_bot = true};
  Session session(network.dialer(invite.address, dial), player, net::steady_now());
  enter(session, options, options.room.empty() ? invite.room : options.room);
  try {
    play(network, session, options.matches);
  } catch (const Forfeit& forfeit) {
    throw std::runtime_error(std::string("The bot ") + forfeit.what() + ".");
  }
  return 0;
}

Action configure_connect(CLI::App& app) {
  auto options = std::make_shared<ConnectOptions>();
  app.option_defaults()->always_capture_default();
  app.add_option("SERVER", options->invite, "HOST[:PORT], or an invite, whose fingerprint is then checked")
      ->required();
  app.add_option("--room", options->room, "A room's code; otherwise quick play");
  app.add_option("--mode", options->mode, "For quick play");
  app.add_option("--bot", options->bot, "builtin, builtin:LEVEL or a Tetris Bot Protocol command");
  app.add_option("--think", options->think_ms, "Milliseconds a move")->check(CLI::Range(1, 1000));
  app.add_option("--name", options->name, "As the room sees it");
  app.add_option("--matches", options->matches, "Leave after this many; 0 stays")
      ->check(CLI::NonNegativeNumber);
  app.add_option("--password", options->server_password, "The server's")->envname("STACKRUN_PASSWORD");
  app.add_option("--room-password", options->room_password, "The room's");
  app.add_option("--tls", options->tls, "As the server has it")->check(CLI::IsMember({"on", "off"}));
  return [options] { return run_connect(*options); };
}

const Command connect_command("connect", "Seats a bot in a room on a live server", configure_connect);

}  // namespace
}  // namespace stackrun::sim
