// Updates: the change of state in its shortest form, which is what the server applied to each world.
// docs/protocol.md gives the bytes.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/modes/world.hpp"

namespace stackrun::wire {

struct Steps {
  int count = 0;
  bool operator==(const Steps&) const = default;
};

/// The low half of the world's hash at this point.
struct Checksum {
  std::uint32_t value = 0;
  bool operator==(const Checksum&) const = default;

  static Checksum of(const modes::World& world) { return {static_cast<std::uint32_t>(world.hash())}; }
};

using Change = std::variant<Input, Event, Steps, Checksum>;

/// Gives false for a checksum that does not match.
[[nodiscard]] bool apply_change(modes::World& world, const Change& change, Cues& cues);

/// What the server applies when a player's input times out. A client's own `release_all` is never `down`.
constexpr Input forced_release(int player) {
  return {.player = static_cast<std::uint8_t>(player), .key = Key::release_all, .down = true};
}

class UpdateWriter {
 public:
  void add(int world, const Change& change);
  bool empty() const { return empty_; }
  /// Moves everything added since the last call into `update`.
  void take(std::string& update);

 private:
  struct Track {
    std::string bytes;
    int open_steps = 0;

    void close_steps();
  };

  std::vector<Track> tracks_;  ///< By world, so that an update names each world once.
  bool empty_ = true;
};

class UpdateReader {
 public:
  UpdateReader(std::string_view update, int worlds) : rest_(update), worlds_(worlds) {}

  /// Moves to the next change, or gives false at the end. Throws ProtocolError.
  bool next();
  int world() const { return world_; }
  const Change& change() const { return change_; }

 private:
  std::uint64_t take(std::uint64_t max);
  std::int32_t take_signed();
  Point take_point();
  Change take_extended(std::uint64_t form);

  std::string_view rest_;
  int worlds_;
  int world_ = 0;
  int steps_in_world_ = 0;
  Change change_;
};

}  // namespace stackrun::wire
