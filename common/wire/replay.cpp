#include "common/wire/replay.hpp"

#include <fstream>
#include <numeric>

#include <fmt/format.h>

#include "common/modes/catalog.hpp"
#include "common/text/clean.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/match_log.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::wire {
namespace {

/// Several times the longest match of the most players. It bounds the work that a small file can ask for.
constexpr std::int64_t max_world_steps = 64'000'000;

void require_readable(const pb::ReplayHeader& header) {
  if (header.format_version() != replay_format_version) {
    throw ReplayError(
        fmt::format("The replay has format version {}, and this program plays version {}{}",
                    header.format_version(), replay_format_version,
                    header.format_version() > replay_format_version ? "; it needs a newer Stackrun." : "."));
  }
  const std::string& name = header.start().setup().mode();
  const modes::Mode* mode = modes::find_mode(name);
  if (mode == nullptr) {
    throw ReplayError(
        fmt::format("The replay is of a mode \"{}\" that this program lacks; it needs a newer Stackrun.",
                    text::clean_text(name, 40)));
  }
  if (const std::string problem = modes::version_problem(*mode, header.rules_version()); !problem.empty()) {
    throw ReplayError("The replay cannot be played. " + problem);
  }
}

/// Re-simulates one recording in the order that it was written.
class RecordingReader {
 public:
  explicit RecordingReader(const pb::Snapshot& snapshot) : RecordingReader(Replica(snapshot)) {
    if (snapshot.tick() != 0) throw ProtocolError("It does not begin at the start of a match.");
  }

  /// `bytes` is what follows the header of `recording`, and is left after the recording's end.
  Replay read(std::string_view recording, std::string_view& bytes) && {
    pb::ReplayEntry entry;
    for (std::string_view before = bytes; take_frame(bytes, max_server_frame_bytes, entry); before = bytes) {
      const std::string_view so_far = recording.substr(0, recording.size() - before.size());
      if (so_far.size() > 2 * max_recording_bytes) throw ProtocolError("A match in it is too long.");
      if (!entry.has_end()) {
        entry.has_update() ? play(entry.update()) : add_roster_change(entry);
        continue;
      }
      if (entry.end().checksum() != hash_bytes(so_far)) throw ProtocolError("Its checksum does not match.");
      if (entry.end().hash() != hash_worlds(replay_.end.worlds))
        throw ProtocolError("It ends in another state.");
      return std::move(replay_);
    }
    replay_.cut_off = true;
    bytes = {};
    return std::move(replay_);
  }

 private:
  explicit RecordingReader(const Replica& start) : replay_{start, start}, track_of_(start.worlds.size()) {
    replay_.tracks.resize(start.worlds.size());
    std::iota(track_of_.begin(), track_of_.end(), 0);
  }

  void play(std::string_view update) {
    for (UpdateReader reader(update, static_cast<int>(track_of_.size())); reader.next();) {
      modes::World& world = replay_.end.worlds[reader.world()];
      cues_.clear();
      if (!apply_change(world, reader.change(), cues_)) {
        throw ProtocolError("World " + std::to_string(reader.world()) + " does not match its hash at tick " +
                            std::to_string(world.tick().count) + ".");
      }
      if (std::holds_alternative<Checksum>(reader.change())) {
        ++replay_.hashes_checked;
        continue;
      }
      if (const auto* steps = std::get_if<Steps>(&reader.change())) {
        if (steps->count == 0) continue;
        world_steps_ += steps->count;
        if (world_steps_ > max_world_steps || world.tick().count > max_world_steps) {
          throw ProtocolError("A match in it is too long.");
        }
        replay_.last_tick = std::max(replay_.last_tick, world.tick());
      }
      replay_.tracks[track_of_[reader.world()]].push_back(reader.change());
    }
  }

  void add_roster_change(const pb::ReplayEntry& entry) {
    const std::optional<int> restarted = replay_.end.apply(entry);
    if (entry.has_results()) replay_.results = entry.results();
    replay_.roster_changes.push_back({replay_.last_tick, entry, replay_.tracks.size()});
    if (!restarted) return;
    track_of_.resize(replay_.end.worlds.size());
    track_of_[*restarted] = replay_.tracks.size();
    replay_.tracks.emplace_back();
  }

  Replay replay_;
  std::vector<std::size_t> track_of_;  ///< By world.
  std::int64_t world_steps_ = 0;
  Cues cues_;
};

/// Gives nothing if the bytes end before a match has begun.
std::optional<Replay> take_recording(std::string_view& bytes) {
  const std::string_view recording = bytes;
  if (replay_magic.starts_with(bytes)) return std::nullopt;
  if (!bytes.starts_with(replay_magic)) throw ReplayError("This is not a Stackrun replay.");
  bytes.remove_prefix(replay_magic.size());
  pb::ReplayHeader header;
  if (!take_frame(bytes, max_server_frame_bytes, header)) return std::nullopt;
  require_readable(header);
  header.mutable_start()->mutable_setup()->set_rules_version(header.rules_version());
  return RecordingReader(header.start()).read(recording, bytes);
}

}  // namespace

std::vector<Replay> read_replays(std::string_view bytes) {
  std::vector<Replay> replays;
  try {
    do {
      std::optional<Replay> replay = take_recording(bytes);
      if (!replay && replays.empty()) throw ReplayError("The replay is cut off before its match begins.");
      if (!replay) {
        replays.back().cut_off = true;
        break;
      }
      replays.push_back(*std::move(replay));
    } while (!bytes.empty());
  } catch (const ProtocolError& error) {
    throw ReplayError(std::string("The replay is damaged. ") + error.what());
  }
  return replays;
}

std::vector<Replay> read_replay_file(const std::filesystem::path& path) {
  try {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw ReplayError(error.message() + ".");
    if (size > max_replay_file_bytes) throw ReplayError("The file is larger than any replay.");
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
      throw ReplayError("The file cannot be read.");
    }
    return read_replays(bytes);
  } catch (const ReplayError& error) {
    throw ReplayError(path.string() + ": " + error.what());
  }
}

}  // namespace stackrun::wire
