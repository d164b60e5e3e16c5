// A resumable depth-first search for the solutions of one length, as paths in the word graph.
// It prunes with a pattern database, a bound on characters and a transposition table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "boxed/pattern_database.hpp"
#include "boxed/transposition_table.hpp"
#include "boxed/word_graph.hpp"
#include "deadline.hpp"

namespace wordlace::boxed {

class DepthFirstSearch {
 public:
  DepthFirstSearch(const WordGraph& graph, PatternDatabase& database, std::size_t length,
                   bool bridges);

  // Moves to the next solution, in alphabetical order of the edges' first members.
  bool advance(Deadline& deadline);

  // From now on, skips paths whose shortest words total more than `characters`.
  void limit_characters(int characters) { max_characters_ = characters; }

  const WordGraph& graph() const { return graph_; }
  std::span<const Edge* const> path() const { return path_; }

 private:
  struct Frame {
    ItemSet items;
    Letter last;
    int characters;
    std::span<const Edge> moves;  // those not yet tried
    std::uint64_t found_before;   // solutions found before this frame was pushed
  };

  bool try_last_word(Frame& frame);
  bool descend(Frame& frame);
  void backtrack();
  bool is_padded() const;
  int budget_after(int characters) const;

  const WordGraph& graph_;
  PatternDatabase& database_;
  std::size_t length_;
  bool bridges_;
  int max_characters_ = kNoCharacterLimit;
  std::uint64_t found_ = 0;
  std::uint64_t pending_steps_ = 0;  // not yet reported to the deadline
  std::vector<Frame> frames_;
  std::vector<const Edge*> path_;
  TranspositionTable table_;
};

}  // namespace wordlace::boxed
