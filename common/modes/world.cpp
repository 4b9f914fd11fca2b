#include "common/modes/world.hpp"

#include <algorithm>

namespace stackrun::modes {

World& World::operator=(const World& other) {
  if (this == &other) return *this;
  const Interface* mine = model_.get();
  const Interface& theirs = *other.model_;
  // Rollback copies a world many times a second, so reuse the storage where it fits.
  if (mine != nullptr && typeid(*mine) == typeid(theirs)) {
    model_->assign(theirs);
  } else {
    model_ = theirs.clone();
  }
  return *this;
}

std::string World::first_difference(const World& other) const {
  const Numbers mine = save();
  const Numbers theirs = other.save();
  const auto [here, there] = std::ranges::mismatch(mine, theirs);
  if (here == mine.end() || there == theirs.end()) return mine == theirs ? "" : "the kind of world";
  return model_->names()[here - mine.begin()] + ": " + std::to_string(*here) + " against " +
         std::to_string(*there);
}

}  // namespace stackrun::modes
