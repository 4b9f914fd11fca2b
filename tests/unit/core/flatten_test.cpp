#include "common/core/flatten.hpp"

#include <array>

#include <boost/container/static_vector.hpp>
#include <gmock/gmock.h>

#include "common/core/input.hpp"
#include "common/core/tick.hpp"

namespace stackrun {
namespace {

struct Sample {
  std::shared_ptr<const int> level;
  Tick tick;
  Key key = Key::left;
  std::uint8_t small = 0;
  std::optional<Point> spot;
  boost::container::static_vector<std::int16_t, 2> list;
  std::array<bool, 1> flags{};
  STACKRUN_FIELDS(context(level), tick, key, small, spot, list, flags)
};

struct Forgetful {
  std::optional<int> listed;
  std::array<int, 2> forgotten{};
  STACKRUN_FIELDS(listed)
};

const Numbers sample_numbers = {7, 5, 200, 1, 3, -4, 2, 8, 9, 1};

TEST(Flatten, RoundTripsEveryKindOfFieldAndKeepsTheContext) {
  Sample sample{.level = std::make_shared<int>(42)};
  ASSERT_TRUE(unflatten(sample, sample_numbers));
  EXPECT_EQ(sample.spot, (Point{3, -4}));
  EXPECT_EQ(*sample.level, 42);
  EXPECT_EQ(flatten(sample), sample_numbers);
}

enum class InnerVersion { v1 = 1, v2 };
enum class OuterVersion { v1 = 1, v2 };

struct Inner {
  int old_field = 1;
  int new_field = 2;
  STACKRUN_FIELDS(old_field, since<InnerVersion::v2>(new_field))
};

/// Like Climb, it holds another game's state.
struct Outer {
  OuterVersion outer;
  InnerVersion inner;
  std::vector<Inner> parts{1};
  int added = 3;
  STACKRUN_FIELDS(context(outer), context(inner), parts, since<OuterVersion::v2>(added))

  auto versions() const { return std::tuple(outer, inner); }
};

TEST(Flatten, LeavesAFieldOutBeforeTheVersionOfItsOwnGameThatAddedIt) {
  EXPECT_EQ(flatten(Outer{OuterVersion::v1, InnerVersion::v1}), (Numbers{1, 1}));
  EXPECT_EQ(flatten(Outer{OuterVersion::v2, InnerVersion::v1}), (Numbers{1, 1, 3}));
  EXPECT_EQ(flatten(Outer{OuterVersion::v1, InnerVersion::v2}), (Numbers{1, 1, 2}));
  EXPECT_THAT(flattened_names(Outer{OuterVersion::v2, InnerVersion::v2}),
              testing::ElementsAre("parts", "parts[0].old_field", "parts[0].new_field", "added"));
}

TEST(Flatten, LoadsOnlyTheFieldsOfTheWorldsVersion) {
  Outer old{OuterVersion::v1, InnerVersion::v1};
  EXPECT_FALSE(unflatten(old, Numbers{1, 7, 8, 9}));
  ASSERT_TRUE(unflatten(old, Numbers{1, 7}));
  EXPECT_EQ(old.parts[0].old_field, 7);

  Outer current{OuterVersion::v2, InnerVersion::v2};
  EXPECT_FALSE(unflatten(current, Numbers{1, 7}));
  ASSERT_TRUE(unflatten(current, Numbers{1, 7, 8, 9}));
  EXPECT_EQ(current.added, 9);
}

TEST(Flatten, NamesEachNumber) {
  EXPECT_THAT(flattened_names(Sample{.spot = Point{}, .list = {1}}),
              testing::ElementsAre("tick.count", "key", "small", "spot", "spot.x", "spot.y", "list",
                                   "list[0]", "flags[0]"));
}

TEST(Flatten, RefusesNumbersThatAreNoValidStateAndChangesNothing) {
  const std::vector<std::pair<int, std::int64_t>> damage = {{0, 1 << 30}, {1, 99}, {2, 256}, {3, 2},
                                                            {6, 3},       {6, -1}, {9, 2}};
  for (const auto& [index, value] : damage) {
    Numbers numbers = sample_numbers;
    numbers[index] = value;
    Sample sample;
    EXPECT_FALSE(unflatten(sample, numbers)) << index;
    EXPECT_EQ(flatten(sample), flatten(Sample{}));
  }
}

TEST(Flatten, RefusesTooFewOrTooManyNumbers) {
  Point point;
  EXPECT_FALSE(unflatten(point, Numbers{1}));
  EXPECT_FALSE(unflatten(point, Numbers{1, 2, 3}));
}

TEST(Flatten, NoticesAFieldThatIsNotListed) {
  EXPECT_TRUE(detail::lists_every_field<Sample>());
  EXPECT_FALSE(detail::lists_every_field<Forgetful>());
}

}  // namespace
}  // namespace stackrun
