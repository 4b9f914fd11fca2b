#include "common/core/flatten.hpp"

#include <array>

#include <boost/container/static_vector.hpp>
#include <gmock/gmock.h>

#include "common/core/input.hpp"
#include "common/core/tick.hpp"

namespace stackrun {
namespace {

struct Sample {
  std::shared_ptr<const int> context;
  Tick tick;
  Key key = Key::left;
  std::uint8_t small = 0;
  std::optional<Point> spot;
  boost::container::static_vector<std::int16_t, 2> list;
  std::array<bool, 1> flags{};
  STACKRUN_FIELDS(context, tick, key, small, spot, list, flags)
};

struct Forgetful {
  std::optional<int> listed;
  std::array<int, 2> forgotten{};
  STACKRUN_FIELDS(listed)
};

const Numbers sample_numbers = {7, 5, 200, 1, 3, -4, 2, 8, 9, 1};

TEST(Flatten, RoundTripsEveryKindOfFieldAndKeepsTheContext) {
  Sample sample{.context = std::make_shared<int>(42)};
  ASSERT_TRUE(unflatten(sample, sample_numbers));
  EXPECT_EQ(sample.spot, (Point{3, -4}));
  EXPECT_EQ(*sample.context, 42);
  EXPECT_EQ(flatten(sample), sample_numbers);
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
