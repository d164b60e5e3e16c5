// Counts the solutions without bridges, by dynamic programming with the zeta transform.
//
// The table holds, for each state (letters used, last letter), the number of ways to finish in k
// more words. Summed over the states that one word reaches, that is the number of solutions of
// k + 1 words. To go from k to k + 1, apply the Mobius transform over supersets, multiply by the
// transfer matrix A[S] at each set S, and apply the zeta transform. A bridge leads from S to S, so
// subtracting the untransformed table times A[S] excludes the bridges.
//
// Each word adds a letter, so a state with fewer than k letters missing has no way to finish. The
// table therefore shrinks as k grows, just when its numbers become long.
//
// Those numbers are stored as a table for each digit. A step is linear, so it is applied to each
// digit alone. Intermediate sums may wrap, but results cannot.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "boxed/counting/state_table.hpp"
#include "boxed/counting/transfer_matrices.hpp"
#include "boxed/counting/workload.hpp"

namespace wordlace::boxed {

class Counter {
 public:
  Counter(const WordGraph& graph, std::size_t threads) : workload_(graph, threads) {}
  Counter(const Counter&) = delete;

  // The number of solutions of the next length, from one word up, least significant digit first.
  // A digit may exceed the base. After a timeout, the counter cannot be used again.
  std::vector<std::int64_t> next(Deadline& deadline);

  // The base is 2 to this power.
  int digit_bits() const { return workload_.digit_bits(); }

 private:
  // The most letters that a state can have, if it can finish in the table's number of words.
  int largest_set() const { return workload_.letter_count() - words_; }

  void count_last_words(Deadline& deadline);
  void prepend_word(Deadline& deadline);
  void multiply(const StateTable& digit, Deadline& deadline);
  void subtract_bridges(std::size_t power, Deadline& deadline);
  void add_digit(Deadline& deadline);
  std::vector<std::int64_t> sum_over_first_words(Deadline& deadline) const;

  Workload workload_;
  int words_ = -1;  // k
  std::optional<TransferMatrices> matrices_;
  std::optional<StateTable> transformed_;
  std::vector<StateTable> digits_;
  std::uint32_t top_bits_ = 0;  // the union of the bits of the highest digit, which may overflow
};

}  // namespace wordlace::boxed
