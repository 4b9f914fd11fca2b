#include "common/wire/match_log.hpp"

#include "common/wire/convert.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/replica.hpp"
#include "proto/replay.pb.h"

namespace stackrun::wire {

static_assert(int{pb::ReplayEntry::kUpdate} == int{pb::ServerMessage::kUpdate} &&
              int{pb::ReplayEntry::kStandings} == int{pb::ServerMessage::kStandings} &&
              int{pb::ReplayEntry::kSeatTaken} == int{pb::ServerMessage::kSeatTaken} &&
              int{pb::ReplayEntry::kResults} == int{pb::ServerMessage::kResults});

MatchLog::MatchLog(modes::Match& match) : match_(match), recording_(replay_magic) {
  pb::ReplayHeader header;
  header.set_format_version(replay_format_version);
  header.set_rules_version(match.setup().rules_version());
  *header.mutable_start() = snapshot_of(match.state());
  append_frame(recording_, header);
  header_bytes_ = recording_.size();
  match.set_observer(this);
}

void MatchLog::stepped(int world) {
  writer_.add(world, Steps{1});
  const modes::World& state = match_.world(world);
  if (state.tick().count % ticks_per_second == 0 || state.over()) writer_.add(world, Checksum::of(state));
}

std::string_view MatchLog::take_update() {
  writer_.take(*message_.mutable_update());
  frame_.clear();
  append_frame(frame_, message_);
  record(frame_);
  const std::size_t limit =
      std::min(max_recording_bytes_per_seat * match_.setup().seats.size(), max_recording_bytes);
  if (recording_.size() > header_bytes_ + limit) end_recording();
  return frame_;
}

void MatchLog::record(std::string_view frame) {
  if (!ended_) recording_ += frame;
}

std::string MatchLog::finish() {
  if (has_update()) take_update();
  end_recording();
  return std::exchange(recording_, {});
}

void MatchLog::end_recording() {
  if (std::exchange(ended_, true)) return;
  pb::ReplayEntry entry;
  entry.mutable_end()->set_hash(hash_worlds(match_.state().worlds));
  entry.mutable_end()->set_checksum(hash_bytes(recording_));
  append_frame(recording_, entry);
}

}  // namespace stackrun::wire
