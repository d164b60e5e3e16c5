// Forward checking with conflict-directed backjumping (FC-CBJ; Prosser, 1993), nogoods and
// restarts. It finds one fill of a hard grid, or proves that there is none.
//
// It orders cells by conflict weights, and after a restart prefers the letters of the fullest grid
// that it reached (target phases). Forward checking alone would thrash where regions are loosely
// joined, so from a dead end it jumps back to the latest decision in the conflict set. Costly dead
// ends are kept as nogoods, so that proofs outlast restarts.
//
// No fill is lost, because a slot's pattern follows from the decisions in its `reasons` alone. So
// does a conflict, from its two slots' reasons, and the failure of all a branch's letters, from its
// conflict set, of which only the levels above the branch are ever read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "crossword/domains.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

class BackjumpingSearch {
 public:
  // The domains must suit a SlotLayout. Its trie and nogoods keep within `max_bytes`. The first run
  // ends after `first_restart_limit` dead ends.
  static std::unique_ptr<BackjumpingSearch> make(const Domains& domains, std::uint64_t seed,
                                                 std::size_t max_bytes,
                                                 std::uint64_t first_restart_limit,
                                                 Deadline& deadline);
  virtual ~BackjumpingSearch() = default;

  // Goes on for about `max_failures` more dead ends. It must not be called again once it has
  // decided, or thrown.
  virtual Outcome advance(std::uint64_t max_failures, Deadline& deadline) = 0;

  virtual const Domains& domains() const = 0;
  virtual Fill fill() const = 0;
  // How much each slot was involved in conflicts.
  virtual std::vector<double> slot_weights() const = 0;
};

}  // namespace wordlace::crossword
