// Lists the solutions of one and of two words, the commonest request, without a word graph.
//
// One word of every solution has the board's rarest letter. Those few words are the anchors. An
// anchor's partner has all the letters that it lacks, so the table's bitmap index rules out most of
// the other words before they are read. Each anchor is then tested against the rest.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "boxed/board.hpp"

namespace wordlace::boxed {

// Returns the text for each length: a solution on each line, best first. Returns nullopt if there
// are over `max_lines` solutions, or if there are so many words that a search would be faster. So
// it ends within milliseconds, and needs no deadline.
std::optional<std::array<std::string, 2>> rank_short_solutions(const Board& board,
                                                               const WordTable& table,
                                                               Score min_score,
                                                               std::size_t max_lines);

}  // namespace wordlace::boxed
