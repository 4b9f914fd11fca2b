// A match that an agent steps at its own pace, with no network and no clock.
#pragma once

#include <map>
#include <optional>

#include "common/bots/bot_match.hpp"
#include "proto/env.pb.h"

namespace stackrun::sim {

class Environment {
 public:
  /// Takes one line of JSON and gives one. A request that is refused changes nothing.
  std::string answer(const std::string& line);

 private:
  struct Episode {
    modes::Match match;
    std::uint64_t seed = 0;
    std::vector<int> bot_skills;  ///< Of the last seats.

    int agents() const { return static_cast<int>(match.setup().seats.size() - bot_skills.size()); }
  };

  pb::EnvReply execute(const pb::EnvRequest& request);
  void reset(const pb::EnvRequest::Reset& request);
  void step(const pb::EnvRequest::Step& request);
  void save(const std::string& name);
  void begin(const Episode& episode);
  Episode& episode();

  std::optional<Episode> episode_;
  std::vector<std::unique_ptr<bots::Bot>> bots_;  ///< By seat, and null for an agent.
  bool bots_are_new_ = false;
  std::map<std::string, Episode> saved_;
};

}  // namespace stackrun::sim
