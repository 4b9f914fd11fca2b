// Modified and broken clients: they gain nothing beyond the lag allowance, and harm nobody.
#include "common/modes/bag_randomizer.hpp"
#include "common/tetris/world.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/replay.hpp"
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

class Cheats : public Netcode {
 protected:
  void begin(const modes::Mode& mode, std::optional<int> skill = 0) {
    clients.clear();
    raw_clients.clear();
    honest = &host(mode, {.skill = skill});
    if (&mode == &modes::arena) join(*honest, {.name = "Bo", .skill = 0});
    cheat = &join_raw(*honest);
    start();
  }

  void expect_no_harm() {
    EXPECT_EQ((*honest)->status(), Session::Status::online);
    EXPECT_EQ((*honest)->stats().desyncs + (*honest)->stats().silences + (*honest)->stats().late_inputs, 0);
  }

  bool cheat_is_offered_garbage() const {
    const pb::ServerMessage* offer = cheat->last(pb::ServerMessage::kOffer);
    return offer != nullptr && offer->offer().event().kind() == static_cast<int>(tetris::EventKind::garbage);
  }

  const tetris::World& cheats_board() { return honest->confirmed(1).as<tetris::World>(); }

  Client* honest = nullptr;
  RawClient* cheat = nullptr;
};

TEST_F(Cheats, InputStampedInTheFutureWaitsForTheRoom) {
  begin(modes::versus);
  const int stamp = room_tick() + 120;
  cheat->send_input(stamp + 1, {{.key = Key::hard_drop, .down = true}});
  play_until([&] {
    EXPECT_LE(cheats_board().tick.count, room_tick());
    return cheats_board().stats.pieces == 1;
  });
  EXPECT_GT(room_tick(), stamp);
  expect_no_harm();
}

TEST_F(Cheats, AClockThatRunsFastNeverLeadsTheRoomAndIsClosedInTheEnd) {
  begin(modes::versus);
  int mark = 0;
  cheat->each_tick = [&] { cheat->send_input(mark += 2); };
  play_until([&] {
    EXPECT_LE(cheats_board().tick.count, room_tick());
    return !cheat->goodbye().empty();
  });
  EXPECT_THAT(cheat->goodbye(), HasSubstr("too far in the future"));
  expect_no_harm();
}

TEST_F(Cheats, AFloodOfInputClosesOnlyItsSender) {
  for (const modes::Mode* mode : {&modes::versus, &modes::arena}) {
    begin(*mode);
    const std::vector<Input> burst(100, {.key = Key::left, .down = true});
    cheat->each_tick = [&] { cheat->send_input(room_tick() + 1, burst); };
    play(1s);
    EXPECT_THAT(cheat->goodbye(), HasSubstr("Too much input"));
    expect_no_harm();
  }
}

TEST_F(Cheats, AFloodOfMessagesClosesOnlyItsSender) {
  begin(modes::arena);
  for (int count = 0; count < 5000; ++count)
    cheat->send([](pb::ClientMessage& message) { message.set_ping(1); });
  play(2s);
  EXPECT_THAT(cheat->goodbye(), HasSubstr("Too many messages"));
  EXPECT_TRUE(honest->playing());
  expect_no_harm();
}

TEST_F(Cheats, ASilentWorldIsSteppedTwoSecondsBehindTheRoom) {
  begin(modes::versus);
  play(10s);
  EXPECT_NEAR(cheats_board().tick.count, room_tick() - wire::lag_allowance_ticks, 3);
  expect_no_harm();
}

TEST_F(Cheats, StallingCannotOutliveARival) {
  // Neither touches a key, so both boards top out on the same tick, though one gets there two seconds later.
  begin(modes::versus, std::nullopt);
  play_until([&] { return honest->has_results(); }, 10min);
  EXPECT_EQ(honest->confirmed(0).tick(), honest->confirmed(1).tick());
  EXPECT_EQ(honest->results().rows(0).place(), 1U);
  EXPECT_EQ(honest->results().rows(1).place(), 1U);
}

TEST_F(Cheats, HoldingBackALossUntilARivalHasLostDoesNotWin) {
  begin(modes::versus, std::nullopt);
  play(500ms);
  play_until([&] {
    honest->tap(Key::hard_drop);
    return honest->confirmed(0).over();
  });
  ASSERT_LT(room_tick(), wire::lag_allowance_ticks);
  EXPECT_FALSE(honest->has_results());
  for (int tick = 0; tick < 20; ++tick) {
    cheat->send_input(tick + 1, {{.key = Key::hard_drop, .down = true}, {.key = Key::hard_drop}});
  }
  play_until([&] { return honest->has_results(); });
  EXPECT_EQ(honest->results().rows(0).place(), 1U);
  EXPECT_EQ(honest->results().rows(1).place(), 2U);
}

TEST_F(Cheats, GarbageThatIsNeverAcknowledgedArrivesWithinTheAllowance) {
  begin(modes::versus, 3);
  cheat->each_tick = [&] { cheat->send_input(room_tick()); };
  play_until([&] { return cheat_is_offered_garbage(); }, 60s);
  const int offered_at = room_tick();
  play_until([&] { return cheats_board().garbage.pending_lines() > 0; });
  EXPECT_NEAR(cheats_board().tick.count, offered_at + wire::lag_allowance_ticks, 6);
}

TEST_F(Cheats, LaggingAndNotAcknowledgingDoNotAddUp) {
  constexpr int most_lag_ticks = wire::lag_allowance_ticks - 5;
  // How far the cheat lags before the offer, and after it.
  for (const auto& [before, after] :
       {std::pair{most_lag_ticks, most_lag_ticks}, {most_lag_ticks, 0}, {0, most_lag_ticks}}) {
    begin(modes::versus, 3);
    int lag_ticks = before;
    int mark = 0;
    cheat->each_tick = [&] { cheat->send_input(mark = std::max(mark, room_tick() - lag_ticks)); };
    play_until([&] { return cheat_is_offered_garbage(); }, 60s);
    const int offered_at = room_tick();
    const int own_tick = mark;
    lag_ticks = after;
    play_until([&] { return cheats_board().garbage.pending_lines() > 0; });
    EXPECT_LE(room_tick() - offered_at, wire::lag_allowance_ticks + 6) << before << " " << after;
    EXPECT_LE(cheats_board().tick.count - own_tick, wire::lag_allowance_ticks + 6) << before << " " << after;
    cheat->each_tick = {};
    server.execute({.kind = rooms::AdminAction::Kind::kick});
  }
}

TEST_F(Cheats, NothingThatAClientIsSentShowsPiecesPastTheLeadersHorizon) {
  begin(modes::versus);
  cheat->each_tick = [&] { cheat->send_input(room_tick()); };
  for (int second = 0; second < 20; ++second) {
    for (const unsigned world : {0U, 1U}) {
      cheat->send([&](pb::ClientMessage& message) { message.set_keyframe_request(world); });
    }
    play(1s);
  }
  // Everything that the cheat can know is its snapshot, with every update and offer since.
  wire::Replica replica(cheat->last(pb::ServerMessage::kSnapshot)->snapshot());
  const auto board = [&](int world) -> const tetris::World& {
    return replica.worlds[world].as<tetris::World>();
  };
  const auto dealt = [&](int world) { return board(world).drawn + std::ssize(board(world).queue); };
  std::int64_t offered = dealt(1);
  Cues cues;
  for (const pb::ServerMessage& message : cheat->received) {
    if (message.has_keyframe())
      wire::load_keyframe(replica.worlds[message.keyframe().world()], message.keyframe());
    if (message.offer().event().kind() == static_cast<int>(tetris::EventKind::pieces) &&
        message.has_offer()) {
      offered += tetris::shape_count;
    }
    for (wire::UpdateReader reader(message.update(), 2); reader.next();) {
      ASSERT_TRUE(wire::apply_change(replica.worlds[reader.world()], reader.change(), cues));
    }
    EXPECT_LE(std::max({dealt(0), dealt(1), offered}),
              std::max(board(0).drawn, board(1).drawn) + modes::max_lookahead_pieces);
  }
  EXPECT_GT(board(0).drawn, modes::max_lookahead_pieces);
}

TEST_F(Cheats, AClientCannotClaimAResultOrEndTheMatch) {
  begin(modes::versus);
  cheat->send([](pb::ClientMessage& message) { message.mutable_stop(); });
  cheat->send([](pb::ClientMessage& message) { message.mutable_restart(); });
  pb::ServerMessage claim;
  claim.mutable_results()->add_rows()->set_place(2);
  claim.mutable_results()->add_rows()->set_place(1);
  cheat->channel->send(claim);
  play(1s);
  EXPECT_THAT(server.storage.played, testing::IsEmpty());
  EXPECT_TRUE(honest->playing());
  EXPECT_EQ((*honest)->matches_seen(), 1);
}

TEST_F(Cheats, ABadMessageClosesThatConnectionWithAReasonAndTheRoomPlaysOn) {
  const auto input = [&](const std::function<void(pb::InputBatch&)>& spoil) {
    return [this, spoil] {
      cheat->send([&](pb::ClientMessage& message) {
        message.mutable_input()->set_match(1);
        message.mutable_input()->set_mark(room_tick());
        spoil(*message.mutable_input());
      });
    };
  };
  const std::vector<std::pair<std::string, std::function<void()>>> faults = {
      {"malformed", [&] { cheat->channel->send_frame("\x03\xff\xff\xff"); }},
      {"malformed", [&] { cheat->channel->send_frame(std::string(12, '\xff')); }},
      {"over the limit", [&] { cheat->channel->send_frame("\xff\xff\xff\x7f"); }},
      {"no known kind", [&] { cheat->channel->send_frame(std::string(1, '\0')); }},
      {"one Hello", [&] { cheat->greet(); }},
      {"out of order", input([](pb::InputBatch& batch) { batch.set_mark(-1000); })},
      {"out of order", input([](pb::InputBatch& batch) { batch.set_epoch(9); })},
      {"out of range", input([](pb::InputBatch& batch) { batch.set_mark(std::numeric_limits<int>::max()); })},
      {"not the sender's", input([](pb::InputBatch& batch) { batch.set_own_seat(1); })},
      {"never sent", input([](pb::InputBatch& batch) { batch.add_acknowledgements()->set_event(7); })},
      {"thin client", [&] { cheat->send([](pb::ClientMessage& message) { message.mutable_press(); }); }},
  };
  for (const auto& [reason, send] : faults) {
    begin(modes::arena);
    send();
    play(2s);
    EXPECT_THAT(cheat->goodbye(), HasSubstr(reason));
    EXPECT_TRUE(honest->playing());
    expect_no_harm();
  }
}

TEST_F(Cheats, AnUnknownKeyIsRefused) {
  begin(modes::versus);
  cheat->send_input(1, {{.key = static_cast<Key>(99)}});
  play(1s);
  EXPECT_EQ(cheat->goodbye(), "There is no key 99.");
}

TEST_F(Cheats, AWrongVersionIsRefusedWithBothVersions) {
  RawClient& raw = connect_raw();
  raw.send([](pb::ClientMessage& message) { message.mutable_hello()->set_protocol_version(77); });
  play(1s);
  EXPECT_EQ(raw.goodbye(),
            "This server has protocol version 1 and the client has 77; get Stackrun virtual to play here.");
}

TEST_F(Cheats, AConnectionThatNeverGreetsIsClosed) {
  RawClient& raw = connect_raw();
  raw.channel->send_frame("\x7f trickle");
  play(6s);
  EXPECT_NE(raw.channel->link().failure(), "");
}

}  // namespace
}  // namespace stackrun::test
