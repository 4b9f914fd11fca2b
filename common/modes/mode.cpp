#include "common/modes/mode.hpp"

namespace stackrun::modes {

std::string version_problem(const Mode& mode, std::int64_t version) {
  const GameInfo game = info_of(mode.game);
  if (version >= 1 && version <= game.newest_rules_version) return {};
  return "This program has versions 1 to " + std::to_string(game.newest_rules_version) + " of the " +
         std::string(game.title) + " rules, and not version " + std::to_string(version) +
         (version > 0 ? "; that needs a newer Stackrun." : ".");
}

}  // namespace stackrun::modes
