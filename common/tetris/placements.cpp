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
class Flood {
 public:
  Flood(const Board& board, Piece start, MoveRules rules) : board_(board), rules_(rules) {
    for (int x = 0; x < board_width; ++x) {
      open_[lane_of(x)] = (~board.columns[x] & rows_below(board_height)) << margin;
    }
    unrolled<facings>([&](auto facing) { find_fits<facing>(); });
    seed(start);
  }

  int count() {
    if (any_resting([&](int facing, int lane) { return ~reached_[facing][lane]; })) flood();
    fold(reached_);
    int total = 0;
    each_resting([&](int /*facing*/, int /*lane*/, Rows /*bit*/) { ++total; });
    return total;
  }

  Placements list() {
    if (any_resting([&](int facing, int lane) { return ~reached_[facing][lane] | may_spin(facing, lane); }))
      flood();
    fold(reached_);
    fold(turned_into_);
    Placements found;
    each_resting([&](int facing, int lane, Rows bit) {
      const Point corner = {lane - lane_of(0), std::countr_zero(bit) - margin};
      const Piece piece = Piece::at(shape, static_cast<Facing>(facing), corner);
      const bool spins = (turned_into_[facing][lane] & bit) != 0 && (may_spin(facing, lane) & bit) != 0;
      const bool far_kick = (kicked_far_[facing][lane] & bit) != 0;
      found.push_back({piece, spins ? spin_of(board_, piece, far_kick, rules_.turns) : Spin::none});
    });
    return found;
  }

 private:
  static constexpr int facings = shape == Shape::o ? 1 : facing_count;

  template <int facing>
  void find_fits() {
    constexpr Cells cells = outline(shape, static_cast<Facing>(facing)).cells;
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
        reached_[facing][lane] = below_start & ~rows_below(top_of(~fits_[facing][lane] & below_start));
      }
    }
  }

  void flood() {
    unsigned changed = (1U << facings) - 1;
    while (changed != 0) {
      unrolled<facings>([&](auto facing) {
        if ((changed >> facing & 1) == 0) return;
        changed &= ~(1U << facing);
        slide(facing);
        if constexpr (shape != Shape::o) {
          changed |= turn<facing, Turn::cw>() | turn<facing, Turn::ccw>();
          if (rules_.half_turns) changed |= turn<facing, Turn::half>();
        }
      });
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

  /// Gives the bit of the new facing if the turn reached anything new.
  template <int from, Turn way>
  unsigned turn() {
    static constexpr Kicks tries = kicks(shape, static_cast<Facing>(from), way, srs_plus);
    constexpr int to = static_cast<int>(turned(static_cast<Facing>(from), way));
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
    const Rows covered = rules_.turns.all_spins ? ~(fits_[facing][lane] >> 1) : 0;
    if (shape != Shape::t) return covered;
    const Rows left = ~open_[lane];
    const Rows right = ~open_[lane + 2];
    return covered | (left & right & (left | right) >> 2) | ((left | right) & (left & right) >> 2);
  }

  template <class Filter>
  bool any_resting(Filter filter) const {
    Rows any = 0;
    for (int facing = 0; facing < facings; ++facing) {
      for (int lane = first_lane; lane < end_lane; ++lane)
        any |= resting(facing, lane) & filter(facing, lane);
    }
    return any != 0;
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
    case Shape::o: return use(Flood<Shape::o, false>(board, start, rules));
    case Shape::t: return use(Flood<Shape::t, false>(board, start, rules));
    case Shape::j: return use(Flood<Shape::j, false>(board, start, rules));
    case Shape::l: return use(Flood<Shape::l, false>(board, start, rules));
    case Shape::s: return use(Flood<Shape::s, false>(board, start, rules));
    case Shape::z: return use(Flood<Shape::z, false>(board, start, rules));
    case Shape::i: break;
  }
  return rules.turns.srs_plus ? use(Flood<Shape::i, true>(board, start, rules))
                              : use(Flood<Shape::i, false>(board, start, rules));
}

}  // namespace

Placements find_placements(const Board& board, Piece start, MoveRules rules) {
  return with_flood(board, start, rules, [](auto&& flood) { return flood.list(); });
}

int count_placements(const Board& board, Piece start, MoveRules rules) {
  return with_flood(board, start, rules, [](auto&& flood) { return flood.count(); });
}

}  // namespace stackrun::tetris
