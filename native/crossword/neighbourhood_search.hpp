// Raises the scores of a fill by large neighbourhood search (Shaw, 1998).
#pragma once

#include "crossword/domains.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

// The best fill found before the deadline. Neither its mean score nor its lowest is below `fill`'s.
Fill improve(const Domains& root, Fill fill, std::uint64_t seed, Deadline& deadline);

}  // namespace wordlace::crossword
