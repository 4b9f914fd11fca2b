#include "tools/sim/script/scenario.hpp"

#include <map>
#include <sstream>

#include "common/modes/catalog.hpp"
#include "tools/sim/script/scenario_game.hpp"
#include "tools/sim/script/text_file.hpp"

namespace stackrun::sim {
namespace {

using nlohmann::json;

constexpr int most_ticks = 3600 * ticks_per_second;

modes::Setup read_setup(ScenarioFile& settings) {
  settings.require("mode");
  const std::string name = settings.text("mode");
  modes::Setup setup = {.mode = modes::find_mode(name)};
  if (setup.mode == nullptr) throw std::invalid_argument(modes::unknown_mode_message(name));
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
    if (!read || tick < 0 || (sign != '+' && sign != '-')) {
      throw wrong_value("each of keys", "a tick, then + or - and a key, as in \"5 +left\"", entry);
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

ScenarioResult run(ScenarioFile settings, const std::filesystem::path& folder, const Tracer& trace) {
  if (const int version = settings.integer("version", scenario_version, 1, INT32_MAX);
      version > scenario_version) {
    throw std::invalid_argument("it has version " + std::to_string(version) +
                                ", and this program reads version " + std::to_string(scenario_version));
  }
  const modes::Setup setup = read_setup(settings);
  if (setup.mode->game == modes::Game::climb)
    throw std::invalid_argument("climb has no scenarios; stackrun-sim env can step it");
  settings.require("ticks");
  const int ticks = settings.integer("ticks", 0, 0, most_ticks);
  const int seed = settings.integer("seed", 1, 0, INT32_MAX);
  const std::unique_ptr<ScenarioGame> game = setup.mode->game == modes::Game::tetris
                                                 ? make_tetris_game(settings, setup, seed)
                                                 : make_platformer_game(settings, setup, seed, folder);
  const std::multimap<int, Input> keys = read_keys(settings, *game);
  json expected = settings.value("expect");
  if (!expected.is_null() && !expected.is_object()) throw wrong_value("expect", "a table", expected);
  game->normalise(expected);
  settings.check_all_read();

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
