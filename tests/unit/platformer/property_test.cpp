// Seeded random levels, keys and keyframes, against what must always hold. A failure names its seed.
#include <array>
#include <limits>

#include <gtest/gtest.h>

#include "common/core/flatten.hpp"
#include "common/core/random.hpp"
#include "common/platformer/world_solids.hpp"
#include "tests/unit/platformer/game.hpp"

namespace stackrun::platformer {
namespace {

constexpr int columns = 30;
constexpr int rows = 20;

/// Scatters `letters` over a map, leaving room for a spawn in the top left corner.
Drawing scatter(Random& random, std::string_view letters) {
  Drawing drawing(rows, std::string(columns, '.'));
  drawing.back().assign(columns - 3, '#').append("...");
  for (int count = random.between(20, 110); count > 0; --count) {
    drawing[random.between(3, rows - 2)][random.below(columns)] =
        letters[random.below(static_cast<int>(letters.size()))];
  }
  drawing[1][1] = 'S';
  return drawing;
}

/// Up to four players on a level that has some of everything.
Game random_game(Random& random) {
  std::vector<LevelObject> extras;
  for (int count = random.below(4); count > 0; --count) {
    extras.push_back(platform(
        {random.between(30, 200), random.between(30, 140), random.between(4, 40), random.between(2, 20)},
        {random.between(-25, 60), random.between(-25, 40)}, random.between(5, max_mover_px_per_s)));
  }
  if (random.percent(50)) extras.push_back({ObjectKind::checkpoint, {8 * random.between(1, 6), 0, 8, 16}});
  for (int x = 24; x < 220; x += random.between(8, 60)) {
    const ObjectKind kind = random.percent(70) ? ObjectKind::crate : ObjectKind::ball;
    extras.push_back({kind, {x, 0, random.between(2, 16), random.between(2, 16)}});
  }
  Config config = std::array{race_config, arena_config, Config{}}[random.below(3)];
  config.classic = random.percent(30);
  if (random.percent(20)) config.version = Version::v1;
  return Game(scatter(random, "#######---~~%%%^*$w"), config, extras,
              config.time_trial ? 1 : random.between(1, 4));
}

FixedVector any_speed(Random& random) {
  return {{random.between(-max_speed.steps, max_speed.steps)},
          {random.between(-max_speed.steps, max_speed.steps)}};
}

void mash_keys(Game& game, Random& random) {
  const int player = random.below(static_cast<int>(game.world.players.size()));
  constexpr std::array keys = {Key::left, Key::right, Key::right, Key::up,
                               Key::down, Key::jump,  Key::jump,  Key::dash};
  if (random.percent(40)) game.send(keys[random.below(keys.size())], random.percent(55), player);
  if (random.percent(10)) game.point({random.between(-20, 260), random.between(-20, 180)}, player);
  if (random.percent(4)) {
    game.release(Key::grab, player);
    game.point(game.prop(random.below(static_cast<int>(game.world.props.size()))).box.centre(), player);
    game.press(Key::grab, player);
  }
}

TEST(Always, NoBodyIsInsideASolidAndEveryStateIsAValidKeyframe) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random{seed};
    Game game = random_game(random);
    World& world = game.world;
    World loaded = world;
    for (int tick = 0; tick < 600; ++tick) {
      mash_keys(game, random);
      if (random.percent(3)) game.speed() = any_speed(random);
      if (random.percent(3)) game.prop().speed = any_speed(random);
      game.step();
      ASSERT_FALSE(any_body(world, CollisionClass::crate,
                            [&](const Body& body, CollisionClass collision_class) {
                              return WorldSolids(world, body, collision_class).overlaps(body.box);
                            }))
          << "seed " << seed << ", tick " << tick;
      if (tick % 8 != 0) continue;
      ASSERT_TRUE(unflatten(loaded, flatten(world))) << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(Always, CachingItsNeighboursChangesNothingThatABodyMeets) {
  int contacts = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random{seed};
    Game game = random_game(random);
    game.step(random.below(200));
    any_body(game.world, CollisionClass::crate, [&](const Body& body, CollisionClass collision_class) {
      const WorldSolids plain(game.world, body, collision_class);
      WorldSolids cached(game.world, body, collision_class);
      cached.cache_neighbours();
      for (int attempt = 0; attempt < 200; ++attempt) {
        const Box box = body.box.moved({random.between(-12, 12), random.between(-12, 12)});
        for (const Point step : {one_up, one_down, Point{-1, 0}, Point{1, 0}}) {
          EXPECT_EQ(cached.contact(box, step), plain.contact(box, step)) << "seed " << seed;
          if (plain.contact(box, step) != Surface::none) ++contacts;
        }
      }
      return testing::Test::HasFailure();
    });
  }
  EXPECT_GT(contacts, 10'000);
}

TEST(Always, NothingLeavesABoxWithWallsOneTileThickAtAnySpeed) {
  const Drawing cage = {".........",  //
                        ".#######.",  //
                        ".#.....#.",  //
                        ".#.o.C.#.",  //
                        ".#.....#.",  //
                        ".#.S.C.#.",  //
                        ".#######.",  //
                        "........."};
  const Box inside = {16, 16, 40, 32};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random{seed};
    Game game(cage, {.classic = seed % 2 == 0});
    for (int tick = 0; tick < 2000; ++tick) {
      mash_keys(game, random);
      any_body(game.world, CollisionClass::crate, [&](Body& body, CollisionClass /*collision_class*/) {
        if (random.percent(20)) body.speed = any_speed(random);
        return false;
      });
      game.step();
      ASSERT_FALSE(any_body(game.world, CollisionClass::crate,
                            [&](const Body& body, CollisionClass /*collision_class*/) {
                              return hull(inside, body.box) != inside;
                            }))
          << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(Always, AWorldLoadedFromItsKeyframePlaysOnTheSame) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random{seed};
    Game game = random_game(random);
    const World blank = make_world(game.world.compiled_level);
    for (int tick = 0; tick < 300; ++tick) {
      mash_keys(game, random);
      World copy = blank;
      ASSERT_TRUE(unflatten(copy, flatten(game.world)));
      game.step();
      copy.step(game.cues);
      ASSERT_EQ(hash_state(copy), hash_state(game.world)) << "seed " << seed << ", tick " << tick;
    }
  }
}

std::int32_t awkward_number(Random& random) {
  constexpr std::array<std::int32_t, 12> numbers = {0,       1,
                                                    2,       3,
                                                    16,      64,
                                                    127,     255,
                                                    65'000,  max_speed.steps,
                                                    1 << 29, std::numeric_limits<std::int32_t>::max()};
  const std::int32_t number = numbers[random.below(numbers.size())];
  return random.percent(30) ? -number - random.below(2) : number;
}

/// Besides its own checks, this gives sanitisers and library assertions their chance to find a fault.
TEST(Always, HostileKeyframesEventsAndInputsLeaveAWorldThatCanBeStepped) {
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random{seed};
    Game game = random_game(random);
    World& world = game.world;
    for (int round = 0; round < 200; ++round) {
      Numbers numbers = flatten(world);
      numbers[random.below(static_cast<int>(numbers.size()))] = awkward_number(random);
      if (unflatten(world, numbers)) ++accepted;
      const Point at = {awkward_number(random), awkward_number(random)};
      const auto key = static_cast<Key>(random.below(static_cast<int>(Key::last) + 1));
      game.send(key, random.percent(60), random.below(6), at);
      if (random.percent(10))
        world.apply(make_event(first_platformer_kind + random.below(4), {at.x, at.y}), game.cues);
      world.end.reset();
      game.step(3);
      ASSERT_TRUE(world.valid()) << "seed " << seed << ", round " << round;
      ASSERT_EQ(world.positions().size(),
                world.players.size() + world.props.size() + world.compiled_level->walkers.size());
    }
  }
  EXPECT_GT(accepted, 5000);
}

}  // namespace
}  // namespace stackrun::platformer
