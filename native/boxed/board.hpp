// A Letter Boxed board, and the filter that finds the words that can be played on it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "deadline.hpp"
#include "word_table.hpp"

namespace wordlace::boxed {

using Letter = std::uint8_t;      // a position among the board's letters, in alphabetical order
using LetterSet = std::uint32_t;  // a bit for each position

constexpr int kMaxLetters = 26;
// What a pass over the words costs for each, in the steps of a Deadline.
constexpr std::uint64_t kStepsPerWord = 10;

struct Word {
  std::string_view text;  // usually in a WordTable, which must outlive it
  LetterSet letters;
  Letter first;
  Letter last;
  std::uint8_t length;
  Score score;
};

class Board {
 public:
  Board(const std::vector<std::string>& sides, bool doubles, int min_length);

  std::u32string_view letters() const { return letters_; }  // by position
  int size() const { return static_cast<int>(letters_.size()); }

  // Follows the word around the board. Returns nullopt if it is not playable.
  std::optional<Word> trace(std::string_view text, Score score) const;

  // The table's playable words, in alphabetical order.
  std::vector<Word> playable(const WordTable& table, Score min_score, Deadline& deadline) const;
  // Appends those of the table's words with these indexes that are playable.
  void add_playable(const WordTable& table, Score min_score, std::vector<std::uint32_t> candidates,
                    std::vector<Word>& words) const;

 private:
  static constexpr Letter kOffBoard = 31;

  Letter position(char32_t letter) const;
  // Appends the playable candidates to `words`, using AVX2. Returns false, having done nothing, if
  // the processor lacks it or the board has a letter outside A to Z.
  bool trace_with_vectors(const WordTable& table, std::vector<std::uint32_t>& candidates,
                          std::vector<Word>& words) const;

  std::u32string letters_;
  std::array<Letter, 128> ascii_positions_;
  std::array<LetterSet, kOffBoard + 1> successors_{};  // the letters that may follow each
  int min_length_;
};

}  // namespace wordlace::boxed
