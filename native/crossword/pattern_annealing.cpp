#include "crossword/pattern_annealing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "crossword/random.hpp"

namespace wordlace::crossword {
namespace {

constexpr float kAnyCost = std::numeric_limits<float>::infinity();

class Mover {
 public:
  Mover(const Frame& frame, const Sketch& sketch, Random& random)
      : frame_(frame), sketch_(sketch), random_(random) {}

  // A random neighbour of a legal pattern. It is legal too if it keeps the cells that must be open.
  Bitboard neighbour(Bitboard open) {
    const int row = below(frame_.height), column = below(frame_.width);
    const int kind = below(8);
    if (kind == 0) {
      set(open, row, column, false);
    } else if (kind < 4) {
      shift(open, row, column);
    } else {
      // Clear a patch, and put back up to two blocks in or beside it.
      const int height = 1 + below(4), width = 1 + below(4);
      for (int cell = 0; cell < height * width; ++cell)
        set(open, row - height / 2 + cell / width, column - width / 2 + cell % width, true);
      for (int blocks = below(3); blocks > 0; --blocks) {
        // Not as two arguments, which compilers evaluate in different orders.
        const int across = below(5) - 2, down = below(5) - 2;
        set(open, row + down, column + across, false);
      }
    }
    open.remove_short_runs();
    return open;
  }

 private:
  int below(int limit) { return static_cast<int>(random_.uniform() * limit); }

  bool is_inside(int row, int column) const {
    return row >= 0 && row < frame_.height && column >= 0 && column < frame_.width;
  }

  void set(Bitboard& open, int row, int column, bool is_open) const {
    if (!is_inside(row, column) || !sketch_.may_open.has(row, column)) return;
    if (sketch_.must_open.has(row, column)) return;
    open.set(row, column, is_open);
    open.set(sketch_.flips_rows ? frame_.height - 1 - row : row,
             sketch_.flips_columns ? frame_.width - 1 - column : column, is_open);
  }

  // Moves the blocks of a patch by one cell, as a constructor slides a finger of them.
  void shift(Bitboard& open, int row, int column) {
    const int tall = below(3), wide = below(3), distance = 2 * below(2) - 1;
    const int down = distance * below(2), across = down ? 0 : distance;
    const Bitboard before = open;
    for (const bool is_placing : {false, true}) {
      for (int r = row - tall; r <= row + tall; ++r) {
        for (int c = column - wide; c <= column + wide; ++c) {
          if (is_inside(r, c) && !before.has(r, c))
            set(open, r + is_placing * down, c + is_placing * across, !is_placing);
        }
      }
    }
  }

  const Frame& frame_;
  const Sketch& sketch_;
  Random& random_;
};

// The sketch with its short runs blocked or, if that is not legal, with only the forced blocks.
std::optional<Pattern> first_pattern(const Sketch& sketch, PatternJudge& judge) {
  for (Bitboard open : {sketch.open, sketch.may_open}) {
    open.remove_short_runs();
    if (!open.contains(sketch.must_open)) continue;
    if (const auto cost = judge.cost(open, kAnyCost)) return Pattern{open, *cost};
  }
  return {};
}

}  // namespace

std::optional<Pattern> anneal(const Frame& frame, const Sketch& sketch, PatternJudge& judge,
                              const Schedule& schedule) {
  std::optional<Pattern> current = first_pattern(sketch, judge), best;
  if (!current) return {};
  Random random(schedule.seed);
  Mover mover(frame, sketch, random);
  const double cooling = std::pow(schedule.last_temperature / schedule.first_temperature,
                                  1.0 / std::max(schedule.moves, 1));
  double temperature = schedule.first_temperature;
  for (int move = 0;; ++move, temperature *= cooling) {
    const float cost = current->cost.total();
    if (current->cost.faults == 0 && (!best || cost < best->cost.total())) best = current;
    if (move == schedule.moves) return best;
    const Bitboard open = mover.neighbour(current->open);
    if (open == current->open || !open.contains(sketch.must_open)) continue;
    // The Metropolis rule, with its random number drawn first so that judging can stop early.
    const auto limit = static_cast<float>(cost - temperature * std::log(1 - random.uniform()));
    if (const auto accepted = judge.cost(open, limit)) current = {open, *accepted};
  }
}

}  // namespace wordlace::crossword
