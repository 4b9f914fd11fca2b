#include "common/session/interpolation_buffer.hpp"

#include <algorithm>

namespace stackrun::session {
namespace {

constexpr double spare_buffer_ticks = 3;
constexpr double longest_usual_batch_ticks = 30;
constexpr double batch_decay = 0.97;
/// Each of this many ticks of excess delay adds the normal speed once more.
constexpr double catch_up_ticks = 20;
/// Past either, the world jumps: its window is not being drawn, or a long stall has ended.
constexpr int max_buffered_ticks = 240;
constexpr std::size_t max_buffered_changes = 4096;

}  // namespace

void InterpolationBuffer::add(const wire::Change& change) {
  if (std::holds_alternative<wire::Checksum>(change)) return;
  if (const auto* steps = std::get_if<wire::Steps>(&change)) {
    if (steps->count == 0) return;
    buffered_ticks_ += steps->count;
    arrived_ticks_ += steps->count;
  }
  changes_.push_back(change);
  Cues unseen;
  while (buffered_ticks_ > max_buffered_ticks || changes_.size() > max_buffered_changes) step(unseen);
}

void InterpolationBuffer::step(Cues& cues) {
  before_ = after_;
  for (; !changes_.empty(); changes_.pop_front()) {
    if (auto* steps = std::get_if<wire::Steps>(&changes_.front())) {
      after_.step(cues);
      --buffered_ticks_;
      if (--steps->count == 0) changes_.pop_front();
      return;
    }
    std::ignore = wire::apply_change(after_, changes_.front(), cues);
  }
}

ShownWorld InterpolationBuffer::show(double ticks_passed, Cues& cues) {
  if (arrived_ticks_ > 0) {
    const double arrived = std::min<double>(std::exchange(arrived_ticks_, 0), longest_usual_batch_ticks);
    batch_ticks_ = std::max(arrived, batch_ticks_ * batch_decay);
  }
  const double excess_ticks = std::max(0.0, buffered_ticks_ - batch_ticks_ - spare_buffer_ticks);
  blend_ += ticks_passed * (1 + excess_ticks / catch_up_ticks);
  for (; blend_ > 1 && !changes_.empty(); blend_ -= 1) step(cues);
  blend_ = std::min(blend_, 1.0);
  return {&before_, &after_, static_cast<float>(blend_), {}};
}

}  // namespace stackrun::session
