#include "tests/unit/screens/player.hpp"

#include "client/screens/lobby_screen.hpp"
#include "client/screens/visit_screen.hpp"

namespace stackrun::screens {
namespace {

platform::Fonts& fonts() {
  static platform::Fonts shared;
  return shared;
}

}  // namespace

Player::Player(sim::VirtualServer& server, const std::string& name)
    : settings{.name = name}, canvas(fonts()), shell(*this, audio, settings, canvas), server_(server) {
  update();
}

void Player::update() { shell.update(now.value_or(server_.now()), window_px); }

void Player::run(int frames, Player* other) {
  for (int frame = 0; frame < frames; ++frame) {
    for (int step = 0; step < sim::VirtualServer::steps_per_tick; ++step) server_.step();
    update();
    if (other != nullptr) other->update();
  }
}

void Player::watch(int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    run(1);
    shell.draw();
  }
}

std::string Player::await(std::string_view start, Player* other) {
  for (int frame = 0; frame < 120 * ticks_per_second; ++frame, run(1, other)) {
    for (; !log_.empty(); log_.pop_front()) {
      if (!log_.front().starts_with(start)) continue;
      std::string rest = log_.front().substr(start.size());
      log_.pop_front();
      return rest;
    }
  }
  throw std::runtime_error("The log never said \"" + std::string(start) + "\" on " + std::string(screen()) +
                           ".");
}

void Player::tap(std::string_view key, int pad) {
  down(key, pad);
  up(key, pad);
}

void Player::type(std::string_view ascii) {
  for (const char letter : ascii) shell.handle({.type = EventType::text, .text = {letter}});
}

void Player::choose(std::string_view control, int pad) {
  shell.draw();
  for (int moves = 0; shell.top().memory.focus != control; ++moves) {
    if (moves > 100)
      throw std::runtime_error(std::string(screen()) + " has no " + std::string(control) + ".");
    tap(pad == 0 ? "Tab" : "PadRB", pad);
  }
  tap(pad == 0 ? "Enter" : "PadA", pad);
}

void Player::click(std::string_view control) {
  shell.draw();
  const std::vector<Place>& places = shell.top().memory.places;
  const Place& place = places.at(std::ranges::find(places, control, &Place::id) - places.begin());
  const Vec2 at = place.area.centre() * (window_px.x / shell.context().area.width);
  for (const EventType type : {EventType::mouse_down, EventType::mouse_up})
    shell.handle({.type = type, .position_px = at});
}

void Player::play(const SoloGame& solo) {
  visit_alone(shell.context(),
              [this, solo](Visit& visit) { play_solo(shell.context(), *(visit_ = &visit), solo); });
  await("play");
  run(2);
}

void Player::connect() {
  visit_server(shell.context(), {{"example.org"}},
               [this](Visit& visit) { open_lobby(shell.context(), *(visit_ = &visit)); });
  await("screen lobby");
  run(10);
}

std::string Player::picture() {
  shell.draw();
  const auto bytes = std::as_bytes(canvas.vertices());
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

const modes::World& Player::shown_world(int own_seat) {
  const session::Scene scene = session().match()->scene();
  return *scene.worlds[scene.setup->mode->world_of(scene.own_seats.at(own_seat))].after;
}

}  // namespace stackrun::screens
