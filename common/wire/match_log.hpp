// Writes what a match does as updates, and keeps them as its replay.
#pragma once

#include <string>

#include "common/modes/match.hpp"
#include "common/wire/recording_part.hpp"
#include "common/wire/update.hpp"
#include "proto/wire.pb.h"

namespace stackrun::wire {

inline constexpr std::string_view replay_magic = "STACKRUN";
inline constexpr int replay_format_version = 1;
/// A room stops a match that reaches either of these, so that its replay is always whole and can be read.
inline constexpr std::size_t max_recording_bytes = 64 * 1024 * 1024;
inline constexpr int max_match_ticks = 24 * 60 * 60 * ticks_per_second;

class MatchLog final : public modes::MatchObserver {
 public:
  /// Starts the recording at the match's present state. The match must outlive the log, and
  /// `level` is its level.
  MatchLog(modes::Match& match, EncodedLevelPtr level);
  MatchLog(const MatchLog&) = delete;
  MatchLog& operator=(const MatchLog&) = delete;
  ~MatchLog() override;

  bool has_update() const { return !writer_.empty(); }
  /// The frame of everything since the last call, which must be at most a few seconds of play ago. It is
  /// valid until the next call.
  std::string_view take_update();
  /// Records a Standings, SeatTaken or Results frame. Take the update that precedes it first.
  void record(std::string_view frame) { part_.bytes += frame; }

  /// What has been recorded and not yet handed over.
  std::size_t part_bytes() const { return part_.bytes.size(); }
  bool full() const { return part_.offset + part_.bytes.size() >= max_recording_bytes; }
  RecordingPart take_part();
  /// Ends the recording, and hands over its last part.
  RecordingPart finish();

  void applied(int world, const Event& event) override { writer_.add(world, event); }
  void applied(int world, const Input& input) override { writer_.add(world, input); }
  void stepped(int world) override;

 private:
  struct Hasher;

  modes::Match& match_;
  UpdateWriter writer_;
  pb::ServerMessage message_;
  std::string frame_;
  RecordingPart part_;
  std::unique_ptr<Hasher> hasher_;  ///< Of the parts that have been handed over.
};

}  // namespace stackrun::wire
