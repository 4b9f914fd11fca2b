#include "tools/sim/script/scenario.hpp"

#include <map>
#include <sstream>

#include "common/core/held_keys.hpp"
#include "common/modes/catalog.hpp"
#include "tools/sim/script/scenario_game.hpp"
#include "tools/sim/script/text_file.hpp"

namespace stackrun::sim {
namespace {

using nlohmann::json;

constexpr int most_ticks = 3600 * ticks_per_second;
constexpr int countdown_ticks = 3 * ticks_per_second;

modes::Setup read_setup(ScenarioFile& settings) {
  settings.require("mode");
  const std::string name = settings.text("mode");
  modes::Setup setup = {.mode = modes::find_mode(name)};
  if (setup.mode == nullptr) throw std::invalid_argument(modes::unknown_mode_message(name));
  const int newest = setup.rules_version();
  setup.chosen_version = settings.integer("rules_version", newest, 1, newest);
  for (const modes::RuleInfo& rule : modes::rule_table()) {
    const std::string key(rule.name);
    int& value = setup.rules.*rule.field;
    value = rule.choices.empty() ? settings.integer(key, value, rule.min, rule.max)
                                 : rule.min + settings.choice(key, value - rule.min, rule.choices);
  }
  return setup;
}

/// By tick, and within a tick in the file's order.
std::multimap<int, Input> read_keys(ScenarioFile& settings, const ScenarioGame& game) {
  std::multimap<int, Input> by_tick;
  for (const std::string& entry : settings.texts("keys")) {
    std::istringstream words(lower_case(entry));
    int tick = 0;
    char sign = 0;
    std::string name;
    int player = 0;
    bool read = static_cast<bool>(words >> tick >> sign >> name);
    if (read && !(words >> std::ws).eof()) read = words >> player && (words >> std::ws).eof();
    if (!read || (sign != '+' && sign != '-')) {
      throw wrong_value("each of keys", "a tick, then + or - and a key, as in \"5 +left\"", entry);
    }
    if (tick < -countdown_ticks) {
      throw wrong_value("the tick in keys",
                        "at least " + std::to_string(-countdown_ticks) + ", where the countdown begins",
                        entry);
    }
    if (player < 0 || player >= game.players()) {
      throw wrong_value("the player in keys", "from 0 to " + std::to_string(game.players() - 1), entry);
    }
    const std::optional<Key> key = key_named(name);
    if (!key || std::ranges::count(game.keys(), *key) == 0) {
      std::string wanted = "one of";
      for (const Key known : game.keys()) wanted += " " + std::string(key_name(known));
      throw wrong_value("a key", wanted, name);
    }
    by_tick.emplace(tick, Input{static_cast<std::uint8_t>(player), *key, sign == '+'});
  }
  return by_tick;
}

/// Removes the keys before tick 0, and tells the game of those that are still down, as a client does.
void play_countdown(std::multimap<int, Input>& keys, ScenarioGame& game) {
  std::vector<HeldKeys> held(game.players());
  for (auto key = keys.begin(); key != keys.end() && key->first < 0; key = keys.erase(key)) {
    held[key->second.player].apply(key->second, {key->first});
  }
  for (int player = 0; player < game.players(); ++player) {
    for (Input input : held[player].inputs_at_start({})) {
      input.player = static_cast<std::uint8_t>(player);
      game.apply(input);
    }
  }
}

/// A table expects only the fields that it names.
void compare(const json& expected, const json& actual, const std::string& path, ScenarioResult& result) {
  if (expected.is_object() && actual.is_object()) {
    for (const auto& entry : expected.items()) {
      const std::string name = path.empty() ? entry.key() : path + "." + entry.key();
      if (!actual.contains(entry.key()))
        throw std::invalid_argument("expect names " + name + ", which is not printed");
      compare(entry.value(), actual.at(entry.key()), name, result);
    }
  } else if (expected.is_array() && actual.is_array() && !expected.empty() &&
             expected.size() == actual.size()) {
    for (std::size_t index = 0; index < expected.size(); ++index) {
      compare(expected[index], actual[index], path + "[" + std::to_string(index) + "]", result);
    }
  } else {
    ++result.expectations;
    if (expected != actual)
      result.differences.push_back(path + " is " + actual.dump() + ", not " + expected.dump());
  }
}

std::string as_text(const json& state) {
  std::string text;
  for (const auto& entry : state.items()) {
    const auto plain = [](const json& value) {
      return value.is_string() ? value.get<std::string>() : value.dump();
    };
    text += entry.key() + (entry.value().is_array() ? ":\n" : ": " + plain(entry.value()) + "\n");
    if (!entry.value().is_array()) continue;
    for (const json& element : entry.value()) text += "  " + plain(element) + "\n";
  }
  return text;
}

std::unique_ptr<ScenarioGame> make_game(ScenarioFile& settings, const modes::Setup& setup,
                                        const std::filesystem::path& folder) {
  const int seed = settings.integer("seed", 1, 0, INT32_MAX);
  switch (setup.mode->game) {
    case modes::Game::tetris: return make_tetris_game(settings, setup, seed);
    case modes::Game::platformer: return make_platformer_game(settings, setup, seed, folder);
    case modes::Game::climb: break;
  }
  throw std::invalid_argument(std::string(setup.mode->name) +
                              " has no scenarios; stackrun-sim env can step it");
}

ScenarioResult run(ScenarioFile settings, const std::filesystem::path& folder, const Tracer& trace) {
  if (const int version = settings.integer("version", scenario_version, 1, INT32_MAX);
      version > scenario_version) {
    throw std::invalid_argument("it has version " + std::to_string(version) +
                                ", and this program reads version " + std::to_string(scenario_version));
  }
  const std::unique_ptr<ScenarioGame> game = make_game(settings, read_setup(settings), folder);
  settings.require("ticks");
  const int ticks = settings.integer("ticks", 0, 0, most_ticks);
  std::multimap<int, Input> keys = read_keys(settings, *game);
  json expected = settings.value("expect");
  if (!expected.is_null() && !expected.is_object()) throw wrong_value("expect", "a table", expected);
  game->normalise(expected);
  settings.check_all_read();

  play_countdown(keys, *game);
  auto key = keys.begin();
  const auto press_until = [&](int tick) {
    for (; key != keys.end() && key->first <= tick; ++key) game->apply(key->second);
  };
  const auto state_at = [&](int tick) {
    json state = game->state();
    state["tick"] = tick;
    return state;
  };
  for (int tick = 0; tick < ticks; ++tick) {
    press_until(tick);
    game->step();
    if (tick + 1 == ticks) press_until(ticks);
    if (trace) trace(state_at(tick + 1).dump());
  }
  const json state = state_at(ticks);
  ScenarioResult result = {state.dump(), as_text(state)};
  if (!expected.is_null()) compare(expected, state, "", result);
  return result;
}

}  // namespace

ScenarioResult run_scenario(const std::filesystem::path& file, const Tracer& trace) {
  const std::string text = read_text_file(file);
  try {
    return run(ScenarioFile(text), file.parent_path(), trace);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(file.string() + ": " + error.what());
  }
}

}  // namespace stackrun::sim
