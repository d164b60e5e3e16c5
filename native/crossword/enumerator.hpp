// Counts every fill, by exhaustive depth-first search with forward checking.
//
// It branches on cells, as Orca does, taking one with few letters that each leave few words. The
// search splits into disjoint subproblems, for threads or machines to share.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "crossword/domains.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

// A partial assignment. The subproblems of one split have no fill in common.
using Subproblem = std::vector<std::pair<CellId, LetterSet>>;

class Enumerator {
 public:
  // The domains must suit a SlotLayout. Its trie keeps within `max_bytes`.
  static std::unique_ptr<Enumerator> make(const Domains& domains, std::size_t max_bytes,
                                          Deadline& deadline);
  virtual ~Enumerator() = default;

  // At least `wanted` subproblems, unless the search is smaller than that.
  virtual std::vector<Subproblem> split(std::size_t wanted, Deadline& deadline) = 0;

  struct Slice {
    std::uint64_t fills = 0;
    std::vector<Subproblem> rest;  // They hold all the other fills. The deepest is first.
    std::uint64_t nodes = 0;
  };
  // Searches a subproblem until it ends, about `max_nodes` are visited or the deadline passes.
  virtual Slice count(const Subproblem& subproblem, std::uint64_t max_nodes,
                      Deadline& deadline) = 0;
  virtual const Domains& domains() const = 0;
};

}  // namespace wordlace::crossword
