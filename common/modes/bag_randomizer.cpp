#include "common/modes/bag_randomizer.hpp"

namespace stackrun::modes {

using tetris::Shape;
using tetris::shape_count;

void BagRandomizer::reset(int seat) {
  dealt_.resize(std::max<std::size_t>(dealt_.size(), seat + 1));
  dealt_[seat] = 0;
}

std::optional<Event> BagRandomizer::deal(int seat, int drawn) {
  const int first = dealt_[seat];
  if (first + shape_count > drawn + max_lookahead_pieces) return std::nullopt;
  dealt_[seat] += shape_count;
  if (std::ssize(sequence_) < dealt_[seat]) {
    std::array bag = {Shape::i, Shape::o, Shape::t, Shape::j, Shape::l, Shape::s, Shape::z};
    random_.shuffle(bag);
    sequence_.insert(sequence_.end(), bag.begin(), bag.end());
  }
  return tetris::pieces_event(std::span(sequence_).subspan(first, shape_count));
}

}  // namespace stackrun::modes
