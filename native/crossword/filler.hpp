// Finds fills by binary branching on cells, under arc consistency.
//
// It branches where conflicts have been, as in dom/wdeg (Boussemart and others, 2004), tries the
// letter with the most and best words first, and restarts until it has a first fill. After a
// restart it heads back to the fullest grid of late, as SAT solvers do with their target phases.
// From the first fill it goes on without restarts, and so finds every fill once.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "crossword/chance.hpp"
#include "crossword/domains.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

class Filler {
 public:
  // Prunes a node that is consistent, or narrows it and propagates. False if it is a dead end.
  using Bound = std::function<bool()>;

  Filler(const Lexicon& lexicon, Problem problem, std::uint64_t seed);

  // Whether anything is left after the first propagation. If not, the domains mean nothing.
  bool is_consistent() const { return is_consistent_; }

  // Moves to the next fill, which the domains then hold, within `max_failures` dead ends.
  Outcome advance(std::uint64_t max_failures, Deadline& deadline);

  // Ends the search, and returns the parts that it has not covered, the deepest first: for each,
  // the letters of every cell.
  std::vector<std::vector<Letters>> give_up();

  // Forgets the search so far, and starts one below the domains as they are after `narrow`.
  void start_over(const std::function<void()>& narrow, Bound bound);

  Domains& domains() { return domains_; }
  // How much each slot was involved in conflicts.
  std::span<const double> slot_weights() const { return slot_weights_; }
  double fraction() { return chance_.fraction(); }

 private:
  struct Decision {
    Domains::Mark mark;
    CellId cell;
    Letters letter;
  };

  bool settle();
  bool backtrack();
  void learn_from_failure();
  void remember_if_fullest();
  void restart();
  CellId choose_cell() const;
  Letters choose_letter(CellId cell);

  Domains domains_;
  Chance chance_;
  std::vector<double> slot_weights_;
  std::vector<double> cell_weights_;
  std::vector<Decision> decisions_;
  Fill targets_;             // each cell's letter when the grid was last at its fullest, if any
  std::size_t fullest_ = 0;  // the most cells with one letter since the last restart
  Bound bound_;
  Domains::Mark root_ = 0;
  double bump_ = 1;
  std::uint64_t failures_ = 0;
  std::uint64_t restarts_ = 0;
  std::uint64_t next_restart_;
  bool is_consistent_;
  bool is_exhausted_;
  bool is_on_fill_ = false;
};

}  // namespace wordlace::crossword
