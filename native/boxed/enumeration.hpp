// Expands the paths of a depth-first search into chains of words: streamed, sorted, or the top k.
// Chains are returned as text, one per line, which costs a fraction of what Python objects would.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "boxed/depth_first_search.hpp"
#include "deadline.hpp"

namespace wordlace::boxed {

// Iterates over every chain of a search: for each path, the Cartesian product of its edges' words.
class ChainEnumerator {
 public:
  explicit ChainEnumerator(DepthFirstSearch search) : search_(std::move(search)) {}

  bool advance(Deadline& deadline);
  std::span<const WordId> chain() const { return chain_; }
  const WordGraph& graph() const { return search_.graph(); }

  // Returns up to `max_lines` lines, or fewer if they come slowly. Returns "" at the end.
  std::string read(std::size_t max_lines, Deadline& deadline);

 private:
  DepthFirstSearch search_;
  std::vector<std::uint32_t> choices_;  // which member of each edge
  std::vector<WordId> chain_;
};

// Returns all chains, best first, or nullopt if there are more than `max_lines`. On a timeout, it
// returns those found so far.
std::optional<std::string> rank_all(DepthFirstSearch search, std::size_t max_lines,
                                    Deadline& deadline);

// Of the chains whose least familiar word scores at most `max_score`, the `count` with the
// fewest characters, in order. On a timeout, it returns the best so far.
std::string rank_shortest(DepthFirstSearch search, std::size_t count, Score max_score,
                          Deadline& deadline);

}  // namespace wordlace::boxed
