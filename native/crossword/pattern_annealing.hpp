// Lays the blocks of an American grid by simulated annealing, over legal patterns only.
//
// A move opens or blocks a few cells and their symmetric partners, and then blocks whatever is left
// in a run of one or two. So every state is symmetric and fully checked, and has no short entry.
#pragma once

#include <cstdint>
#include <optional>

#include "crossword/pattern_cost.hpp"

namespace wordlace::crossword {

struct Sketch {
  Bitboard open;                   // to start with
  Bitboard must_open, may_open;    // all three are symmetric
  bool flips_rows, flips_columns;  // in going from a cell to its partner
};

struct Schedule {
  int moves;
  float first_temperature, last_temperature;
  std::uint64_t seed;
};

struct Pattern {
  Bitboard open;
  PatternCost cost;
};

// The cheapest pattern without faults that the search meets, if any.
std::optional<Pattern> anneal(const Frame& frame, const Sketch& sketch, PatternJudge& judge,
                              const Schedule& schedule);

}  // namespace wordlace::crossword
