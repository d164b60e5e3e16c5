// A depth-first walk over the solutions of one length, an edge a word, which can pause after each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "boxed/coverage.hpp"
#include "boxed/word_graph.hpp"
#include "deadline.hpp"

namespace wordlace::boxed {

constexpr int kAnyCharacters = 0xFFFF;
constexpr std::size_t kMaxChainLength = 1023;

// Remembers states from which no solution fits a budget of characters. A state may displace
// another, which bounds the memory and costs only time.
class DeadEnds {
 public:
  using State = std::uint64_t;

  DeadEnds(int mark_count, std::size_t length);

  static State state(Marks marks, Letter last, std::size_t words_left) {
    return State{marks} << 15 | words_left << 5 | last;
  }
  bool holds(State state, int budget) const {
    const std::uint64_t entry = entries_[slot(state)];
    return entry >> 16 == state && static_cast<int>(entry & 0xFFFF) >= budget;
  }
  void add(State state, int budget) { entries_[slot(state)] = state << 16 | budget; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::size_t slot(State state) const { return state * 0x9E3779B97F4A7C15 >> (64 - bits_); }

  int bits_;
  // From calloc, which leaves the pages that are never used untouched.
  std::unique_ptr<std::uint64_t[], Free> entries_;
};

class Walk {
 public:
  Walk(const WordGraph& graph, Coverage& coverage, std::size_t length, bool bridges);

  // Moves to the next solution, in alphabetical order of the edges' first members.
  bool advance(Deadline& deadline);

  // From now on, passes over solutions whose shortest spelling is longer than `characters`.
  void limit_characters(int characters) { max_characters_ = characters; }

  const WordGraph& graph() const { return graph_; }
  std::span<const Edge* const> path() const { return path_; }

 private:
  struct Frame {
    Marks marks;
    Letter last;
    int characters;
    std::span<const Edge> moves;  // those not yet tried
    std::uint64_t found_before;
  };

  bool finish(Frame& frame);
  bool descend(Frame& frame);
  void retreat();
  bool is_padded() const;
  int budget_after(int characters) const;

  const WordGraph& graph_;
  Coverage& coverage_;
  std::size_t length_;
  bool bridges_;
  int max_characters_ = kAnyCharacters;
  std::uint64_t found_ = 0;
  std::uint64_t unreported_ = 0;  // steps that the deadline has yet to hear of
  std::vector<Frame> frames_;
  std::vector<const Edge*> path_;
  DeadEnds dead_ends_;
};

}  // namespace wordlace::boxed
