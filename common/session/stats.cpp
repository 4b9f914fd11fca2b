#include "common/session/stats.hpp"

#include <numeric>

namespace stackrun::session {

Stats& Stats::operator+=(const Stats& other) {
  for (const auto count :
       {&Stats::hashes_checked, &Stats::desyncs, &Stats::rollbacks, &Stats::own_corrections, &Stats::inputs,
        &Stats::late_inputs, &Stats::silences, &Stats::live_ticks}) {
    this->*count += other.*count;
  }
  if (first_desync.empty()) first_desync = other.first_desync;
  for (std::size_t px = 0; px < rival_corrections_px.size(); ++px) {
    rival_corrections_px[px] += other.rival_corrections_px[px];
  }
  return *this;
}

int Stats::rival_correction_px(int percentile) const {
  const std::int64_t total = std::reduce(rival_corrections_px.begin(), rival_corrections_px.end());
  int px = 0;
  for (std::int64_t seen = 0; (seen += rival_corrections_px[px]) * 100 < total * percentile;) ++px;
  return px;
}

}  // namespace stackrun::session
