// Runs a scenario on one Tetris world, whose garbage comes from the file.
#include <cmath>
#include <map>
#include <sstream>

#include "common/modes/tetris_referee.hpp"
#include "tools/sim/script/scenario_game.hpp"

namespace stackrun::sim {
namespace {

using namespace tetris;
using nlohmann::json;

struct Switch {
  const char* key;
  bool Handling::*field;
};
constexpr std::array switches = {Switch{"reversal_drops_charge", &Handling::reversal_drops_charge},
                                 Switch{"guard_hard_drop", &Handling::guard_hard_drop},
                                 Switch{"soft_drop_first", &Handling::soft_drop_first},
                                 Switch{"guard_soft_drop", &Handling::guard_soft_drop},
                                 Switch{"initial_hold", &Handling::initial_hold},
                                 Switch{"initial_rotation", &Handling::initial_rotation}};

Handling read_handling(ScenarioFile& settings) {
  Handling handling;
  const Handling least = Handling{0, 0, 1, 0}.clamped();
  const Handling most = Handling{INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}.clamped();
  const auto read = [&](const std::string& key, std::int32_t Handling::*field) {
    handling.*field = settings.integer(key, handling.*field, least.*field, most.*field);
  };
  read("das_ms", &Handling::das_ms);
  read("arr_ms", &Handling::arr_ms);
  read("das_cut_ms", &Handling::das_cut_ms);
  if (settings.value("soft_drop").is_string()) {
    settings.choice("soft_drop", 0, std::array<std::string_view, 1>{"instant"});
    handling.soft_drop_factor = Handling::instant;
  } else {
    read("soft_drop", &Handling::soft_drop_factor);
  }
  for (const auto& [key, field] : switches) handling.*field = settings.flag(key, handling.*field);
  return handling;
}

std::optional<Gravity> read_gravity(ScenarioFile& settings) {
  const json& rows = settings.value("gravity");
  if (rows.is_null()) return std::nullopt;
  if (!rows.is_number() || rows < 0 || rows > max_gravity / one_row)
    throw wrong_value("gravity", "0 to 20 rows a tick", rows);
  return static_cast<Gravity>(std::lround(rows.get<double>() * one_row));
}

std::multimap<int, Event> read_garbage(ScenarioFile& settings) {
  std::multimap<int, Event> by_tick;
  for (const std::string& entry : settings.texts("garbage")) {
    std::istringstream words(entry);
    int tick = 0;
    int lines = 0;
    int hole = 0;
    const bool read = words >> tick >> lines >> hole && (words >> std::ws).eof();
    if (!read || tick < 0 || lines < 1 || lines > GarbageBatch::max_lines || hole < 0 ||
        hole >= board_width) {
      throw wrong_value("each of garbage", "a tick, 1 to 255 lines and a column from 0 to 9, as in \"5 4 0\"",
                        entry);
    }
    by_tick.emplace(tick, make_event(EventKind::garbage, {lines, hole, no_seat}));
  }
  return by_tick;
}

json describe(const Piece& piece) {
  constexpr std::array facings = {"0", "R", "2", "L"};
  return {{"shape", std::string{letter_of(piece.shape)}},
          {"facing", facings[static_cast<int>(piece.facing)]},
          {"x", piece.low().x},
          {"y", piece.low().y}};
}

class TetrisGame final : public ScenarioGame {
 public:
  TetrisGame(ScenarioFile& settings, modes::Setup setup, std::uint64_t seed)
      : randomizer_(Random{seed}, parse_shapes(settings.text("queue")), modes::tetris_version(setup)),
        garbage_(read_garbage(settings)) {
    setup.seats = {{.handling = read_handling(settings)}};
    // The mode's own referee prepares the board, but the pieces are the scenario's.
    world_ = modes::Match(setup, seed).world(0).as<World>();
    world_.falling.reset();
    world_.queue.clear();
    world_.undo_history.clear();
    world_.drawn = 0;
    world_.config.fixed_gravity = read_gravity(settings);
    if (!settings.value("board").is_null()) world_.stack = parse_stack(settings.texts("board"));
    const std::vector<Shape> hold = parse_shapes(settings.text("hold"));
    if (hold.size() > 1) throw wrong_value("hold", "one piece", settings.value("hold"));
    if (!hold.empty()) world_.hold = hold.front();
    randomizer_.reset(0);
    deliver();
  }

  int players() const override { return 1; }

  std::span<const Key> keys() const override {
    static constexpr std::array all = {Key::left, Key::right,      Key::soft_drop, Key::hard_drop,
                                       Key::cw,   Key::ccw,        Key::half,      Key::hold,
                                       Key::undo, Key::release_all};
    return all;
  }

  void apply(const Input& input) override { world_.apply(input, cues_); }

  void step() override {
    world_.step(cues_);
    deliver();
    cues_.clear();
  }

  json state() const override {
    constexpr std::array statuses = {"playing", "lost", "finished"};
    const Stats& stats = world_.stats;
    return {{"board", board_rows(world_.stack.board)},
            {"lines", stats.lines},
            {"score", stats.score},
            {"attack", stats.attack},
            {"sent", world_.garbage.sent},
            {"pending", world_.garbage.pending_lines()},
            {"pieces", stats.pieces},
            {"finesse_faults", stats.finesse_faults},
            {"level", world_.level()},
            {"combo", std::max<int>(world_.chain.combo, 0)},
            {"back_to_back", std::max<int>(world_.chain.back_to_back, 0)},
            {"hold", world_.hold ? std::string{letter_of(*world_.hold)} : ""},
            {"piece", world_.falling ? describe(world_.falling->piece) : json()},
            {"status", statuses[static_cast<int>(world_.status)]}};
  }

  void normalise(json& expected) const override {
    if (!expected.contains("board")) return;
    json& rows = expected["board"];
    if (!rows.is_array() ||
        !std::all_of(rows.begin(), rows.end(), [](const json& row) { return row.is_string(); })) {
      throw wrong_value("expect.board", "a list of rows in quotes", rows);
    }
    rows = board_rows(parse_stack(rows.get<std::vector<std::string>>()).board);
  }

 private:
  void deliver() {
    while (const std::optional<Event> pieces = randomizer_.deal(0, world_.drawn))
      world_.apply(*pieces, cues_);
    const auto [first, end] = garbage_.equal_range(world_.tick.count);
    for (auto entry = first; entry != end; ++entry) world_.apply(entry->second, cues_);
  }

  World world_;
  modes::BagRandomizer randomizer_;
  std::multimap<int, Event> garbage_;
  Cues cues_;
};

}  // namespace

std::unique_ptr<ScenarioGame> make_tetris_game(ScenarioFile& settings, modes::Setup setup,
                                               std::uint64_t seed) {
  return std::make_unique<TetrisGame>(settings, std::move(setup), seed);
}

}  // namespace stackrun::sim
