#include "tools/sim/soak/rating_audit.hpp"

#include <fmt/format.h>

#include "common/wire/protocol.hpp"

namespace stackrun::sim {
namespace {

using namespace std::chrono_literals;

constexpr int fewest_drops_to_top_out = 7;
/// Two events that are closer may fall on one tick of the room's clock.
constexpr int clear_gap_ticks = 3;
constexpr net::Time clear_gap = 50ms;

int duels_in(const pb::Rating& rating) {
  return static_cast<int>(rating.wins() + rating.losses() + rating.draws());
}

}  // namespace

RatingAudit::Duel* RatingAudit::open_duel_of(const ConnectionView& view) {
  if (!view.room.ranked()) return nullptr;
  Duel& duel = duels_.at(view.code);
  return duel.settled_at == net::never ? &duel : nullptr;
}

void RatingAudit::note(const ConnectionView& from, const pb::ClientMessage& message, net::Time now) {
  Duel* duel = open_duel_of(from);
  if (duel == nullptr || !from.match) return;
  Duellist& own = duel->duellists.at(from.identity);
  if (from.is_live_input(message)) note_input(*from.match, message.input(), own);

  const bool undecided = std::ranges::all_of(duel->duellists, [&](const auto& each) {
    return each.second.gone_at > now &&
           (&each.second == &own || each.second.hard_drops < fewest_drops_to_top_out);
  });
  if (undecided && from.match->in_time && own.first_key_tick &&
      *own.first_key_tick + clear_gap_ticks <= from.match->tick_at(now))
    own.surely_played = true;
  if (!message.has_leave() || own.quit) return;
  own.gone_at = now;
  own.quit = true;
}

void RatingAudit::note_input(const ConnectionView::Match& match, const pb::InputBatch& batch, Duellist& own) {
  for (const pb::Input& input : batch.inputs()) {
    if (!input.down()) continue;
    if (!own.first_key_tick) own.first_key_tick = match.mark - static_cast<int>(input.ticks_ago());
    if (input.key() == pb::HARD_DROP) ++own.hard_drops;
  }
}

void RatingAudit::note(const ConnectionView& to, const pb::ServerMessage& message, net::Time now) {
  if (message.has_welcome() && !to.identity.empty() && !ratings_.contains(to.identity))
    ratings_[to.identity].set_rating(rooms::first_rating);
  if (!to.room.ranked()) return;
  if (message.has_room()) enter(to, now);
  Duel& duel = duels_.at(to.code);
  if (message.has_update() && !duel.has_results && duel.settled_at < now - clear_gap)
    throw InvariantViolation(fmt::format("a player of room {}'s duel is in another one too", to.code));
  if (!message.has_results() || !to.match || !to.match->seat) return;
  duel.has_results = true;
  for (auto& [identity, duellist] : duel.duellists) {
    const int seat = identity == to.identity ? *to.match->seat : 1 - *to.match->seat;
    duellist.place = message.results().rows(seat).place();
  }
}

void RatingAudit::enter(const ConnectionView& to, net::Time now) {
  if (!duels_[to.code].duellists.contains(to.identity)) {
    for (auto& [code, earlier] : duels_) {
      if (earlier.duellists.contains(to.identity)) settle(code, earlier, now);
    }
    require_unmoved(to.identity);
  }
  Duellist& own = duels_[to.code].duellists[to.identity];
  if (!own.quit) own.gone_at = net::never;
}

void RatingAudit::note_closed(const ConnectionView& view, net::Time now) {
  Duel* duel = open_duel_of(view);
  if (duel == nullptr) return;
  Duellist& own = duel->duellists.at(view.identity);
  if (!own.quit) own.gone_at = now + wire::resume_timeout - clear_gap;
}

void RatingAudit::check(net::Time now) {
  for (auto& [code, duel] : duels_) {
    if (duel.has_results) settle(code, duel, now);
  }
}

void RatingAudit::check_at_end() {
  for (auto& [code, duel] : duels_) settle(code, duel, {});
  for (const auto& [identity, rating] : ratings_) require_unmoved(identity);
}

void RatingAudit::settle(const std::string& code, Duel& duel, net::Time now) {
  if (duel.settled_at != net::never) return;
  duel.settled_at = now;
  if (duel.duellists.size() < 2) return require_unmoved(duel.duellists.begin()->first);

  const auto& [first_identity, first] = *duel.duellists.begin();
  const auto& [second_identity, second] = *duel.duellists.rbegin();
  const auto require = [&, names = first_identity + " and " + second_identity](bool holds,
                                                                               const char* fault) {
    if (!holds) throw InvariantViolation(fmt::format("the duel of {} in room {} {}", names, code, fault));
  };
  const std::optional<int> outcome = take_outcome(first_identity);
  require(take_outcome(second_identity) == (outcome ? std::optional(-*outcome) : std::nullopt),
          "was rated differently for each");
  if (!outcome) {
    ++tally().unrated_duels;
    return require(!first.surely_played || !second.surely_played, "was played, but not rated");
  }
  tally().ratings += 2;
  require(first.first_key_tick && second.first_key_tick, "was rated, though one pressed no key");
  if (first.place && second.place)
    require(*outcome == std::clamp(*second.place - *first.place, -1, 1), "was rated against its results");
  const auto must_lose = [](const Duellist& own, const Duellist& rival) {
    return own.quit && own.gone_at + clear_gap < rival.gone_at && rival.hard_drops < fewest_drops_to_top_out;
  };
  require((!must_lose(first, second) || *outcome < 0) && (!must_lose(second, first) || *outcome > 0),
          "was not lost by the first to quit");
}

std::optional<int> RatingAudit::take_outcome(const std::string& identity) {
  const pb::Rating after = store_.profile_of(identity).value().rating();
  const pb::Rating before = std::exchange(ratings_.at(identity), after);
  const int duels = duels_in(after) - duels_in(before);
  const int change = after.rating() - before.rating();
  if (duels == 0 && change == 0) return std::nullopt;
  const int outcome = after.wins() > before.wins() ? 1 : after.losses() > before.losses() ? -1 : 0;
  if (duels == 1 && (outcome == 0 || outcome * change > 0)) return outcome;
  throw InvariantViolation(fmt::format("{}'s rating moved by {} in {} duels, with an outcome of {}", identity,
                                       change, duels, outcome));
}

void RatingAudit::require_unmoved(const std::string& identity) {
  if (take_outcome(identity)) throw InvariantViolation(identity + "'s rating moved outside a duel");
}

}  // namespace stackrun::sim
