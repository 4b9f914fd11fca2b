#include "common/modes/bag_randomizer.hpp"

namespace stackrun::modes {

using tetris::Shape;
using tetris::shape_count;

namespace {

std::array<Shape, shape_count> shuffled_bag(Random& random) {
  std::array bag = {Shape::i, Shape::o, Shape::t, Shape::j, Shape::l, Shape::s, Shape::z};
  random.shuffle(bag);
  return bag;
}

}  // namespace

BagRandomizer::BagRandomizer(Random random, std::vector<Shape> queue, tetris::Version version)
    : random_(random), sequence_(std::move(queue)) {
  if (tetris::behaviour_of(version).queue_completes_its_bag) complete_last_bag();
}

/// Fills the last group of seven with shapes that it lacks. So bags start at multiples of seven even if the
/// queue repeats a shape, and a player or a bot can find them by counting pieces.
void BagRandomizer::complete_last_bag() {
  const auto bag_start = std::ssize(sequence_) / shape_count * shape_count;
  if (bag_start == std::ssize(sequence_)) return;
  for (const Shape shape : shuffled_bag(random_)) {
    const bool lacks = std::find(sequence_.begin() + bag_start, sequence_.end(), shape) == sequence_.end();
    if (lacks && std::ssize(sequence_) < bag_start + shape_count) sequence_.push_back(shape);
  }
}

void BagRandomizer::reset(int seat) {
  dealt_.resize(std::max<std::size_t>(dealt_.size(), seat + 1));
  dealt_[seat] = 0;
}

std::optional<Event> BagRandomizer::deal(int seat, int drawn) {
  const int first = dealt_[seat];
  if (first + shape_count > drawn + max_lookahead_pieces) return std::nullopt;
  dealt_[seat] += shape_count;
  if (std::ssize(sequence_) < dealt_[seat]) {
    const std::array bag = shuffled_bag(random_);
    sequence_.insert(sequence_.end(), bag.begin(), bag.end());
  }
  return tetris::pieces_event(std::span(sequence_).subspan(first, shape_count));
}

}  // namespace stackrun::modes
