// A resumable depth-first search for the solutions of one length, as paths in the word graph.
// It prunes with a pattern database, a bound on characters and a transposition table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "boxed/pattern_database.hpp"
#include "boxed/word_graph.hpp"
#include "deadline.hpp"

namespace wordlace::boxed {

constexpr int kNoCharacterLimit = 0xFFFF;
constexpr std::size_t kMaxChainLength = 1023;

// Stores states that have no solution within a budget of characters. A collision replaces the old
// entry, which bounds the memory and costs only time.
class TranspositionTable {
 public:
  using State = std::uint64_t;

  TranspositionTable(int item_count, std::size_t length);

  static State key(ItemSet items, Letter last, std::size_t words_left) {
    return State{items} << 15 | words_left << 5 | last;
  }
  bool is_dead_end(State state, int budget) const {
    const std::uint64_t entry = entries_[hash(state)];
    return entry >> 16 == state && static_cast<int>(entry & 0xFFFF) >= budget;
  }
  void add(State state, int budget) { entries_[hash(state)] = state << 16 | budget; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::size_t hash(State state) const { return state * 0x9E3779B97F4A7C15 >> (64 - bits_); }

  int bits_;
  // Allocated by calloc, so that unused pages are never touched.
  std::unique_ptr<std::uint64_t[], Free> entries_;
};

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
