// Real time, as the caller supplies it. Sessions and rooms read no clock, so a simulation can own theirs.
#pragma once

#include <chrono>

namespace stackrun::net {

/// Since any fixed moment.
using Time = std::chrono::microseconds;

inline constexpr Time never = Time::max();

inline Time steady_now() {
  return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

}  // namespace stackrun::net
