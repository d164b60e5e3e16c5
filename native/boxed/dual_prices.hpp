// The linear programming relaxation of the cheapest chain, solved for its dual prices.
//
// The relaxation plays each move a fractional number of times. Every missing item must be gained
// at least once, and no letter may be left more often than it is reached, except the origin once.
// Its dual gives each item a price and each letter a potential, such that every move costs at least
//     price(gains) + potential(last) - potential(first).
// Summed along a chain, the potentials cancel. So from any state, finishing costs at least
//     price(missing) - potential(last letter).
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "boxed/word_graph.hpp"
#include "deadline.hpp"

namespace wordlace::boxed {

// The node before the first word. A move from it is free, and gains the letter that it leads to.
constexpr Letter kStart = kMaxLetters;
constexpr int kNodes = kStart + 1;

struct Move {
  ItemSet gains;       // without its first letter, which the chain has already
  std::uint32_t edge;  // its index in the graph
  Letter first;
  Letter last;
  std::uint8_t cost;  // in characters
};

// No move costs less than its price, but for rounding errors.
struct DualPrices {
  std::array<double, 32> items;
  std::array<double, kNodes> potentials;
};

// `moves` gain only items in `missing`. No price exceeds `max_price`.
DualPrices dual_prices(std::span<const Move> moves, ItemSet missing, Letter origin,
                       double max_price, Deadline& deadline);

}  // namespace wordlace::boxed
