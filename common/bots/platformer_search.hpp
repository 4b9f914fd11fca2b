// A best-first search over a runner's moves, played with the world's real step. It can pause and resume.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <queue>
#include <vector>

#include "common/bots/platformer_moves.hpp"
#include "common/core/random.hpp"

namespace stackrun::bots {

/// The costs and limits of a search. They also decide how skilled the bot that follows it looks.
struct SearchOptions {
  int move_ticks = 4;
  /// The cost in ticks of 100 px still to go. With less, a search takes longer and finds a better run.
  int heuristic_weight_percent = 100;
  int revisit_cost_ticks = 2;  ///< For each earlier visit to a place. It gets the search out of dead ends.
  int dash_cost_ticks = 0;     ///< Makes a dash a last resort.
  int pause_ticks = 0;         ///< Stands still this long, where it is safe,
  int pause_every_ticks = 0;   ///< after moving for this long.
  int max_nodes = 0;           ///< Each keeps a world in memory.
};

/// The goal is the finish in a race, and one more point in an arena. Other players keep their keys held.
class Search {
 public:
  /// How far the runner still has to go in pixels, if that is known.
  using Estimate = std::function<std::optional<int>(const platformer::World&)>;
  enum class Status { searching, found, failed };

  Search(const platformer::World& start, int player, Estimate estimate, const SearchOptions& search_options,
         std::uint64_t seed);

  /// Goes on for about `steps` steps of the world.
  Status advance(int steps);

  /// The way to the goal, or while none is found, to the ground that is nearest to it.
  std::vector<Move> best_moves() const;

  /// Frees up to `count` nodes of a search that is over, and gives true once none are left. Freeing a large
  /// search at one go would take longer than a bot may.
  bool free_nodes(int count);

 private:
  /// A move that was tried. Only those that are taken further get a node, and with it a world.
  struct Candidate {
    int priority = 0;
    int serial = 0;
    int parent = 0;
    int cost_ticks = 0;
    int distance_px = 0;
    Move move;
    bool is_pause = false;

    bool operator>(const Candidate& other) const {
      return priority != other.priority ? priority > other.priority : serial > other.serial;
    }
  };
  struct Node {
    Candidate candidate;
    int moving_ticks = 0;  ///< Since the last pause.
    platformer::World world;
  };
  /// A slot of a hash table that overwrites on a collision, and so never grows or rehashes.
  struct CacheEntry {
    std::uint32_t check = 0;
    int value = 0;
  };

  static CacheEntry& look_up(std::vector<CacheEntry>& table, std::uint64_t key, int fresh_value);
  void play(platformer::World& world, const Move& move);
  bool reached_goal(const platformer::World& world) const;
  void expand(int index);
  bool try_pause(int index);
  void add_candidate(int parent, const Move& move, bool is_pause);
  void add_node(const Candidate& candidate);

  int player_;
  Estimate estimate_;
  SearchOptions search_options_;
  Random random_;
  Status status_ = Status::searching;
  int steps_left_ = 0;
  int candidates_made_ = 0;
  int best_ = 0;
  std::deque<Node> nodes_;
  std::priority_queue<Candidate, std::deque<Candidate>, std::greater<>> open_;
  std::vector<CacheEntry> cheapest_;  ///< The least cost at which each state was seen.
  std::vector<CacheEntry> visits_;    ///< By place.

  // Scratch space, kept to spare allocations.
  platformer::World trial_;
  std::vector<Move> moves_;
  std::vector<Input> inputs_;
  Cues cues_;
};

}  // namespace stackrun::bots
