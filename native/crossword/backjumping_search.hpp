// Forward checking with conflict-directed backjumping (FC-CBJ; Prosser, 1993), nogoods and
// restarts. It finds one fill of a hard grid, or proves that there is none.
//
// It orders cells by conflict weights, and after a restart prefers the letters of the fullest grid
// that it reached (target phases). Forward checking alone would thrash where regions are loosely
// joined, so from a dead end it jumps back to the latest decision in the conflict set. Costly dead
// ends are kept as nogoods, so that proofs outlast restarts.
//
// No fill is lost, because a slot's pattern follows from the decisions in its `reasons` alone. So
// does a conflict, from its two slots' reasons, and the failure of all a branch's letters, from its
// conflict set, of which only the levels above the branch are ever read.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "crossword/forward_checker.hpp"
#include "crossword/nogoods.hpp"
#include "crossword/random.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

class BackjumpingSearch {
 public:
  // ForwardChecker must be applicable to the domains. Its trie and nogoods keep within `max_bytes`.
  // The first run ends after `first_restart_limit` dead ends.
  BackjumpingSearch(const Domains& domains, std::uint64_t seed, std::size_t max_bytes,
                    std::uint64_t first_restart_limit, Deadline& deadline);

  // Goes on for about `max_failures` more dead ends. It must not be called again once it has
  // decided, or thrown.
  Outcome advance(std::uint64_t max_failures, Deadline& deadline);

  const Domains& domains() const { return root_; }
  Fill fill() const;
  // How much each slot was involved in conflicts.
  std::vector<double> slot_weights() const;

 private:
  // A set of decision levels. The last bit stands for that level and all deeper ones.
  using LevelSet = std::bitset<256>;

  struct Branch {
    CellId cell;
    LetterSet letter;  // the one being tried
    ForwardChecker::Mark mark;
    std::size_t open;          // the number of undecided cells
    std::size_t first_choice;  // where its untried letters start in `choices_`
    std::uint64_t failures_before;
    LevelSet conflict_set;  // the levels that removed its letters, or made them fail
  };
  struct Choice {
    double promise;
    LetterSet letter;
  };

  static std::size_t bit(std::size_t level) { return std::min(level, LevelSet().size() - 1); }

  Outcome search(std::uint64_t until, Deadline& deadline);
  void restart();
  bool push_branch(std::size_t open);
  CellId choose_cell(std::size_t& open);
  void order_letters(Branch& branch);
  bool try_next_letter(Branch& branch);
  bool avoids_nogoods(Branch& branch);
  LevelSet analyze_conflict();
  void backjump();
  void undo(ForwardChecker::Mark mark);
  LevelSet reasons(CellId cell) const;
  LevelSet reasons_for_letter(CellId cell) const;

  const Domains& root_;
  ForwardChecker checker_;
  Nogoods nogoods_;
  Random random_;
  std::vector<CellId> open_;  // the cells, with those still undecided first
  std::vector<Branch> branches_;
  std::vector<Choice> choices_;         // for each branch in turn, the best last
  std::vector<LevelSet> reasons_;       // by slot, the levels that narrowed it
  std::vector<LevelSet> reason_trail_;  // the reasons before each change on the checker's trail
  std::vector<double> weights_;         // by cell
  double weight_increment_ = 1;
  Fill target_phases_;           // each cell's letter when the grid was last at its fullest, if any
  std::size_t fewest_open_ = 0;  // since the last restart
  double restart_limit_;
  std::uint64_t min_failures_per_nogood_;
  std::uint64_t restarts_ = 0;
  std::uint64_t failures_ = 0;
  std::uint64_t next_restart_ = 0;
};

}  // namespace wordlace::crossword
