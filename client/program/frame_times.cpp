#include "client/program/frame_times.hpp"

#include <fmt/format.h>

#include "client/widgets/controls.hpp"

namespace stackrun::program {

void FrameTimes::add(net::Time began, net::Time work) {
  constexpr std::size_t kept_frames = 200;
  frames_.push_back({began, work});
  if (frames_.size() > kept_frames) frames_.pop_front();
}

void FrameTimes::draw(views::Canvas& canvas, int draw_calls) const {
  if (frames_.size() < 2) return;
  using Milliseconds = std::chrono::duration<double, std::milli>;
  std::vector<double> work_ms;
  work_ms.reserve(frames_.size());
  for (const Frame& frame : frames_) work_ms.push_back(Milliseconds(frame.work).count());
  std::ranges::sort(work_ms);
  const double frame_ms =
      Milliseconds(frames_.back().began - frames_.front().began).count() / (frames_.size() - 1);
  widgets::debug_line(
      canvas, 0,
      fmt::format("{:.0f} fps · frame {:.1f} ms · own work {:.2f} ms, 99% under {:.2f} · draw calls {}",
                  1000 / frame_ms, frame_ms, work_ms[work_ms.size() / 2], work_ms[work_ms.size() * 99 / 100],
                  draw_calls));
}

}  // namespace stackrun::program
