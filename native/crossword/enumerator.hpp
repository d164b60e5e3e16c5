// Counts every fill, by exhaustive depth-first search with forward checking.
//
// It branches on the cell with about the fewest pairs of crossing words, as Orca does. The search
// splits into disjoint subproblems, for threads or machines to share.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "crossword/forward_checker.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

// A partial assignment. The subproblems of one split have no fill in common.
using Subproblem = std::vector<std::pair<CellId, LetterSet>>;

class Enumerator {
 public:
  // ForwardChecker must be applicable to the domains. Its trie keeps within `max_bytes`.
  Enumerator(const Domains& domains, std::size_t max_bytes, Deadline& deadline);

  // At least `wanted` subproblems, unless the search is smaller than that.
  std::vector<Subproblem> split(std::size_t wanted, Deadline& deadline);

  // Searches a subproblem until it ends, `max_nodes` are visited or the deadline passes. Returns
  // the fills met, and the subproblems that hold all the others, the deepest first.
  std::pair<std::uint64_t, std::vector<Subproblem>> count(const Subproblem& subproblem,
                                                          std::uint64_t max_nodes,
                                                          Deadline& deadline);
  const Domains& domains() const { return root_; }

 private:
  struct Branch {
    CellId cell;
    LetterSet untried;
    LetterSet letter;
    ForwardChecker::Mark mark;
    std::size_t open;
    std::uint64_t found_before;  // the fills that were counted before this node
  };

  bool enter(const Subproblem& subproblem);
  bool choose(Branch& branch);
  void search(std::uint64_t max_nodes, Deadline& deadline);
  void rewind_if_too_deep(std::size_t first_depth);
  std::vector<Subproblem> remainder(Subproblem path) const;

  const Domains& root_;
  ForwardChecker checker_;
  std::vector<CellId> open_;  // the cells, with those still undecided first
  std::vector<Branch> branches_;
  std::uint64_t found_ = 0;
};

}  // namespace wordlace::crossword
