#include "common/wire/versions.hpp"

#include <fmt/format.h>

#include "common/modes/game.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::wire {

void state_versions(pb::Hello& hello) {
  hello.set_protocol_version(protocol_version);
  for (const modes::Game game : modes::all_games()) {
    const modes::GameInfo info = modes::info_of(game);
    pb::Hello::GameRules& rules = *hello.add_game_rules();
    rules.set_game(std::string(info.name));
    rules.set_version(info.newest_rules_version);
    hello.set_rules_version(std::max<std::uint32_t>(hello.rules_version(), info.newest_rules_version));
  }
}

void require_compatible(const pb::Hello& hello, std::string_view release) {
  const auto require_equal = [&](std::string_view what, std::int64_t theirs, int ours) {
    if (theirs == ours) return;
    throw ProtocolError(
        fmt::format("This server has {} version {} and the client has {}; get Stackrun {} to play here.",
                    what, ours, theirs, release));
  };
  require_equal("protocol", hello.protocol_version(), protocol_version);
  if (hello.state_every_ticks() > 0) return;

  const auto& stated = hello.game_rules();
  for (const modes::Game game : modes::all_games()) {
    const modes::GameInfo info = modes::info_of(game);
    const auto found = std::ranges::find(stated, info.name, &pb::Hello::GameRules::game);
    const std::uint32_t unlisted = stated.empty() ? hello.rules_version() : 0;
    require_equal(fmt::format("{} rules", info.title), found == stated.end() ? unlisted : found->version(),
                  info.newest_rules_version);
  }
}

}  // namespace stackrun::wire
