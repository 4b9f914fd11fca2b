#include "common/tetris/placements.hpp"

#include <utility>

namespace stackrun::tetris {
namespace {

/// A piece's box may hang this far over the left wall and the floor, and a kick moves it no further.
constexpr int margin = 2;
constexpr int first_lane = margin;
constexpr int end_lane = first_lane + board_width + margin;

/// A set of box positions in one facing: bit y + margin of lane x + 2 * margin. The outer lanes stay empty,
/// so that no shift needs a bounds check.
using Plane = std::array<Rows, end_lane + 2 * margin>;
using Planes = std::array<Plane, facing_count>;

constexpr int lane_of(int x) { return x + 2 * margin; }
constexpr Rows lifted(Rows rows, int by) { return by >= 0 ? rows << by : rows >> -by; }

/// Calls `body` with each index as a constant, so that table look-ups fold into the code.
template <int count, class Body>
void unrolled(Body body) {
  [&]<int... index>(std::integer_sequence<int, index...>) {
    (body(std::integral_constant<int, index>{}), ...);
  }
  (std::make_integer_sequence<int, count>{});
}

template <Shape shape, bool srs_plus>
class FloodFill {
 public:
  FloodFill(const Board& board, Piece start, MoveRules rules) : board_(board), rules_(rules) {
    for (int x = 0; x < board_width; ++x) {
      open_[lane_of(x)] = (~board.columns[x] & rows_below(board_height)) << margin;
    }
    unrolled<facings>([&](auto facing) { find_fits<facing>(); });
    seed(start);
  }

  int count() {
    flood(0);
    fold(reached_);
    int total = 0;
    each_resting([&](int /*facing*/, int /*lane*/, Rows /*bit*/) { ++total; });
    return total;
  }

  Placements list() {
    flood(
        facings_where([&](int facing, int lane) { return resting(facing, lane) & may_spin(facing, lane); }));
    fold(reached_);
    fold(turned_into_);
    Placements found;
    each_resting([&](int facing, int lane, Rows bit) {
      const Point corner = {lane - lane_of(0), std::countr_zero(bit) - margin};
      const Piece piece = Piece::at(shape, static_cast<Facing>(facing), corner);
      const bool spins = (turned_into_[facing][lane] & bit) != 0 && (may_spin(facing, lane) & bit) != 0;
      const bool far_kick = (kicked_far_[facing][lane] & bit) != 0;
      found.push_back({piece, spins ? spin_of(board_, piece, far_kick, rules_.rotation) : Spin::none});
    });
    return found;
  }

 private:
  static constexpr int facings = shape == Shape::o ? 1 : facing_count;

  template <int facing>
  void find_fits() {
    constexpr Cells cells = shape_layout(shape, static_cast<Facing>(facing)).cells;
    for (int lane = first_lane; lane < end_lane; ++lane) {
      Rows fits = ~Rows{0};
      unrolled<4>([&](auto cell) { fits &= open_[lane + cells[cell].x] >> cells[cell].y; });
      fits_[facing][lane] = fits;
    }
  }

  /// Over a low stack a piece can take any facing and column and then fall, which is most of the answer.
  void seed(Piece start) {
    if (board_.height() >= start.y) {
      reached_[static_cast<int>(start.facing)][lane_of(start.x)] = row_bit(start.y + margin);
      return;
    }
    const Rows below_start = rows_below(start.y + margin + 1);
    for (int facing = 0; facing < facings; ++facing) {
      for (int lane = first_lane; lane < end_lane; ++lane) {
        const Rows fits = fits_[facing][lane];
        reached_[facing][lane] = fits & ~rows_below(top_of(~fits & below_start));
      }
    }
  }

  /// `spinning` has a bit for each facing in which it matters whether a turn got there.
  void flood(unsigned spinning) {
    unsigned changed = (1U << facings) - 1;
    const auto unreached = [&](int facing, int lane) {
      return fits_[facing][lane] & ~reached_[facing][lane];
    };
    for (unsigned open = facings_where(unreached); changed != 0 && (open | spinning) != 0;) {
      for (int facing = 0; facing < facings; ++facing) {
        if (((open & changed) >> facing & 1) != 0) slide(facing);
      }
      open = facings_where(unreached);
      const unsigned sources = std::exchange(changed, 0);
      if constexpr (shape != Shape::o) {
        unrolled<facings>([&](auto from) {
          if ((sources >> from & 1) == 0) return;
          changed |=
              rotate<from, Rotation::cw>(open | spinning) | rotate<from, Rotation::ccw>(open | spinning);
          if (rules_.half_turns) changed |= rotate<from, Rotation::half>(open | spinning);
        });
      }
    }
  }

  void slide(int facing) {
    Plane& reached = reached_[facing];
    for (Rows grown = 1; grown != 0;) {
      grown = 0;
      for (int lane = first_lane; lane < end_lane; ++lane) {
        const Rows next = (reached[lane - 1] | reached[lane + 1] | reached[lane] >> 1) & fits_[facing][lane];
        grown |= next & ~reached[lane];
        reached[lane] |= next;
      }
    }
  }

  /// Turns only into the `wanted` facings. Gives the bit of the new facing if it reached anything new.
  template <int from, Rotation way>
  unsigned rotate(unsigned wanted) {
    static constexpr Kicks tries = kicks(shape, static_cast<Facing>(from), way, srs_plus);
    constexpr int to = static_cast<int>(rotated(static_cast<Facing>(from), way));
    if ((wanted >> to & 1) == 0) return 0;
    Plane waiting = reached_[from];
    unrolled<tries.count>([&](auto index) {
      constexpr Point shift = tries.shifts[index];
      for (int lane = first_lane; lane < end_lane; ++lane) {
        const Rows landed = lifted(waiting[lane], shift.y) & fits_[to][lane + shift.x];
        waiting[lane] ^= lifted(landed, -shift.y);
        turned_into_[to][lane + shift.x] |= landed;
        if (shape == Shape::t && is_far_kick(way, index)) kicked_far_[to][lane + shift.x] |= landed;
      }
    });
    Rows grown = 0;
    for (int lane = first_lane; lane < end_lane; ++lane) {
      grown |= turned_into_[to][lane] & ~reached_[to][lane];
      reached_[to][lane] |= turned_into_[to][lane];
    }
    return grown != 0 ? 1U << to : 0;
  }

  Rows resting(int facing, int lane) const { return fits_[facing][lane] & ~(fits_[facing][lane] << 1); }

  /// Rules out most positions cheaply; `spin_of` decides the rest.
  Rows may_spin(int facing, int lane) const {
    const Rows covered = rules_.rotation.all_spins ? ~(fits_[facing][lane] >> 1) : 0;
    if (shape != Shape::t) return covered;
    const Rows left = ~open_[lane];
    const Rows right = ~open_[lane + 2];
    return covered | (left & right & (left | right) >> 2) | ((left | right) & (left & right) >> 2);
  }

  /// A bit for each facing in which `positions` gives any.
  template <class Positions>
  static unsigned facings_where(Positions positions) {
    unsigned found = 0;
    for (int facing = 0; facing < facings; ++facing) {
      Rows any = 0;
      for (int lane = first_lane; lane < end_lane; ++lane) any |= positions(facing, lane);
      found |= any != 0 ? 1U << facing : 0;
    }
    return found;
  }

  /// Moves the facings that repeat another's cells onto that one.
  static void fold(Planes& planes) {
    unrolled<facings - distinct_facings(shape)>([&](auto index) {
      constexpr int facing = index + distinct_facings(shape);
      constexpr Piece same = Piece::at(shape, static_cast<Facing>(facing), {}).canonical();
      for (int lane = first_lane; lane < end_lane; ++lane) {
        planes[static_cast<int>(same.facing)][lane + same.x] |= lifted(planes[facing][lane], same.y);
      }
    });
  }

  template <class Visit>
  void each_resting(Visit visit) const {
    for (int facing = 0; facing < distinct_facings(shape); ++facing) {
      for (int lane = first_lane; lane < end_lane; ++lane) {
        for (Rows rows = resting(facing, lane) & reached_[facing][lane]; rows != 0; rows &= rows - 1) {
          visit(facing, lane, rows & ~(rows - 1));
        }
      }
    }
  }

  const Board& board_;
  MoveRules rules_;
  Plane open_{};
  Planes fits_{};
  Planes reached_{};
  Planes turned_into_{};
  Planes kicked_far_{};
};

template <class Use>
auto with_flood(const Board& board, Piece start, MoveRules rules, Use use) {
  switch (start.shape) {
    case Shape::o: return use(FloodFill<Shape::o, false>(board, start, rules));
    case Shape::t: return use(FloodFill<Shape::t, false>(board, start, rules));
    case Shape::j: return use(FloodFill<Shape::j, false>(board, start, rules));
    case Shape::l: return use(FloodFill<Shape::l, false>(board, start, rules));
    case Shape::s: return use(FloodFill<Shape::s, false>(board, start, rules));
    case Shape::z: return use(FloodFill<Shape::z, false>(board, start, rules));
    case Shape::i: break;
  }
  return rules.rotation.srs_plus ? use(FloodFill<Shape::i, true>(board, start, rules))
                                 : use(FloodFill<Shape::i, false>(board, start, rules));
}

}  // namespace

Placements find_placements(const Board& board, Piece start, MoveRules rules) {
  return with_flood(board, start, rules, [](auto&& flood) { return flood.list(); });
}

std::uint64_t perft(const Board& board, std::span<const Shape> queue) {
  if (queue.empty()) return 1;
  Piece start = Piece::spawned(queue.front());
  while (start.valid() && !board.fits(start)) ++start.y;
  if (!start.valid()) return 0;
  if (queue.size() == 1) return with_flood(board, start, {}, [](auto&& flood) { return flood.count(); });
  std::uint64_t count = 0;
  for (const Placement placement : find_placements(board, start, {})) {
    Board next = board;
    next.place(placement.piece);
    next.remove(next.full_rows());
    count += perft(next, queue.subspan(1));
  }
  return count;
}

}  // namespace stackrun::tetris
