// Counts the solutions of each length without listing them, by the subset-sum transform.
//
// The chains of k words are a table over (letters used, last letter). Let A[S][first][last] be
// the number of words spelled within S. To add a word to every chain: sum the table over
// subsets, multiply by A[S] at each S, and undo the sum. A bridge takes a chain from S to S, so
// the untransformed table times A[S] is exactly what must go to leave bridges out.
//
// Two shortcuts serve short chains. A solution's last word is never added, only counted: the
// solutions of k + 1 words are the table of k times the number of words that complete each state.
// And while the table is sparse, it is quicker to try each word on each state.
//
// Counts outgrow 64 bits, so the table is kept as digits in a large base. Adding a word is linear,
// and so is done to each digit alone. Sums on the way may wrap round: the results cannot.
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

// The words with one pair of ends.
struct Link {
  struct Group {
    LetterSet others;  // its letters, as an index into the row of the last
    std::uint32_t words;
  };

  // A[S][first][last] at a few sets in a row, with S given by its other letters. Most links have
  // few words, and most such runs are all zero: those are left out.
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

  // The number of solutions of the next length, from one word up, as digits from the lowest.
  // A digit may exceed the base. Once stopped by the deadline, the counter is of no more use.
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
  void sum_finishers(Deadline& deadline);
  void add_word(Table& chains, Deadline& deadline);
  bool is_sparse(Table& chains) const;
  void extend_each_state(Table& chains, Deadline& deadline);
  void extend_by_transform(Table& chains, Deadline& deadline);
  void sum_links(Deadline& deadline);
  void extend_to(Letter last, Table& chains, Deadline& deadline);
  void carry(std::size_t place);

  int letter_count_;
  bool bridges_;
  std::vector<std::size_t> row_starts_{0};
  int digit_bits_;
  int length_ = 0;
  std::vector<Link> links_;
  std::array<std::size_t, kMaxCountedLetters> groups_from_{};
  AlignedVector<std::uint32_t> finishers_;  // how many words complete each state
  std::vector<Table> digits_;
  Table summed_;
  Table extended_;
  Table bridged_;
};

}  // namespace wordlace::boxed
