#include "tests/unit/screens/test_client.hpp"

#include "client/platform/desktop/system_fonts.hpp"
#include "client/screens/menus/connect_screen.hpp"
#include "client/screens/menus/lobby_screen.hpp"
#include "client/screens/menus/title_screen.hpp"

namespace stackrun::screens {
namespace {

platform::Fonts& fonts() {
  static platform::SystemFonts shared;
  return shared;
}

}  // namespace

TestClient::TestClient(sim::VirtualServer& server, const std::string& name)
    : settings{.name = name}, canvas(fonts()), manager(*this, audio, settings, canvas), server_(server) {
  open_title(manager.context());
  update();
}

void TestClient::update() { manager.update(now.value_or(server_.now()), window_px); }

void TestClient::run(int frames, TestClient* other) {
  for (int frame = 0; frame < frames; ++frame) {
    for (int step = 0; step < sim::VirtualServer::steps_per_tick; ++step) server_.step();
    update();
    if (other != nullptr) other->update();
  }
}

void TestClient::watch(int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    run(1);
    manager.draw();
  }
}

std::string TestClient::await(std::string_view start, TestClient* other) {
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

void TestClient::tap(std::string_view key, int pad) {
  down(key, pad);
  up(key, pad);
}

void TestClient::type(std::string_view ascii) {
  for (const char letter : ascii) manager.handle({.type = EventType::text, .text = {letter}});
}

void TestClient::choose(std::string_view control, int pad) {
  manager.draw();
  for (int moves = 0; manager.top().menu_state.focus != control; ++moves) {
    if (moves > 100)
      throw std::runtime_error(std::string(screen()) + " has no " + std::string(control) + ".");
    tap(pad == 0 ? "Tab" : "PadRB", pad);
  }
  tap(pad == 0 ? "Enter" : "PadA", pad);
}

void TestClient::click(std::string_view control) {
  manager.draw();
  const std::vector<ControlLayout>& controls = manager.top().menu_state.controls;
  const ControlLayout& found =
      controls.at(std::ranges::find(controls, control, &ControlLayout::id) - controls.begin());
  const Vec2 at = found.area.centre() * (window_px.x / manager.context().area.width);
  for (const EventType type : {EventType::mouse_down, EventType::mouse_up})
    manager.handle({.type = type, .position_px = at});
}

void TestClient::play(const SoloGame& solo) {
  connect_for_solo(manager.context(), [this, solo](ServerContext& server_context) {
    play_solo(manager.context(), *(server_context_ = &server_context), solo);
  });
  await("play");
  run(2);
}

void TestClient::connect() {
  connect_to_server(manager.context(), {{"example.org"}}, [this](ServerContext& server_context) {
    open_lobby(manager.context(), *(server_context_ = &server_context));
  });
  await("screen lobby");
  run(10);
}

std::string TestClient::picture() {
  manager.draw();
  const auto bytes = std::as_bytes(canvas.vertices());
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

const modes::World& TestClient::shown_world(int own_seat) {
  const session::Scene scene = session().match()->scene();
  return *scene.worlds[scene.setup->mode->world_of(scene.own_seats.at(own_seat))].after;
}

}  // namespace stackrun::screens
