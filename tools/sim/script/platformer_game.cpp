// Runs a scenario as a platformer match.
#include "common/levels/load.hpp"
#include "common/modes/platformer_match.hpp"
#include "tools/sim/script/scenario_game.hpp"

namespace stackrun::sim {
namespace {

using nlohmann::json;

json describe(const platformer::Body& body) {
  // A Fixed speed has as many steps as a second has ticks squared.
  return {{"x", body.box.x},
          {"y", body.box.y},
          {"speed_x", body.speed.x.steps / ticks_per_second},
          {"speed_y", body.speed.y.steps / ticks_per_second}};
}

json describe(const platformer::Player& player) {
  constexpr std::array lives = {"absent", "alive", "dead", "finished"};
  json runner = describe(player.runner.body);
  runner.update(
      {{"life", lives[static_cast<int>(player.life)]}, {"score", player.score}, {"coins", player.coins}});
  return runner;
}

class PlatformerGame final : public ScenarioGame {
 public:
  PlatformerGame(const modes::Setup& setup, std::uint64_t seed) : match_(setup, seed) {}

  int players() const override { return static_cast<int>(match_.setup().seats.size()); }

  std::span<const Key> keys() const override {
    static constexpr std::array all = {Key::left, Key::right, Key::up,    Key::down,
                                       Key::jump, Key::dash,  Key::retry, Key::release_all};
    return all;
  }

  void apply(const Input& input) override { inputs_.push_back({input.player, input}); }
  void step() override { match_.play_tick(std::exchange(inputs_, {})); }

  json state() const override {
    json state = {{"runners", json::array()}, {"props", json::array()}};
    for (int seat = 0; seat < players(); ++seat) {
      const modes::Mode& mode = *match_.setup().mode;
      state["runners"].push_back(describe(world(mode.world_of(seat)).players.at(mode.player_of(seat))));
    }
    for (const platformer::Prop& prop : world(0).props) {
      state["props"].push_back(describe(prop.body));
      state["props"].back()["kind"] = prop.kind == platformer::ObjectKind::crate ? "crate" : "ball";
    }
    return state;
  }

 private:
  const platformer::World& world(int index) const { return modes::platformer_world(match_.state(), index); }

  modes::Match match_;
  std::vector<modes::Match::SeatInput> inputs_;
};

}  // namespace

std::unique_ptr<ScenarioGame> make_platformer_game(ScenarioFile& settings, modes::Setup setup,
                                                   std::uint64_t seed, const std::filesystem::path& folder) {
  settings.require("level");
  const std::filesystem::path file = folder / settings.text("level");
  setup.level = std::make_shared<const platformer::Level>(levels::load_map(file).level);
  if (const std::vector<std::string> problems = platformer::level_problems(*setup.level); !problems.empty()) {
    throw std::invalid_argument(file.string() + ": " + problems.front());
  }
  const int players = settings.integer("players", 1, 1, setup.mode->max_players);
  for (int seat = 0; seat < players; ++seat) setup.add_seat();
  return std::make_unique<PlatformerGame>(setup, seed);
}

}  // namespace stackrun::sim
