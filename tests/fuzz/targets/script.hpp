// A fuzzer's input as bytes that arrive over time. Any string of bytes is a script.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "common/net/link.hpp"

namespace stackrun::fuzz {

struct Step {
  std::uint8_t wait_ticks = 0;  ///< Before the rest of this step.
  std::uint8_t action = 0;      ///< Its meaning is the target's.
  std::string bytes;            ///< In a seed, one whole frame or nothing. At most 65,535.
};

using Script = std::vector<Step>;

Script decode(std::string_view input);
std::string encode(const Script& script);
std::string joined_bytes(const Script& script);

/// Removes the frame at the front of `bytes` and gives it, length and all; or nothing if it is not whole.
std::string take_whole_frame(std::string& bytes);

/// Gives its reader whatever is added to `arriving`, which must outlive it, and ignores what is written.
std::unique_ptr<net::Link> scripted_link(std::string& arriving);

}  // namespace stackrun::fuzz
