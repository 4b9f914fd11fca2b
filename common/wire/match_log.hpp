// Writes what a match does as updates, and keeps them as its replay.
#pragma once

#include <string>

#include "common/modes/match.hpp"
#include "common/wire/update.hpp"
#include "proto/wire.pb.h"

namespace stackrun::wire {

inline constexpr std::string_view replay_magic = "STACKRUN";
inline constexpr int replay_format_version = 1;
/// A recording ends early at these sizes, which bounds the memory that one connection can make a server hold.
/// A seat's share is about an hour and a half of play.
inline constexpr std::size_t max_recording_bytes_per_seat = 256 * 1024;
inline constexpr std::size_t max_recording_bytes = 16 * 1024 * 1024;

class MatchLog final : public modes::MatchObserver {
 public:
  /// Starts the recording at the match's present state. The match must outlive the log.
  explicit MatchLog(modes::Match& match);
  MatchLog(const MatchLog&) = delete;
  MatchLog& operator=(const MatchLog&) = delete;
  ~MatchLog() override { match_.set_observer(nullptr); }

  bool has_update() const { return !writer_.empty(); }
  /// The frame of everything since the last call, which must be at most a few seconds of play ago. It is
  /// valid until the next call.
  std::string_view take_update();
  /// Records a Standings, SeatTaken or Results frame. Take the update that precedes it first.
  void record(std::string_view frame);
  /// Ends the recording and hands it over.
  std::string finish();

  void applied(int world, const Event& event) override { writer_.add(world, event); }
  void applied(int world, const Input& input) override { writer_.add(world, input); }
  void stepped(int world) override;

 private:
  void end_recording();

  modes::Match& match_;
  UpdateWriter writer_;
  pb::ServerMessage message_;
  std::string frame_;
  std::string recording_;
  std::size_t header_bytes_ = 0;
  bool ended_ = false;
};

}  // namespace stackrun::wire
