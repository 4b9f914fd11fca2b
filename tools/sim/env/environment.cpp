#include "tools/sim/env/environment.hpp"

#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include "common/text/clean.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/state.hpp"
#include "server/rooms/game_choice.hpp"
#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::sim {
namespace {

namespace json = google::protobuf::util;

constexpr unsigned max_step_ticks = 60 * 60 * ticks_per_second;
constexpr std::size_t max_saves = 100'000;

/// An agent should not have to know that a missing number means zero. Protobuf 26 renamed that option.
template <class Options>
Options with_every_field(Options options) {
  if constexpr (requires { options.always_print_fields_with_no_presence; }) {
    options.always_print_fields_with_no_presence = true;
  } else {
    options.always_print_primitive_fields = true;
  }
  options.preserve_proto_field_names = true;
  return options;
}

pb::EnvRequest parse(const std::string& line) {
  json::JsonParseOptions options;
  options.case_insensitive_enum_parsing = true;
  pb::EnvRequest request;
  if (const auto status = json::JsonStringToMessage(line, &request, options); !status.ok()) {
    throw std::runtime_error("That is no request: " + std::string(status.message()));
  }
  return request;
}

modes::Setup setup_for(const pb::EnvRequest::Reset& request) {
  pb::Configure wanted;
  wanted.set_mode(request.mode());
  wanted.mutable_rules()->set_level(request.level());
  wanted.mutable_rules()->set_queue(request.queue());
  for (const auto& [name, value] : request.rules()) {
    pb::Rules::Value& rule = *wanted.mutable_rules()->add_values();
    rule.set_name(name);
    rule.set_value(value);
  }
  const rooms::Services services{.levels = shipped_levels};
  const rooms::GameChoice game(wanted, services);

  const std::int64_t agents = std::max(request.players(), 1U);
  const std::int64_t seats = agents + request.bots_size();
  if (seats < game.mode().min_players || seats > game.mode().max_players) {
    throw std::runtime_error(fmt::format("{} has {} to {} seats, not {}.", request.mode(),
                                         game.mode().min_players, game.mode().max_players, seats));
  }
  pb::Seat agent;
  if (request.has_handling()) *agent.mutable_handling() = request.handling();
  modes::Setup setup = game.setup_for(0, game.level_for(0));
  for (int seat = 0; seat < seats; ++seat) {
    setup.add_seat(seat < agents ? wire::decode(agent) : modes::Seat{.bot = true});
  }
  return setup;
}

}  // namespace

std::string Environment::answer(const std::string& line) {
  pb::EnvReply reply;
  try {
    reply = execute(parse(line));
  } catch (const std::runtime_error& error) {
    reply.set_error(text::clean_text(error.what(), 400));
  }
  std::string text;
  const auto status = json::MessageToJsonString(reply, &text, with_every_field(json::JsonPrintOptions()));
  if (!status.ok()) throw std::logic_error(std::string(status.message()));
  return text;
}

pb::EnvReply Environment::execute(const pb::EnvRequest& request) {
  pb::EnvReply reply;
  switch (request.body_case()) {
    case pb::EnvRequest::BODY_NOT_SET:
      throw std::runtime_error("A request is reset, step, save, restore or forget.");
    case pb::EnvRequest::kReset:
      reset(request.reset());
      if (const auto& level = episode().match.setup().level) *reply.mutable_level() = wire::encode(*level);
      break;
    case pb::EnvRequest::kStep: step(request.step()); break;
    case pb::EnvRequest::kSave: save(request.save()); break;
    case pb::EnvRequest::kForget: saved_.erase(request.forget()); return reply;
    case pb::EnvRequest::kRestore:
      if (!saved_.contains(request.restore()))
        throw std::runtime_error("Nothing is saved as \"" + request.restore() + "\".");
      begin(saved_.at(request.restore()));
  }
  const modes::MatchState& state = episode().match.state();
  *reply.mutable_state() = wire::state_of(state);
  reply.set_finished(state.finished);
  if (state.finished) *reply.mutable_results() = wire::results_of(state);
  return reply;
}

Environment::Episode& Environment::episode() {
  if (!episode_) throw std::runtime_error("Begin with a reset.");
  return *episode_;
}

void Environment::reset(const pb::EnvRequest::Reset& request) {
  if (std::ranges::any_of(request.bots(), [](unsigned skill) { return skill > bots::max_skill; })) {
    throw std::runtime_error(fmt::format("A bot's skill is from 0 to {}.", bots::max_skill));
  }
  begin({modes::Match(setup_for(request), request.seed()),
         request.seed(),
         {request.bots().begin(), request.bots().end()}});
}

void Environment::save(const std::string& name) {
  if (saved_.size() >= max_saves && !saved_.contains(name))
    throw std::runtime_error("Too much is saved; forget some.");
  // A bot's state cannot be copied. Starting the bots afresh here too makes what follows a save equal what
  // follows its restore.
  begin(saved_.insert_or_assign(name, episode()).first->second);
}

void Environment::begin(const Episode& episode) {
  episode_ = episode;
  bots_.clear();
  bots_.resize(episode.agents());
  Random seeds{episode.seed + episode.match.state().now.count};
  for (int seat = episode.agents(); const int skill : episode.bot_skills) {
    bots_.push_back(bots::make_bot(episode_->match.setup(), seat++, skill, seeds.next()));
  }
  bots_are_new_ = true;
}

void Environment::step(const pb::EnvRequest::Step& request) {
  modes::Match& match = episode().match;
  const unsigned ticks = request.has_ticks() ? request.ticks() : 1;
  if (ticks < 1 || ticks > max_step_ticks)
    throw std::runtime_error(fmt::format("A step is 1 to {} ticks.", max_step_ticks));

  bots::SeatInputs inputs;
  for (const pb::EnvRequest::SeatInput& wanted : request.inputs()) {
    if (std::cmp_greater_equal(wanted.seat(), episode().agents()))
      throw std::runtime_error("That seat is not the agent's.");
    pb::Input message;
    message.set_key(wanted.key());
    message.set_down(wanted.down() || !wanted.has_down());
    message.set_x(wanted.x());
    message.set_y(wanted.y());
    const Input input = wire::decode(message);
    inputs.push_back({static_cast<int>(wanted.seat()), input});
    if (!wanted.has_down() && input.down) inputs.push_back({inputs.back().seat, {.key = input.key}});
  }

  if (std::exchange(bots_are_new_, false)) {
    for (int seat = episode().agents(); seat < std::ssize(bots_); ++seat) {
      inputs.push_back({seat, {.key = Key::release_all}});
    }
  }
  for (unsigned tick = 0; tick < ticks && !match.finished(); ++tick) {
    bots::ask_bots(bots_, match, inputs);
    match.play_tick(inputs);
    inputs.clear();
  }
}

}  // namespace stackrun::sim
