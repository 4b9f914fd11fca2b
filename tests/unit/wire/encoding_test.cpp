#include <gmock/gmock.h>

#include "common/core/random.hpp"
#include "common/levels/library.hpp"
#include "common/text/clean.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/update.hpp"
#include "proto/wire.pb.h"

namespace stackrun::wire {
namespace {

using namespace std::string_literals;
using WorldChange = std::pair<int, Change>;

std::string write(const std::vector<WorldChange>& changes) {
  UpdateWriter writer;
  for (const auto& [world, change] : changes) writer.add(world, change);
  std::string update;
  writer.take(update);
  return update;
}

std::vector<WorldChange> read(std::string_view update, int worlds) {
  std::vector<WorldChange> changes;
  for (UpdateReader reader(update, worlds); reader.next();)
    changes.emplace_back(reader.world(), reader.change());
  return changes;
}

TEST(Frames, ArriveWholeHoweverTheBytesAreSplit) {
  pb::ClientMessage sent;
  sent.set_chat(std::string(300, 'x'));
  const std::string frame = frame_of(sent);
  pb::ClientMessage got;
  for (std::size_t size = 0; size < frame.size(); ++size) {
    std::string_view part(frame.data(), size);
    EXPECT_FALSE(take_frame(part, 1000, got));
    EXPECT_EQ(part.size(), size);
  }
  const std::string more = frame + "next";
  std::string_view bytes = more;
  EXPECT_TRUE(take_frame(bytes, 1000, got));
  EXPECT_EQ(got.chat(), sent.chat());
  EXPECT_EQ(bytes, "next");
}

TEST(Updates, HaveTheBytesThatTheProtocolGives) {
  EXPECT_EQ(write({{0, Steps{2}},
                   {3, Event{.kind = 1, .args = {4, -1}}},
                   {0, Steps{1}},
                   {0, Input{.key = Key::jump, .down = true}},
                   {3, Input{.player = 1, .key = Key::pointer, .at = {2, -2}}},
                   {3, Checksum{5}}}),
            "\x0d\x54\x0e\x17\x01\x08\x01\x07\x01\x04\x03\x03\x05"s);
}

TEST(Updates, RoundTripAnyChanges) {
  Random random{1};
  const auto any_int = [&] { return static_cast<std::int32_t>(random.next()) >> random.below(32); };
  for (int round = 0; round < 200; ++round) {
    std::vector<WorldChange> changes;
    for (int world = random.below(3); world < 128; world += random.between(1, 60)) {
      const Input input{static_cast<std::uint8_t>(random.below(256)),
                        static_cast<Key>(random.below(pb::Key_ARRAYSIZE)), random.percent(50),
                        Point{any_int() % 9999, any_int() % 9999}};
      changes.emplace_back(world, input.canonical());
      changes.emplace_back(world, Steps{random.between(1, 500)});
      changes.emplace_back(
          world, Event{static_cast<std::uint8_t>(random.below(256)), {any_int(), 0, any_int(), any_int()}});
      changes.emplace_back(world, Checksum{static_cast<std::uint32_t>(random.next())});
    }
    EXPECT_EQ(read(write(changes), 128), changes);
  }
}

TEST(Updates, RoundTripEveryKeyNumberThatThereIsRoomFor) {
  for (int number = key_count; number < max_keys; ++number) {
    for (const Point at : {Point{}, Point{-3, 70'000}}) {
      for (const bool down : {false, true}) {
        const std::vector<WorldChange> changes = {{1, Input{255, static_cast<Key>(number), down, at}},
                                                  {1, Steps{1}}};
        EXPECT_EQ(read(write(changes), 2), changes);
      }
    }
  }
  EXPECT_EQ(write({{0, Input{2, static_cast<Key>(40), true}}}), "\x27\x02\x28");
  EXPECT_EQ(write({{0, Input{.key = Key::held_at_start, .at = {1, 60}}}}), "\x2b\x00\x12\x02\x78"s);
  EXPECT_THROW(read("\x27\x02\x40", 1), ProtocolError) << "key 64";
  EXPECT_THROW(read("\x33\x02\x28", 1), ProtocolError) << "form 12";
}

TEST(Updates, TakeOneByteForEachOfTheFirstSixteenKeys) {
  for (int number = 0; number < 16; ++number) {
    EXPECT_EQ(write({{0, Input{.key = static_cast<Key>(number), .down = true}}}).size(), 1);
  }
}

TEST(Keys, HaveTheSameNamesInTheProtocol) {
  for (const KeyTraits& row : key_table) {
    EXPECT_THAT(pb::Key_Name(encode(Input{.key = row.key}).key()), testing::StrCaseEq(std::string(row.name)));
  }
}

TEST(Updates, AreRefusedIfCutOrOfNoWorld) {
  EXPECT_THROW(read("\x17\x01\x08", 4), ProtocolError);
  EXPECT_THROW(read("\x12\x05", 4), ProtocolError);
}

TEST(Text, LosesWhatCouldForgeALineAndIsCutBetweenCharacters) {
  EXPECT_EQ(text::clean_text("  a\r\nb\x1b\u202Ec\uFEFF ", 20), "abc");
  EXPECT_EQ(text::clean_text("日本語です", 3), "日本語");
  EXPECT_EQ(text::clean_text("a\xff\xfe"
                             "b",
                             20),
            "ab");
}

TEST(Levels, RoundTripAndAreRefusedWhenTheirTilesDoNotAddUp) {
  std::vector<std::string> complaints;
  const auto levels = levels::Library::load(std::nullopt, complaints).for_mode("race");
  ASSERT_FALSE(levels.empty());
  for (const auto& level : levels) EXPECT_EQ(decode(encode(*level)), *level);

  pb::Level message = encode(*levels.front());
  message.set_run_lengths(0, 4'000'000'000);
  EXPECT_THROW(decode(message), ProtocolError);
}

TEST(Seats, HaveTheirHandlingClampedOnArrival) {
  const modes::Seat greedy{.handling = {.das_ms = -5, .arr_ms = 9999}};
  EXPECT_EQ(decode(encode(greedy)).handling, (tetris::Handling{.das_ms = 17, .arr_ms = 83}));
}

}  // namespace
}  // namespace stackrun::wire
