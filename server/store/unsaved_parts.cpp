#include "server/store/unsaved_parts.hpp"

#include <limits>

namespace stackrun::store {
namespace {

std::size_t memory_of(const wire::RecordingPart& part) { return sizeof(part) + part.bytes.size(); }

}  // namespace

PartList UnsavedParts::add(const MatchKey& match, wire::RecordingPart part) {
  const std::lock_guard lock(mutex_);
  bytes_ += memory_of(part);
  by_match_[match].push_back(std::make_shared<const wire::RecordingPart>(std::move(part)));
  PartList parts = by_match_[match];
  while (bytes_ > max_bytes_) drop(by_match_.begin(), std::numeric_limits<std::size_t>::max());
  return parts;
}

void UnsavedParts::drop(const MatchKey& match, std::size_t last_offset) {
  const std::lock_guard lock(mutex_);
  if (const auto found = by_match_.find(match); found != by_match_.end()) drop(found, last_offset);
}

void UnsavedParts::drop(ByMatch::iterator match, std::size_t last_offset) {
  PartList& parts = match->second;
  auto kept = parts.begin();
  for (; kept != parts.end() && (*kept)->offset <= last_offset; ++kept) bytes_ -= memory_of(**kept);
  parts.erase(parts.begin(), kept);
  if (parts.empty()) by_match_.erase(match);
}

}  // namespace stackrun::store
