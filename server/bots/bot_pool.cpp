#include "server/bots/bot_pool.hpp"

#include <array>

#include <spdlog/spdlog.h>

namespace stackrun::house_bots {
namespace {

/// By skill, from 1.
constexpr std::array<const char*, bots::max_skill> names = {"Pebble", "Brick", "Boulder", "Tower", "Summit"};

/// All bots share one thread, of which one at the top skill takes up to 3%. Any more play one level lower.
constexpr int max_top_bots = 16;

/// Gives false once the bot has no room to play in. A refusal can only be of its request to enter.
bool keep_playing(session::Session& bot, net::Time now) {
  try {
    bot.update(now);
  } catch (const std::exception& fault) {
    spdlog::error("a bot left because of a fault: {}", fault.what());
    return false;
  }
  return bot.status() == session::Session::Status::connecting ||
         (bot.status() == session::Session::Status::online && bot.take_notices().empty());
}

}  // namespace

BotPool::BotPool(net::Dialer dial, int max_bots, std::function<std::uint64_t()> entropy,
                 std::function<void()> on_request)
    : dial_(std::move(dial)),
      max_bots_(max_bots),
      entropy_(std::move(entropy)),
      on_request_(std::move(on_request)) {}

bool BotPool::add(const std::string& room_code, const std::string& password, int skill) {
  {
    const std::scoped_lock lock(mutex_);
    if (count_ >= max_bots_) return false;
    ++count_;
    requests_.push_back({room_code, password, skill});
  }
  if (on_request_) on_request_();
  return true;
}

bool BotPool::update(const std::function<net::Time()>& clock) {
  const auto gone = bots_.remove_if([&](Bot& bot) { return !keep_playing(bot.session, clock()); });
  std::vector<Request> requests;
  {
    const std::scoped_lock lock(mutex_);
    count_ -= static_cast<int>(gone);
    requests.swap(requests_);
  }
  for (const Request& request : requests) add_bot(request, clock());
  return !bots_.empty();
}

void BotPool::add_bot(const Request& request, net::Time now) {
  const bool at_limit = std::ranges::count(bots_, bots::max_skill, &Bot::skill) >= max_top_bots;
  const int skill = std::min(request.skill, bots::max_skill - (at_limit ? 1 : 0));
  const session::SessionOptions options{
      .name = names.at(skill - 1),
      .scope = session::SimulationScope::own,
      .make_bot = [this, skill](const modes::Setup& setup,
                                int seat) { return bots::make_bot(setup, seat, skill, entropy_()); },
      .labelled_bot = true};
  bots_.emplace_back(dial_, options, now, skill)
      .session.join_room(request.room_code, {.password = request.password});
}

}  // namespace stackrun::house_bots
