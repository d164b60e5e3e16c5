// Decides whether a board has a solution of any length, by greedy depth-first search.
#pragma once

#include <optional>
#include <vector>

#include "boxed/word_graph.hpp"
#include "deadline.hpp"

namespace wordlace::boxed {

// Returns some solution, or nullopt if there is none.
std::optional<std::vector<WordId>> any_chain(const WordGraph& graph, Deadline& deadline);

}  // namespace wordlace::boxed
