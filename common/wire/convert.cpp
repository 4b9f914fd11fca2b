#include "common/wire/convert.hpp"

#include <algorithm>

#include "common/modes/catalog.hpp"
#include "common/text/clean.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::wire {
namespace {

static_assert(pb::Key_MAX == static_cast<int>(Key::last));

constexpr unsigned max_team = 255;
constexpr unsigned max_round = 1000;

pb::Handling encode_handling(const tetris::Handling& handling) {
  pb::Handling message;
  message.set_das_ms(handling.das_ms);
  message.set_arr_ms(handling.arr_ms);
  message.set_soft_drop_factor(handling.soft_drop_factor);
  message.set_das_cut_ms(handling.das_cut_ms);
  message.set_reversal_drops_charge(handling.reversal_drops_charge);
  message.set_guard_hard_drop(handling.guard_hard_drop);
  message.set_soft_drop_first(handling.soft_drop_first);
  message.set_guard_soft_drop(handling.guard_soft_drop);
  message.set_initial_hold(handling.initial_hold);
  message.set_initial_rotation(handling.initial_rotation);
  return message;
}

tetris::Handling decode_handling(const pb::Handling& message) {
  return tetris::Handling{.das_ms = message.das_ms(),
                          .arr_ms = message.arr_ms(),
                          .soft_drop_factor = message.soft_drop_factor(),
                          .das_cut_ms = message.das_cut_ms(),
                          .reversal_drops_charge = message.reversal_drops_charge(),
                          .guard_hard_drop = message.guard_hard_drop(),
                          .soft_drop_first = message.soft_drop_first(),
                          .guard_soft_drop = message.guard_soft_drop(),
                          .initial_hold = message.initial_hold(),
                          .initial_rotation = message.initial_rotation()}
      .clamped();
}

}  // namespace

pb::Input encode(const Input& input) {
  pb::Input message;
  message.set_key(static_cast<pb::Key>(input.key));
  message.set_down(input.down);
  message.set_x(input.at.x);
  message.set_y(input.at.y);
  return message;
}

Input decode(const pb::Input& message) {
  if (!pb::Key_IsValid(message.key()))
    throw ProtocolError("There is no key " + std::to_string(message.key()) + ".");
  const Input input{
      .key = static_cast<Key>(message.key()), .down = message.down(), .at = {message.x(), message.y()}};
  if (!is_valid_point(input.at)) throw ProtocolError("The pointer is out of range.");
  return input.canonical();
}

pb::Event encode(const Event& event) {
  pb::Event message;
  message.set_kind(event.kind);
  message.mutable_args()->Add(event.args.begin(), event.args.end());
  return message;
}

Event decode(const pb::Event& message) {
  Event event{.kind = static_cast<std::uint8_t>(message.kind())};
  if (message.kind() != event.kind || message.args_size() > std::ssize(event.args)) {
    throw ProtocolError("An event is malformed.");
  }
  std::ranges::copy(message.args(), event.args.begin());
  return event;
}

pb::Seat encode(const modes::Seat& seat) {
  pb::Seat message;
  message.set_name(seat.name);
  if (seat.team != modes::any_team) message.set_team(seat.team);
  *message.mutable_handling() = encode_handling(seat.handling);
  message.set_bot(seat.bot);
  return message;
}

modes::Seat decode(const pb::Seat& message) {
  if (message.team() > max_team) throw ProtocolError("There is no such team.");
  return {.name = text::clean_text(message.name(), max_name_characters),
          .team = message.has_team() ? static_cast<int>(message.team()) : modes::any_team,
          .handling = message.has_handling() ? decode_handling(message.handling()) : tetris::Handling{},
          .bot = message.bot()};
}

pb::Rules encode(const modes::Rules& rules) {
  pb::Rules message;
  for (const modes::RuleInfo& rule : modes::rule_table()) {
    pb::Rules::Value& value = *message.add_values();
    value.set_name(std::string(rule.name));
    value.set_value(rules.*rule.field);
  }
  message.set_level(rules.level);
  message.set_queue(rules.queue);
  return message;
}

modes::Rules decode(const pb::Rules& message) {
  modes::Rules rules{.level = message.level(), .queue = message.queue()};
  for (const pb::Rules::Value& value : message.values()) {
    const modes::RuleInfo* rule = modes::find_rule(value.name());
    if (rule == nullptr)
      throw ProtocolError("There is no rule \"" + text::clean_text(value.name(), 40) + "\".");
    rules.*rule->field = value.value();
  }
  if (const std::string problem = modes::rules_problem(rules); !problem.empty()) throw ProtocolError(problem);
  return rules;
}

const modes::Mode& decode_mode(const std::string& name) {
  const modes::Mode* mode = modes::find_mode(name);
  if (mode == nullptr) throw ProtocolError(modes::unknown_mode_message(text::clean_text(name, 40)));
  return *mode;
}

pb::Setup encode(const modes::Setup& setup) {
  pb::Setup message;
  message.set_mode(std::string(setup.mode->name));
  *message.mutable_rules() = encode(setup.rules);
  for (const modes::Seat& seat : setup.seats) *message.add_seats() = encode(seat);
  message.set_round(setup.round);
  message.set_rules_version(setup.rules_version());
  return message;
}

modes::Setup decode(const pb::Setup& message, std::shared_ptr<const platformer::Level> known_level) {
  modes::Setup setup{.mode = &decode_mode(message.mode()), .rules = decode(message.rules())};
  if (message.seats().empty() || message.seats_size() > setup.mode->max_players ||
      message.round() > max_round) {
    throw ProtocolError("The match has an impossible number of players or rounds.");
  }
  if (const std::string problem = modes::version_problem(*setup.mode, message.rules_version());
      !problem.empty()) {
    throw ProtocolError(problem);
  }
  setup.chosen_version = static_cast<int>(message.rules_version());
  if (setup.mode->needs_level()) {
    setup.level =
        known_level ? std::move(known_level) : std::make_shared<platformer::Level>(decode(message.level()));
  }
  for (const pb::Seat& seat : message.seats()) setup.seats.push_back(decode_seated(seat));
  setup.round = static_cast<int>(message.round());
  return setup;
}

modes::Seat decode_seated(const pb::Seat& message) {
  if (!message.has_team()) throw ProtocolError("A seat in play has no team.");
  return decode(message);
}

pb::Keyframe keyframe_of(const modes::World& world, int index) {
  pb::Keyframe message;
  message.set_world(index);
  const Numbers state = world.save();
  message.mutable_state()->Add(state.begin(), state.end());
  return message;
}

void load_keyframe(modes::World& world, const pb::Keyframe& message) {
  if (!world.load({message.state().data(), static_cast<std::size_t>(message.state_size())})) {
    throw ProtocolError("A keyframe is no valid state.");
  }
}

pb::Standings standings_of(const modes::MatchState& state) {
  pb::Standings message;
  for (std::size_t seat = 0; seat < state.standings.size(); ++seat) {
    message.add_places(state.standings[seat].place);
    if (!state.present[seat]) message.add_absent(seat);
  }
  return message;
}

pb::Results results_of(const modes::MatchState& state) {
  pb::Results message;
  for (const modes::Standing& standing : state.standings) {
    pb::Results::Row& row = *message.add_rows();
    row.set_place(standing.place);
    if (standing.score) row.set_score(*standing.score);
  }
  return message;
}

pb::Snapshot snapshot_of(const modes::MatchState& state) {
  pb::Snapshot message;
  *message.mutable_setup() = encode(state.setup);
  message.set_tick(state.now.count);
  for (int index = 0; index < std::ssize(state.worlds); ++index) {
    *message.add_worlds() = keyframe_of(state.worlds[index], index);
  }
  *message.mutable_standings() = standings_of(state);
  return message;
}

}  // namespace stackrun::wire
