// A word list indexed for filling: a bucket for each word length, in which each letter at each
// position has a bitset of the words that support it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <mutex>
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
// The first letter of a set, as a singleton.
template <class Set>
constexpr Set lowest(Set letters) {
  return letters & (0 - letters);
}
constexpr bool is_singleton(LetterSet letters) { return (letters & (letters - 1)) == 0; }

// A word's weight in value ordering, by its score. It doubles with every 8 points.
inline const auto kScoreWeights = [] {
  std::array<float, 256> weights;
  for (int score = 0; score < std::ssize(weights); ++score) {
    weights[score] = static_cast<float>(std::exp2((std::min(score, 100) - 50) / 8.0));
  }
  return weights;
}();

// So many letters can be read past the end of any word, as part of a vector.
constexpr std::size_t kLettersOfPadding = 8;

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
  // `penalties` is empty, or has the points to take off each of the table's words that is kept.
  // The table must outlive it.
  Lexicon(const WordTable& table, Score min_score, std::span<const Score> penalties);

  // A grid has few of the lengths, so each is indexed on first use. Any thread may call this.
  const LengthBucket& bucket(std::size_t length) const;
  std::size_t alphabet_size() const { return alphabet_.size(); }
  LetterSet all_letters() const {
    return alphabet_.empty() ? 0 : ~LetterSet{0} >> (64 - alphabet_.size());
  }

  // Each letter of `text` as a set, which is empty if no word has that letter.
  std::vector<LetterSet> spell(std::string_view text) const;
  const std::string& text(int letter) const { return texts_[letter]; }
  std::string text(std::span<const Letter> word) const;

 private:
  struct LazyBucket {
    LengthBucket bucket;
    std::vector<std::uint32_t> indexes;  // of its words, in the table
    bool is_indexed = false;
  };

  // A code point's index in the alphabet, or npos.
  std::size_t find_letter(char32_t code) const {
    const Letter likely = by_low_byte_[code % by_low_byte_.size()];
    return alphabet_[likely] == code ? likely : alphabet_.find(code);
  }
  std::size_t learn_letters(std::string_view word);
  void index_words(LazyBucket& lazy, std::size_t length) const;

  const WordTable& table_;
  std::array<Letter, 256> by_low_byte_{};
  std::u32string alphabet_;
  std::vector<std::string> texts_;
  mutable std::vector<LazyBucket> buckets_;
  mutable std::mutex mutex_;
};

}  // namespace wordlace::crossword
