#include "server/bots/bot_pool.hpp"

#include <array>

#include <spdlog/spdlog.h>

namespace stackrun::house_bots {
namespace {

/// By skill, from 1.
constexpr std::array<const char*, bots::max_skill> names = {"Pebble", "Brick", "Boulder", "Tower", "Summit"};

/// All bots share one thread, of which one at the top skill takes up to 3%. Any more play one level lower.
constexpr int max_top_bots = 16;
/// So that one address's bots cannot slow another's.
constexpr net::Time max_search_per_frame = std::chrono::milliseconds(4);

/// A bot that does nothing while it may not search.
class ThrottledBot final : public bots::Bot {
 public:
  ThrottledBot(std::unique_ptr<bots::Bot> bot, const bool& may_search)
      : bot_(std::move(bot)), may_search_(may_search) {}

  void act(const modes::World& world, std::vector<Input>& inputs) override {
    if (may_search_ || !bot_->searches()) bot_->act(world, inputs);
  }

 private:
  std::unique_ptr<bots::Bot> bot_;
  const bool& may_search_;
};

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

BotPool::BotPool(net::Dialer dial, const rooms::Services& services, int max_bots,
                 std::function<void()> on_request)
    : dial_(std::move(dial)), services_(services), on_request_(std::move(on_request)), max_bots_(max_bots) {}

bool BotPool::add(rooms::BotRequest request) {
  {
    const std::scoped_lock lock(mutex_);
    if (count_ >= max_bots_) return false;
    ++count_;
    requests_.push_back(std::move(request));
  }
  if (on_request_) on_request_();
  return true;
}

void BotPool::set_max_bots(int max_bots) {
  const std::scoped_lock lock(mutex_);
  max_bots_ = max_bots;
}

template <class Work>
net::Time BotPool::work_for(Owner& owner, Work work) {
  const net::Time start = services_.clock();
  owner.may_search = !owner.share->is_limited() || (owner.share->cpu(start) == rooms::Usage::low &&
                                                    owner.spent_in_frame < max_search_per_frame);
  work(start);
  const net::Time spent = services_.clock() - start;
  owner.spent_in_frame += spent;
  owner.share->charge_cpu(start, spent);
  return spent;
}

/// While its address is far over its share, a bot leaves if it alone takes more than a place's part of that.
bool BotPool::must_leave(Bot& bot) const {
  const net::Time now = services_.clock();
  if (now < bot.counted_since + std::chrono::seconds(1)) return false;
  bot.counted_since = now;
  if (std::exchange(bot.spent, {}) <= rooms::Share::cpu_per_place() ||
      bot.owner->share->cpu(now) < rooms::Usage::critical)
    return false;
  bot.session->say("I am leaving, because whoever added me is far over their share of this server.");
  return true;
}

bool BotPool::update(const std::atomic<bool>& stopping) {
  std::erase_if(owners_, [](const std::shared_ptr<Owner>& owner) { return owner.use_count() == 1; });
  for (const std::shared_ptr<Owner>& owner : owners_) {
    owner->spent_in_frame = {};
    work_for(*owner,
             [&](net::Time /*now*/) { return owner->may_search && !stopping && owner->routes.advance(); });
  }
  const auto gone = bots_.remove_if([&](Bot& bot) {
    bool plays = true;
    if (!stopping)
      bot.spent += work_for(*bot.owner, [&](net::Time now) { plays = keep_playing(*bot.session, now); });
    return !plays || must_leave(bot);
  });
  // So that it is not always the same ones that find the frame's time spent.
  if (!bots_.empty()) bots_.splice(bots_.end(), bots_, bots_.begin());

  std::vector<rooms::BotRequest> requests;
  {
    const std::scoped_lock lock(mutex_);
    count_ -= static_cast<int>(gone);
    requests.swap(requests_);
  }
  for (rooms::BotRequest& request : requests) add_bot(std::move(request));
  return !bots_.empty();
}

void BotPool::add_bot(rooms::BotRequest request) {
  auto owner = std::ranges::find(owners_, request.share, &Owner::share);
  if (owner == owners_.end()) owner = owners_.insert(owner, std::make_shared<Owner>());
  (*owner)->share = request.share;
  const auto top_bots =
      std::ranges::count_if(bots_, [](const Bot& bot) { return bool(bot.top_skill_lease); });
  Bot& bot = bots_.emplace_back();
  bot.owner = *owner;
  bot.lease = std::move(request.lease);
  if (request.skill == bots::max_skill && top_bots < max_top_bots)
    bot.top_skill_lease = request.share->lease(rooms::Resource::top_bot);

  const int skill = bot.top_skill_lease ? bots::max_skill : std::min(request.skill, bots::max_skill - 1);
  const session::SessionOptions options{
      .name = names.at(std::max(skill, 1) - 1),
      .scope = session::SimulationScope::own,
      .make_bot =
          [this, skill, &own = *bot.owner](const modes::Setup& setup, int seat) {
            return std::make_unique<ThrottledBot>(
                bots::make_bot(setup, seat, skill, services_.entropy(), &own.routes), own.may_search);
          },
      .labelled_bot = true,
      .find_level =
          [this](std::uint64_t hash) {
            const wire::EncodedLevelPtr encoded = services_.levels()->find(hash);
            return encoded ? encoded->level : nullptr;
          }};
  bot.session.emplace(dial_, options, services_.clock())
      .join_room(request.room_code, {.password = request.password});
}

}  // namespace stackrun::house_bots
