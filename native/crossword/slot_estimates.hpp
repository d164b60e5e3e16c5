// Estimates how freely a slot can be filled, for judging a pattern of blocks without filling it.
//
// This is a mean-field first-moment estimate. Were crossing words independent, two would agree in
// a cell with probability k, the sum of the letters' squared frequencies. Give each word the weight
// of the product of frequency / sqrt(k) over its empty cells, and call the log of a slot's total
// weight its slack. The sum of the slots' slack is then about the log of the number of fills.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "crossword/lexicon.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

struct SlotEstimate {
  float words;  // that match, with those below a good score counted as fractions
  float slack;
};

// It caches its answers, and serves one thread.
class SlotEstimates {
 public:
  explicit SlotEstimates(const Lexicon& lexicon);

  const Lexicon& lexicon() const { return lexicon_; }
  // Each letter of `pattern` is all_letters() or one letter. An empty set matches nothing.
  SlotEstimate of(const std::vector<LetterSet>& pattern, Deadline& deadline);

 private:
  struct WordWeights {
    float by_score, by_score_and_letters;
  };

  const std::vector<WordWeights>& weights(std::size_t length);
  SlotEstimate compute(std::span<const LetterSet> pattern, Deadline& deadline);

  const Lexicon& lexicon_;
  int good_score_ = 0;
  std::vector<double> letter_weights_;
  std::map<std::size_t, std::vector<WordWeights>> weights_;
  std::map<std::vector<LetterSet>, SlotEstimate> cache_;
};

}  // namespace wordlace::crossword
