// Backtracking search that maintains arc consistency (MAC), with binary branching on cells.
//
// Variable ordering is by conflict weights, as in dom/wdeg (Boussemart and others, 2004). Value
// ordering takes the letter with the most and best supporting words. The search restarts until it
// has a first fill, each time preferring the letters of the fullest grid that it reached (target
// phases, as in SAT solvers). After the first fill it never restarts, and so finds every fill once.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "crossword/domains.hpp"
#include "crossword/random.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

class ArcConsistencySearch {
 public:
  // Prunes a node that is consistent, or narrows it and propagates. False if it is a dead end.
  using Bound = std::function<bool()>;

  ArcConsistencySearch(const Domains& root, std::uint64_t seed);

  // Moves to the next fill, which the domains then hold, within `max_failures` dead ends. It must
  // not be called again once it has thrown.
  Outcome advance(std::uint64_t max_failures, Deadline& deadline);

  // Takes back all but the first `depth` decisions, and returns how many of the fills so far are
  // thereby uncovered again. Only `split_remainder` may follow.
  std::uint64_t retreat(std::size_t depth);

  // Ends the search, and returns the subproblems that it has not covered, the deepest first: for
  // each, the letters of every cell.
  std::vector<std::vector<LetterSet>> split_remainder();

  // Abandons the search, and starts one without restarts from the root as narrowed by `narrow`.
  void restart_below(const std::function<void()>& narrow, Bound bound, Deadline& deadline);

  std::span<const LetterSet> fill() const { return domains_.cells(); }
  Domains& domains() { return domains_; }
  // How much each slot was involved in conflicts.
  const std::vector<double>& slot_weights() const { return slot_weights_; }
  double uniform() { return random_.uniform(); }

 private:
  struct Decision {
    Domains::Mark mark;
    CellId cell;
    LetterSet letter;
    std::uint64_t fills_before;
  };

  bool propagate(Deadline& deadline);
  bool backtrack(Deadline& deadline);
  void bump_weights();
  void update_target_phases();
  void restart();
  CellId choose_cell() const;
  LetterSet choose_letter(CellId cell);

  Domains domains_;
  Random random_;
  std::vector<double> slot_weights_;
  std::vector<double> cell_weights_;
  std::vector<Decision> decisions_;
  Fill target_phases_;  // each cell's letter when the grid was last at its fullest, if any
  std::size_t most_assigned_ = 0;  // the most cells with one letter since the last restart
  Bound bound_;
  double weight_increment_ = 1;
  std::uint64_t fills_ = 0;
  std::uint64_t failures_ = 0;
  std::uint64_t restarts_ = 0;
  std::uint64_t next_restart_;
  bool is_exhausted_;
  bool is_at_fill_ = false;
};

}  // namespace wordlace::crossword
