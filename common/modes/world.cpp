#include "common/modes/world.hpp"

#include <algorithm>

namespace stackrun::modes {

World& World::operator=(const World& other) {
  if (this == &other) return *this;
  const Held* mine = held_.get();
  const Held& theirs = *other.held_;
  // Rollback copies a world many times a second, so reuse the storage where it fits.
  if (mine != nullptr && typeid(*mine) == typeid(theirs)) {
    held_->assign(theirs);
  } else {
    held_ = theirs.clone();
  }
  return *this;
}

std::string World::first_difference(const World& other) const {
  const Numbers mine = save();
  const Numbers theirs = other.save();
  const auto [here, there] = std::ranges::mismatch(mine, theirs);
  if (here == mine.end() || there == theirs.end()) return mine == theirs ? "" : "the kind of world";
  return held_->names()[here - mine.begin()] + ": " + std::to_string(*here) + " against " +
         std::to_string(*there);
}

}  // namespace stackrun::modes
