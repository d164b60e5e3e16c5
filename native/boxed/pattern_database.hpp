// A pattern database (Culberson and Schaeffer, 1998) of what k more words can cover.
//
// Layer k maps each set of items (letters, and required words) to the letters from which a chain of
// at most k words covers it. Only the rarest items are tracked. On a small board that is all of
// them. On a large one the rest are common letters such as E and A, which most chains cover anyway.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "boxed/word_graph.hpp"
#include "deadline.hpp"

namespace wordlace::boxed {

class PatternDatabase {
 public:
  explicit PatternDatabase(const WordGraph& graph);

  // Builds the layers for up to `words` words.
  void prepare(std::size_t words, Deadline& deadline);

  // False only if no chain of at most `words` words from `first` covers all of `missing`.
  bool may_finish(ItemSet missing, Letter first, std::size_t words) const {
    return words >= layers_.size() || layers_[words][project(missing)] >> first & 1;
  }

 private:
  using Layer = std::vector<LetterSet>;
  using Pattern = std::uint32_t;  // a set of tracked items, packed into the low bits

  struct Step {
    Pattern gains;
    Letter first;
  };

  Pattern project(ItemSet items) const {
    Pattern pattern = 0;
    for (std::size_t byte = 0; byte < 4; ++byte) pattern |= packing_[byte][items >> 8 * byte & 255];
    return pattern;
  }

  void find_maximal_steps(Deadline& deadline);
  void build_first_layer(Layer& layer) const;
  void extend_layer(const Layer& before, Layer& layer, Deadline& deadline) const;

  const WordGraph& graph_;
  int tracked_;
  std::array<std::array<Pattern, 256>, 4> packing_{};
  std::vector<std::vector<Step>> steps_to_;  // by last letter
  std::vector<Layer> layers_;
};

}  // namespace wordlace::boxed
