#include "tools/sim/soak/evening.hpp"

#include <fmt/format.h>

#include "tools/sim/soak/hoarder.hpp"
#include "tools/sim/soak/ledger.hpp"
#include "tools/sim/soak/person.hpp"
#include "tools/sim/soak/rating_audit.hpp"
#include "tools/sim/soak/room_audit.hpp"
#include "tools/sim/soak/series_audit.hpp"
#include "tools/sim/soak/share_audit.hpp"

namespace stackrun::sim {
namespace {

constexpr int evening_ticks = 36 * ticks_per_second;
/// Longer than a silent connection lasts and its seat is then held.
constexpr int closing_time_ticks = 50 * ticks_per_second;
/// An address may have a quarter of the server's bots, and no limit on places is lower than the usual one.
constexpr int server_bots = 8;
constexpr ShareAudit::Limits share_limits{.places = rooms::ShareLimits::usual_places,
                                          .bots = server_bots / 4};

/// One flat course of about a second.
rooms::LevelCatalogPtr short_course() {
  using namespace platformer;
  static const rooms::LevelCatalogPtr catalog = [] {
    Level level{.name = "short", .title = "Short", .width = 16, .height = 6};
    level.tiles.resize(static_cast<std::size_t>(level.width) * level.height);
    std::fill(level.tiles.end() - level.width, level.tiles.end(), Tile::solid);
    level.objects = {{ObjectKind::spawn, {tile_px, 3 * tile_px, tile_px, 2 * tile_px}},
                     {ObjectKind::finish, {12 * tile_px, 0, tile_px, 5 * tile_px}}};
    std::vector levels = {std::make_shared<const Level>(std::move(level))};
    return std::make_shared<rooms::LevelCatalog>([&](std::string_view /*mode*/) { return levels; });
  }();
  return catalog;
}

class Evening {
 public:
  Evening(std::uint64_t seed, Tally& tally)
      : random_{~seed},
        store_({}, {.in_memory = true, .unix_time = [] { return std::int64_t{1'800'000'000}; }}),
        runs_(tally, store_),
        series_(tally),
        ratings_(tally, store_),
        rooms_(tally),
        shares_(tally, share_limits, [this] { return server_.summaries(); }),
        ledger_({&runs_, &series_, &ratings_, &rooms_, &shares_}, [this] { return server_.now(); }),
        server_(seed),
        venue_{server_, runs_, tally} {
    server_.storage.real = &store_;
    server_.services.levels = short_course;
    server_.services.shares->set_limits({.server_bots = server_bots});
    invite_people();
  }

  std::string run() {
    std::string failure;
    try {
      for (int tick = 0; tick < evening_ticks; ++tick) play_tick();
      close();
    } catch (const std::exception& error) {
      failure =
          fmt::format("at {:.2f} s, {}", std::chrono::duration<double>(server_.now()).count(), error.what());
    }
    server_.shut_down();
    return failure;
  }

 private:
  void invite_people() {
    constexpr std::array names = {"Ada", "Bo", "Cyd", "Dev", "Eve"};
    const Pastime pastime{random_.below(static_cast<int>(Pastime::last) + 1)};
    const int people = pastime == Pastime::sprint ? random_.between(2, 3) : random_.between(3, 5);
    // Quick play's limit is reached only by people who can wait, beside one who is never ready.
    const bool is_quiet = pastime == Pastime::quick_play && random_.percent(50);
    const int patience_s = is_quiet ? 60 : pastime == Pastime::sprint ? 25 : random_.between(4, 16);
    Person::Character character{.pastime = pastime, .patience_ticks = patience_s * ticks_per_second};
    for (int index = 0; index < people; ++index) {
      character.idle = index == 1 && (is_quiet || random_.percent(10));
      people_.emplace_back(venue_, line_for(names.at(index)), character, random_.next());
    }
    character.idle = false;
    character.ranked_only = true;
    if (pastime == Pastime::ranked && random_.percent(50))
      people_.emplace_back(venue_, line_for(names.front()), character, random_.next());
    if (random_.percent(5)) hoarder_.emplace(server_, line_from("203.0.113.1"), share_limits.places + 16);
  }

  VirtualServer::Line line_from(std::string address) {
    return {.address = std::move(address), .wrap_server_end = std::bind_front(&Ledger::tap, &ledger_)};
  }

  /// There are two addresses, so some people always share one.
  VirtualServer::Line line_for(std::string identity) {
    VirtualServer::Line line = line_from(fmt::format("192.0.2.{}", random_.between(1, 2)));
    line.conditions = {.rtt_ms = random_.between(0, 200), .jitter_ms = random_.between(0, 40)};
    line.identity = std::move(identity);
    return line;
  }

  void play_tick() {
    for (int step = 0; step < VirtualServer::steps_per_tick; ++step) {
      server_.step();
      for (std::size_t index = server_.phase(); index < people_.size();
           index += VirtualServer::steps_per_tick)
        people_[index].update();
    }
    if (hoarder_) hoarder_->update();
    const rooms::Metrics& metrics = *server_.services.metrics;
    if (metrics.room_faults > 0) throw InvariantViolation("a room ended by a fault");
    if (store_.failed_saves() > 0) throw InvariantViolation("a save failed");
    ledger_.check();
  }

  void close() {
    people_.clear();
    hoarder_.reset();
    const rooms::Metrics& metrics = *server_.services.metrics;
    for (int tick = 0; metrics.rooms > 0 || metrics.players > 0; ++tick) {
      if (tick > closing_time_ticks) throw InvariantViolation("a room or a connection outlives its people");
      play_tick();
    }
    ledger_.check_at_end();
  }

  Random random_;
  store::Store store_;
  RunAudit runs_;
  SeriesAudit series_;
  RatingAudit ratings_;
  RoomAudit rooms_;
  ShareAudit shares_;
  Ledger ledger_;
  VirtualServer server_;
  Venue venue_;
  std::deque<Person> people_;
  std::optional<Hoarder> hoarder_;
};

}  // namespace

std::string play_evening(std::uint64_t seed, Tally& tally) { return Evening(seed, tally).run(); }

}  // namespace stackrun::sim
