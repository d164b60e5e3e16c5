#include "boxed/board.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "simd.hpp"

namespace wordlace::boxed {

Board::Board(const std::vector<std::string>& sides, bool doubles, int min_length)
    : min_length_(min_length) {
  for (std::string_view side : sides) {
    while (!side.empty()) letters_.push_back(take_letter(side));
  }
  if (size() > kMaxLetters) throw std::invalid_argument("too many letters");
  std::ranges::sort(letters_);
  ascii_positions_.fill(kOffBoard);
  for (Letter i = 0; i < size(); ++i) {
    if (letters_[i] < ascii_positions_.size()) ascii_positions_[letters_[i]] = i;
  }
  for (std::string_view side : sides) {
    LetterSet same_side = 0;
    while (!side.empty()) same_side |= 1u << position(take_letter(side));
    const LetterSet other_sides = ((1u << size()) - 1) & ~same_side;
    for (Letter i = 0; i < size(); ++i) {
      if (same_side >> i & 1) successors_[i] = other_sides | (doubles ? 1u << i : 0);
    }
  }
}

Letter Board::position(char32_t letter) const {
  if (letter < ascii_positions_.size()) return ascii_positions_[letter];
  const auto i = letters_.find(letter);
  return i == letters_.npos ? kOffBoard : static_cast<Letter>(i);
}

std::optional<Word> Board::trace(std::string_view text, Score score) const {
  if (text.empty()) return std::nullopt;
  std::string_view rest = text;
  const Letter first = position(take_letter(rest));
  Letter last = first;
  LetterSet letters = 1u << first;
  int length = 1;
  for (; !rest.empty(); ++length) {
    const Letter next = position(take_letter(rest));
    if (!(successors_[last] >> next & 1)) return std::nullopt;
    letters |= 1u << next;
    last = next;
  }
  if (first == kOffBoard || length < min_length_ || length > UINT8_MAX) return std::nullopt;
  return Word{std::string(text), letters, first, last, static_cast<std::uint8_t>(length), score};
}

std::vector<Word> Board::playable(const WordTable& table, Score min_score) const {
  auto candidates = table.candidates(letters_);
  // Filtering in a separate pass lets the processor prefetch many words at once.
  std::erase_if(candidates, [&](std::uint32_t index) {
    prefetch(table.word(index).data());
    return table.scores()[index] < min_score;
  });
  std::vector<Word> words;
  words.reserve(candidates.size());
  for (const std::uint32_t index : candidates) {
    if (auto word = trace(table.word(index), table.scores()[index]))
      words.push_back(std::move(*word));
  }
  return words;
}

}  // namespace wordlace::boxed
