// Finds one fill of a hard grid, or proves that there is none.
//
// It is the filler's plan over the enumerator's cheap nodes: it branches where conflicts have been,
// and its restarts head back to the fullest grid of late. Weak propagation would thrash where
// regions are loosely joined, so from a dead end it jumps back to the latest letter that is to
// blame (Prosser, 1993). The costlier dead ends are kept as nogoods, so that proofs outlast
// restarts.
//
// Jumps and nogoods lose no fill because a slot's pattern follows from the letters of the branches
// in its causes alone. So does a clash, from its two slots' causes, and the failure of all a
// branch's letters, from its blame. In that, only the bits of the branches above it are ever read.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "crossword/chance.hpp"
#include "crossword/crossings.hpp"
#include "crossword/nogoods.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

class Prober {
 public:
  // Crossings must be able to hold the domains. What it has learned is forgotten past `max_bytes`.
  // The first run ends after `first_run` dead ends.
  Prober(const Domains& domains, std::uint64_t seed, std::size_t max_bytes,
         std::uint64_t first_run);

  // Goes on for about `max_failures` more dead ends. It must not be called again once it has
  // decided, or thrown.
  Outcome advance(std::uint64_t max_failures, Deadline& deadline);

  Fill fill() const;
  // How much each slot was involved in conflicts.
  std::vector<double> slot_weights() const;

 private:
  // A set of branches, by depth. The last bit stands for all from there on.
  using Depths = std::bitset<256>;

  struct Branch {
    CellId cell;
    Letters letter;  // the one being tried
    Crossings::Mark mark;
    std::size_t open;          // the number of undecided cells
    std::size_t first_choice;  // where its untried letters start in `choices_`
    std::uint64_t failures_before;
    Depths blame;  // for the letters that it lacked, and those that have failed
  };
  struct Choice {
    double promise;
    Letters letter;
  };

  static std::size_t bit(std::size_t depth) { return std::min(depth, Depths().size() - 1); }

  Outcome search(std::uint64_t until, Deadline& deadline);
  void restart();
  bool open_a_branch(std::size_t open);
  CellId choose_cell(std::size_t& open);
  void order_letters(Branch& branch);
  bool try_next_letter(Branch& branch);
  bool avoids_nogoods(Branch& branch);
  Depths learn_from_clash();
  void jump_back();
  void undo(Crossings::Mark mark);
  Depths causes(CellId cell) const;
  Depths causes_of_letter(CellId cell) const;

  Crossings crossings_;
  Nogoods nogoods_;
  Chance chance_;
  std::vector<CellId> open_;  // the cells, with those still undecided first
  std::vector<Branch> branches_;
  std::vector<Choice> choices_;         // for each branch in turn, the best last
  std::vector<Depths> causes_;          // by slot, the branches that narrowed it
  std::vector<Depths> earlier_causes_;  // beside the trail
  std::vector<double> weights_;         // by cell
  double bump_ = 1;
  Fill targets_;                 // each cell's letter when the grid was last at its fullest, if any
  std::size_t fewest_open_ = 0;  // since the last restart
  double run_;
  std::uint64_t failures_a_nogood_;
  std::uint64_t restarts_ = 0;
  std::uint64_t failures_ = 0;
  std::uint64_t next_restart_ = 0;
};

}  // namespace wordlace::crossword
