#include "client/screens/shared/replay_download.hpp"

#include "common/wire/replay.hpp"

namespace stackrun::screens {

void ReplayDownload::ask() {
  pb::Query query;
  query.mutable_replay_part()->set_id(id_);
  query.mutable_replay_part()->set_offset(bytes_.size());
  reply_ = server_.ask(query);
}

void ReplayDownload::update() {
  if (ended() || !reply_->has_value()) return;
  const PendingAnswer reply = std::exchange(reply_, nullptr);
  const pb::Answer::ReplayPart& part = (*reply)->replay_part();
  total_size_ = part.total_size();
  if (!(*reply)->failure().empty()) {
    failure_ = (*reply)->failure();
  } else if (total_size_ > wire::max_replay_file_bytes) {
    failure_ = "That replay is too large to fetch.";
  } else if (part.id() != id_ || part.offset() != bytes_.size() || part.data().empty()) {
    failure_ = "The server sent the wrong part of the replay.";
  } else {
    bytes_ += part.data();
    if (bytes_.size() < total_size_) ask();
  }
}

}  // namespace stackrun::screens
