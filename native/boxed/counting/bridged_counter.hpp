// Counts the solutions with bridges allowed, by inclusion-exclusion (Karp, 1982), with no table of
// states.
//
// A solution of k words is a chain of k - 1 that misses some letter, and a word that supplies all
// that is missing. For a set S, let N(S) count the chains whose first k - 1 words lie within S, and
// whose last word does not: that is A[S]^(k-1), the transfer matrix's power, applied to the number
// of words from each letter that leave S. The solutions are the sum of N(S) over the sets that lack
// an odd number of letters, less its sum over the others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "boxed/counting/transfer_matrices.hpp"
#include "boxed/counting/workload.hpp"

namespace wordlace::boxed {

class BridgedCounter {
 public:
  // For each length from one word up, the digits of its count, least significant first. A digit
  // may be negative, or exceed the base.
  using Counts = std::vector<std::vector<std::int64_t>>;

  BridgedCounter(const WordGraph& graph, std::size_t threads) : workload_(graph, threads) {}

  Counts up_to(std::size_t longest, Deadline& deadline);

  // The base is 2 to this power.
  int digit_bits() const { return workload_.digit_bits(); }

 private:
  Workload workload_;
  std::optional<TransferMatrices> matrices_;
};

}  // namespace wordlace::boxed
