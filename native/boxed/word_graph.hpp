// The playable words as a graph: letters are its nodes, and each word leads from its first
// letter to its last. Words with the same ends and letters are one edge, so are searched once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "boxed/board.hpp"

namespace wordlace::boxed {

// What a chain has achieved: a bit for each letter, and above those one for each required word.
using Marks = std::uint32_t;
using WordId = std::uint32_t;  // ids are in alphabetical order

constexpr int kMaxRequired = 32 - kMaxLetters;

struct Edge {
  Marks marks;
  Letter first;
  Letter last;
  std::uint8_t shortest;       // the length of its shortest word
  std::uint32_t begin, count;  // its words, for WordGraph::members
};

// The user's wishes for a chain.
struct Pins {
  std::vector<std::string> opening;   // it starts with these, in order
  std::vector<std::string> required;  // it holds these, anywhere
  bool linked = true;                 // each word starts with the last letter of the one before
  bool padding = true;                // it may have a word that it could do without
};

class WordGraph {
 public:
  // `words` are in alphabetical order, and hold every pinned word.
  WordGraph(int letter_count, std::vector<Word> words, Pins pins);

  // The graph without the words that score under `min_score`, unless they are pinned.
  WordGraph at_least(Score min_score) const;
  // The graph with one word an edge: its most familiar, spelled as all of them (FARES/FEARS).
  WordGraph grouped() const;

  int letter_count() const { return letter_count_; }
  LetterSet all_letters() const { return (1u << letter_count_) - 1; }
  bool is_linked() const { return pins_.linked; }
  bool allows_padding() const { return pins_.padding; }
  Marks goal() const { return goal_; }
  std::span<const Word> words() const { return words_; }
  std::size_t opening_size() const { return opening_.size(); }

  std::span<const Edge> edges() const { return edges_; }
  // In alphabetical order of each edge's first member.
  std::span<const Edge> edges_from(Letter first) const {
    return edges().subspan(starts_[first], starts_[first + 1] - starts_[first]);
  }
  // The edges that may come after `played` words, the last of which ends at `last`.
  std::span<const Edge> moves(std::size_t played, Letter last) const {
    if (played < opening_.size()) return {&opening_[played], 1};
    return played == 0 ? edges() : edges_from(last);
  }
  // An edge's words: the shortest first, then in alphabetical order.
  std::span<const WordId> members(const Edge& edge) const {
    return {members_.data() + edge.begin, edge.count};
  }

 private:
  WordId find(const std::string& text) const;
  bool is_pinned(const Word& word) const;
  void connect(std::span<const Marks> marks);

  int letter_count_;
  std::vector<Word> words_;
  Pins pins_;
  Marks goal_;
  std::vector<WordId> members_;
  std::vector<Edge> edges_;
  std::vector<Edge> opening_;
  std::vector<std::size_t> starts_;
};

}  // namespace wordlace::boxed
