// The levels that a server offers, encoded and indexed once so that no request has to.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "common/wire/encoded_level.hpp"

namespace stackrun::rooms {

/// Immutable. Making one takes as long as its levels are large, so do that off the event loops.
class LevelCatalog {
 public:
  using Source = std::function<std::vector<std::shared_ptr<const platformer::Level>>(std::string_view mode)>;

  explicit LevelCatalog(const Source& source);

  const std::vector<wire::EncodedLevelPtr>& levels(std::string_view mode) const {
    return modes_.at(mode).levels;
  }
  std::optional<std::size_t> index_of(std::string_view mode, const std::string& name) const;
  /// Null if there is none.
  wire::EncodedLevelPtr find(std::uint64_t hash) const;

 private:
  struct ModeLevels {
    std::vector<wire::EncodedLevelPtr> levels;
    std::map<std::string, std::size_t> by_name;
  };

  std::map<std::string_view, ModeLevels> modes_;
  std::map<std::uint64_t, wire::EncodedLevelPtr> by_hash_;
};

using LevelCatalogPtr = std::shared_ptr<const LevelCatalog>;

}  // namespace stackrun::rooms
