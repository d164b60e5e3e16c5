// A word list arranged for filling: by length, with a bitset of words for each letter at each
// place.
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

using Letter = std::uint8_t;    // a place in the list's alphabet
using Letters = std::uint64_t;  // a bit for each
using WordId = std::uint32_t;   // among the words of one length, from the highest score down
using Block = std::uint64_t;    // a bit for each of 64 words in a row

constexpr std::size_t kMaxAlphabet = 64;

constexpr Letters only(int letter) { return Letters{1} << letter; }
constexpr bool is_single(Letters letters) { return (letters & (letters - 1)) == 0; }

// By score, how much a search wants to keep a word possible. It doubles with every 8 points.
inline const auto kWorth = [] {
  std::array<float, 256> worth;
  for (int score = 0; score < std::ssize(worth); ++score) {
    worth[score] = static_cast<float>(std::exp2((std::min(score, 100) - 50) / 8.0));
  }
  return worth;
}();

// The words of one length.
struct Shelf {
  std::size_t size() const { return scores.size(); }
  std::span<const Letter> word(WordId id) const { return {&letters[id * length], length}; }
  // The words with `letter` at `place`.
  const Block* having(std::size_t place, int letter) const {
    return bitsets.data() + (place * alphabet_size + letter) * blocks;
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

  const Shelf& shelf(std::size_t length) const {
    return shelves_[length < shelves_.size() ? length : 0];
  }
  Letters all_letters() const {
    return alphabet_.empty() ? 0 : ~Letters{0} >> (64 - alphabet_.size());
  }

  // Each letter of `text` as a set, which is empty if no word has that letter.
  std::vector<Letters> spell(std::string_view text) const;
  const std::string& text(int letter) const { return texts_[letter]; }

 private:
  std::u32string alphabet_;
  std::vector<std::string> texts_;
  std::vector<Shelf> shelves_;
};

}  // namespace wordlace::crossword
