// Counts every fill.
//
// It branches on the cell with about the fewest pairs of crossing words, as Orca does. The search
// splits into pieces, for threads or machines to share.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "crossword/crossings.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

// Letters for some cells. The pieces of one split have no fill in common.
using Piece = std::vector<std::pair<CellId, Letters>>;

class Enumerator {
 public:
  // Crossings must be able to hold the domains. Its patterns are forgotten past `max_bytes`.
  Enumerator(const Domains& domains, std::size_t max_bytes);

  // At least `wanted` pieces, unless the search is smaller than that.
  std::vector<Piece> split(std::size_t wanted, Deadline& deadline);

  // Searches a piece until it ends, `max_nodes` are visited or the deadline passes. Returns the
  // fills met, and the pieces that hold all the others, the deepest first.
  std::pair<std::uint64_t, std::vector<Piece>> count(const Piece& piece, std::uint64_t max_nodes,
                                                     Deadline& deadline);

 private:
  struct Branch {
    CellId cell;
    Letters untried;
    Letters letter;
    Crossings::Mark mark;
    std::size_t open;
  };

  bool go_to(const Piece& piece);
  bool choose(Branch& branch);
  void search(std::uint64_t max_nodes, Deadline& deadline);
  std::vector<Piece> unsearched(Piece path) const;

  Crossings crossings_;
  std::vector<CellId> open_;  // the cells, with those still undecided first
  std::vector<Branch> branches_;
  std::uint64_t found_ = 0;
};

}  // namespace wordlace::crossword
