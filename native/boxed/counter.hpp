// Counts the solutions of each length by dynamic programming, with the zeta (subset-sum) transform.
//
// The chains of k words are a table over (letters used, last letter), and appending a word is an
// OR-convolution. Let A[S][first][last] be the number of words with letters within S. Apply the
// zeta transform, multiply by A[S] at each S, and apply the Mobius transform. A bridge takes a
// chain from S to S, so subtracting the untransformed table times A[S] excludes the bridges.
//
// Two shortcuts speed up short chains. The last word is never appended: the number of solutions of
// k + 1 words is the dot product of the table with the number of words that complete each state.
// And while the table is sparse, each word is tried on each state directly.
//
// Counts exceed 64 bits, so the table is stored as digits in a large base. Appending a word is
// linear, so it is applied to each digit alone. Intermediate sums may wrap, but results cannot.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "boxed/word_graph.hpp"
#include "deadline.hpp"
#include "simd.hpp"

namespace wordlace::boxed {

// At this size the tables take about a gigabyte, and each further letter doubles that.
constexpr int kMaxCountedLetters = 20;

// An arc of the letter graph: all the words with one first and one last letter.
struct Arc {
  struct Group {
    LetterSet others;  // its letters, as an index into its last letter's row
    std::uint32_t words;
  };

  // A[S][first][last] at kLanes consecutive sets S, indexed by their other letters. Most arcs have
  // few words, so most runs are all zero, and those are not stored.
  struct Run {
    std::uint32_t set;
    std::array<std::uint32_t, kLanes> words_within;
  };

  Letter first;
  Letter last;
  std::vector<Group> groups;
  std::vector<Run> runs;
};

class Counter {
 public:
  Counter(const WordGraph& graph, bool bridges);

  // The number of solutions of the next length, from one word up, least significant digit first.
  // A digit may exceed the base. After a timeout, the counter cannot be used again.
  std::vector<std::uint64_t> next(Deadline& deadline);

  // The base is 2 to this power.
  int digit_bits() const { return digit_bits_; }

 private:
  // A row for each last letter, indexed by the set of the chain's other letters.
  using Table = AlignedVector<std::uint64_t>;

  template <class T>
  std::span<T> row(AlignedVector<T>& table, Letter last) const {
    return std::span(table).subspan(row_starts_[last], row_starts_[last + 1] - row_starts_[last]);
  }

  std::uint64_t take_solutions(Table& chains) const;
  void count_completions(Deadline& deadline);
  void append_word(Table& chains, Deadline& deadline);
  bool is_sparse(Table& chains) const;
  void extend_each_state(Table& chains, Deadline& deadline);
  void extend_by_transform(Table& chains, Deadline& deadline);
  void transform_arcs(Deadline& deadline);
  void extend_row(Letter last, Table& chains, Deadline& deadline);
  void carry(std::size_t power);

  int letter_count_;
  bool bridges_;
  std::vector<std::size_t> row_starts_{0};
  int digit_bits_;
  int length_ = 0;
  std::vector<Arc> arcs_;
  std::array<std::size_t, kMaxCountedLetters> groups_from_{};
  AlignedVector<std::uint32_t> completions_;  // how many words complete each state
  std::vector<Table> digits_;
  Table transformed_;
  Table extended_;
  Table bridge_counts_;
};

}  // namespace wordlace::boxed
