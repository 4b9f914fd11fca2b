#include "common/platformer/level.hpp"

#include <algorithm>

namespace stackrun::platformer {

std::vector<std::string> level_problems(const Level& level) {
  std::vector<std::string> problems;
  if (std::ranges::count(level.objects, ObjectKind::spawn, &LevelObject::kind) == 0) {
    problems.emplace_back("there is no object of class \"spawn\"");
  }
  return problems;
}

}  // namespace stackrun::platformer
