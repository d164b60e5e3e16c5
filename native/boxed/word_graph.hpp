// The playable words as a directed multigraph: letters are nodes, and a word leads from its first
// letter to its last. Words with the same ends and letters share one edge, to be searched once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <span>
#include <string>
#include <vector>

#include "boxed/board.hpp"
#include "deadline.hpp"

namespace wordlace::boxed {

// A set of the items that a solution must cover: a bit for each letter, then one per required word.
using ItemSet = std::uint32_t;
using WordId = std::uint32_t;  // ids are in alphabetical order

// Holds the texts of words that are in no WordTable. They never move.
using TextStore = std::forward_list<std::string>;

constexpr int kMaxRequired = 32 - kMaxLetters;

struct Edge {
  ItemSet items;
  Letter first;
  Letter last;
  std::uint8_t shortest;       // the length of its shortest word
  std::uint32_t begin, count;  // its words, for WordGraph::members
};

// The user's constraints on a solution.
struct Constraints {
  std::vector<std::string> opening;   // it starts with these, in order
  std::vector<std::string> required;  // it contains these, anywhere
  bool linked = true;                 // each word starts with the last letter of the one before
  bool padding = true;                // it may contain a redundant word
};

class WordGraph {
 public:
  // `words` are in alphabetical order, and include every opening and required word.
  WordGraph(int letter_count, std::vector<Word> words, Constraints constraints, Deadline& deadline);

  // The graph without the words that score under `min_score`, except opening and required ones.
  WordGraph at_least(Score min_score, Deadline& deadline) const;
  // The graph with each edge's words merged into one (FARES/FEARS), which has their best score.
  // The merged words are kept in `texts`.
  WordGraph grouped(TextStore& texts, Deadline& deadline) const;

  int letter_count() const { return letter_count_; }
  LetterSet all_letters() const { return (1u << letter_count_) - 1; }
  bool is_linked() const { return constraints_.linked; }
  bool allows_padding() const { return constraints_.padding; }
  ItemSet goal() const { return goal_; }
  std::span<const Word> words() const { return words_; }
  std::size_t opening_size() const { return opening_.size(); }

  std::span<const Edge> edges() const { return edges_; }
  // In alphabetical order of each edge's first member.
  std::span<const Edge> edges_from(Letter first) const {
    return edges().subspan(edge_offsets_[first], edge_offsets_[first + 1] - edge_offsets_[first]);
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
  bool is_forced(const Word& word) const;
  void build_edges(std::span<const ItemSet> items, Deadline& deadline);

  int letter_count_;
  std::vector<Word> words_;
  Constraints constraints_;
  ItemSet goal_;
  std::vector<WordId> members_;
  std::vector<Edge> edges_;
  std::vector<Edge> opening_;
  std::vector<std::size_t> edge_offsets_;
};

}  // namespace wordlace::boxed
