// Improves a fill by large neighbourhood search (Shaw, 1998).
//
// The objective is lexicographic: first the fewest pairs of related entries, and then the least
// total cost, where a word's cost doubles with every 8 points that its score falls.
#pragma once

#include <cstdint>
#include <limits>

#include "crossword/domains.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

// A fill that there was no time to measure has the worst values, so any measured one beats it.
struct Improvement {
  Fill fill;
  int related_pairs = std::numeric_limits<int>::max();
  std::int64_t cost = std::numeric_limits<std::int64_t>::max();
};

// The best fill found from `fill` in about `max_steps` of work, or by the deadline. Its lowest
// score is below that of `fill` only if that removes a related pair.
Improvement improve(const Domains& root, Fill fill, std::uint64_t seed, std::uint64_t max_steps,
                    Deadline& deadline);

}  // namespace wordlace::crossword
