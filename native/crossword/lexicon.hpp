// A word list indexed for filling: a bucket for each word length, in which each letter at each
// position has a bitset of the words that support it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "word_table.hpp"

namespace wordlace::crossword {

using Letter = std::uint8_t;      // an index into the list's alphabet
using LetterSet = std::uint64_t;  // a bit for each letter
using WordId = std::uint32_t;     // among the words of one length, from the highest score down
using Block = std::uint64_t;      // a bit for each of 64 words in a row

constexpr std::size_t kMaxAlphabet = 64;

constexpr LetterSet singleton(int letter) { return LetterSet{1} << letter; }
constexpr bool is_singleton(LetterSet letters) { return (letters & (letters - 1)) == 0; }

// A word's weight in value ordering, by its score. It doubles with every 8 points.
inline const auto kScoreWeights = [] {
  std::array<float, 256> weights;
  for (int score = 0; score < std::ssize(weights); ++score) {
    weights[score] = static_cast<float>(std::exp2((std::min(score, 100) - 50) / 8.0));
  }
  return weights;
}();

// The words of one length.
struct LengthBucket {
  std::size_t size() const { return scores.size(); }
  std::span<const Letter> word(WordId id) const { return {&letters[id * length], length}; }
  // The words with `letter` at `position`.
  const Block* supports(std::size_t position, int letter) const {
    return bitsets.data() + (position * alphabet_size + letter) * blocks;
  }

  std::size_t length = 0;
  std::size_t alphabet_size = 0;
  std::size_t blocks = 0;
  std::vector<Score> scores;
  std::vector<Letter> letters;
  std::vector<Block> bitsets;
};

class Lexicon {
 public:
  // Throws std::length_error if the words have more than kMaxAlphabet different letters.
  Lexicon(const WordTable& table, Score min_score);

  const LengthBucket& bucket(std::size_t length) const {
    return buckets_[length < buckets_.size() ? length : 0];
  }
  LetterSet all_letters() const {
    return alphabet_.empty() ? 0 : ~LetterSet{0} >> (64 - alphabet_.size());
  }

  // Each letter of `text` as a set, which is empty if no word has that letter.
  std::vector<LetterSet> spell(std::string_view text) const;
  const std::string& text(int letter) const { return texts_[letter]; }

 private:
  std::u32string alphabet_;
  std::vector<std::string> texts_;
  std::vector<LengthBucket> buckets_;
};

}  // namespace wordlace::crossword
