#include "common/wire/encoded_level.hpp"

#include "common/wire/convert.hpp"

namespace stackrun::wire {

EncodedLevelPtr encode_once(std::shared_ptr<const platformer::Level> level) {
  if (!level) return nullptr;
  const auto bytes = std::make_shared<const std::string>(encode(*level).SerializeAsString());
  return std::make_shared<EncodedLevel>(EncodedLevel{std::move(level), bytes, hash_bytes(*bytes)});
}

}  // namespace stackrun::wire
