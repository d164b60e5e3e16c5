// Searches for a solution of any length within a budget of characters: one iteration of IDA*.
//
// The heuristic is the bound of dual_prices.hpp. What a budget has over that bound is its slack.
// A move uses up slack by its reduced cost, and by the price of each item that it gains again.
// Moves are sorted by reduced cost, so a state with little slack looks at only a few of them.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "boxed/dual_prices.hpp"
#include "boxed/transposition_table.hpp"
#include "boxed/word_graph.hpp"
#include "deadline.hpp"
#include "subsets.hpp"

namespace wordlace::boxed {

class CharacterSearch {
 public:
  using Chain = std::vector<WordId>;

  // The graph must be linked, and have a solution.
  CharacterSearch(const WordGraph& graph, Deadline& deadline);

  const WordGraph& graph() const { return graph_; }

  // No solution has fewer characters.
  int lower_bound() const;

  // Some solution of at most `characters`, or nullopt if there is none.
  std::optional<Chain> find(int characters, Deadline& deadline);

  // The same by weighted IDA* (Korf, 1993), which is far quicker but may miss every solution.
  std::optional<Chain> guess(int characters, Deadline& deadline) const;

  // The first solution in alphabetical order of those that have `characters`, which must be the
  // fewest, and at most `words`, and whose words after the opening score `min_score` or more.
  std::optional<Chain> earliest(int characters, std::size_t words, Score min_score,
                                Deadline& deadline);

 private:
  struct State {
    ItemSet missing;
    Letter last;
    int budget;

    State after(const Move& move) const {
      return {missing & ~move.gains, move.last, budget - move.cost};
    }
  };

  struct PricedMove {
    float reduced_cost;
    Move move;
  };

  class TieBreaker;

  State root(int characters) const;
  bool is_final(State state) const { return !(state.missing & graph_.all_letters()); }
  double bound(State state) const { return (*price_)(state.missing) - potentials_[state.last]; }

  std::vector<Move> all_moves(Deadline& deadline) const;
  std::optional<std::vector<Move>> finish(State start, double weight, TranspositionTable& dead_ends,
                                          Deadline& deadline) const;
  std::optional<Chain> chain_of(const std::optional<std::vector<Move>>& moves) const;

  const WordGraph& graph_;
  Chain opening_;
  State opened_;  // the state after the opening, from a budget of 0
  int longest_move_ = 0;
  std::optional<SubsetSums<double>> price_;
  std::array<double, kNodes> potentials_;
  std::array<std::vector<PricedMove>, kNodes> moves_from_;
  TranspositionTable dead_ends_;
};

}  // namespace wordlace::boxed
