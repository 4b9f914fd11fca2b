#include "common/wire/match_log.hpp"

#include <xxhash.h>

#include "common/wire/convert.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/replica.hpp"
#include "common/wire/varint.hpp"
#include "proto/replay.pb.h"

namespace stackrun::wire {

static_assert(int{pb::ReplayEntry::kUpdate} == int{pb::ServerMessage::kUpdate} &&
              int{pb::ReplayEntry::kStandings} == int{pb::ServerMessage::kStandings} &&
              int{pb::ReplayEntry::kSeatTaken} == int{pb::ServerMessage::kSeatTaken} &&
              int{pb::ReplayEntry::kResults} == int{pb::ServerMessage::kResults});

struct MatchLog::Hasher {
  Hasher() { XXH3_64bits_reset(state.get()); }
  void add(std::string_view bytes) const { XXH3_64bits_update(state.get(), bytes.data(), bytes.size()); }

  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state{XXH3_createState(), XXH3_freeState};
};

MatchLog::MatchLog(modes::Match& match, EncodedLevelPtr level)
    : match_(match),
      part_{.bytes = std::string(replay_magic), .level = std::move(level)},
      hasher_(std::make_unique<Hasher>()) {
  pb::ReplayHeader header;
  header.set_format_version(replay_format_version);
  header.set_rules_version(match.setup().rules_version());
  *header.mutable_start() = snapshot_of(match.state());
  std::string body = header.SerializeAsString();
  const std::size_t level_size = part_.level ? part_.level->bytes->size() : 0;
  if (part_.level) {
    body += field_heading(
        {pb::ReplayHeader::kStartFieldNumber, pb::Snapshot::kSetupFieldNumber, pb::Setup::kLevelFieldNumber},
        level_size);
  }
  append_varint(part_.bytes, body.size() + level_size);
  part_.bytes += body;
  if (part_.level) part_.level_offset = part_.bytes.size();
  match.set_observer(this);
}

MatchLog::~MatchLog() { match_.set_observer(nullptr); }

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
  return frame_;
}

RecordingPart MatchLog::take_part() {
  const std::string_view bytes = part_.bytes;
  hasher_->add(bytes.substr(0, part_.level_offset));
  if (part_.level) hasher_->add(*part_.level->bytes);
  hasher_->add(bytes.substr(part_.level_offset));
  return std::exchange(part_, {.offset = part_.offset + bytes.size()});
}

RecordingPart MatchLog::finish() {
  if (has_update()) take_update();
  RecordingPart last = take_part();
  pb::ReplayEntry entry;
  entry.mutable_end()->set_hash(hash_worlds(match_.state().worlds));
  entry.mutable_end()->set_checksum(XXH3_64bits_digest(hasher_->state.get()));
  append_frame(last.bytes, entry);
  return last;
}

}  // namespace stackrun::wire
