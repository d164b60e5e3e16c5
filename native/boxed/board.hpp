// A Letter Boxed board, and the filter that finds the words that can be played on it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "word_table.hpp"

namespace wordlace::boxed {

using Letter = std::uint8_t;      // a position among the board's letters, in alphabetical order
using LetterSet = std::uint32_t;  // a bit for each position

constexpr int kMaxLetters = 26;

struct Word {
  std::string text;
  LetterSet letters;
  Letter first;
  Letter last;
  std::uint8_t length;
  Score score;
};

class Board {
 public:
  Board(const std::vector<std::string>& sides, bool doubles, int min_length);

  int size() const { return static_cast<int>(letters_.size()); }

  // Follows the word around the board. Returns nullopt if it is not playable.
  std::optional<Word> trace(std::string_view text, Score score) const;

  // The table's playable words, in alphabetical order.
  std::vector<Word> playable(const WordTable& table, Score min_score) const;

 private:
  static constexpr Letter kOffBoard = 31;

  Letter position(char32_t letter) const;

  std::u32string letters_;
  std::array<Letter, 128> ascii_positions_;
  std::array<LetterSet, kOffBoard + 1> successors_{};  // the letters that may follow each
  int min_length_;
};

}  // namespace wordlace::boxed
