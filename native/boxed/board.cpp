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
  for (Letter at = 0; at < size(); ++at) {
    if (letters_[at] < ascii_positions_.size()) ascii_positions_[letters_[at]] = at;
  }
  for (std::string_view side : sides) {
    LetterSet own = 0;
    while (!side.empty()) own |= 1u << position(take_letter(side));
    for (Letter at = 0; at < size(); ++at) {
      if (own >> at & 1) may_follow_[at] = (((1u << size()) - 1) & ~own) | (doubles ? 1u << at : 0);
    }
  }
}

Letter Board::position(char32_t letter) const {
  if (letter < ascii_positions_.size()) return ascii_positions_[letter];
  const auto at = letters_.find(letter);
  return at == letters_.npos ? kOffBoard : static_cast<Letter>(at);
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
    if (!(may_follow_[last] >> next & 1)) return std::nullopt;
    letters |= 1u << next;
    last = next;
  }
  if (first == kOffBoard || length < min_length_ || length > UINT8_MAX) return std::nullopt;
  return Word{std::string(text), letters, first, last, static_cast<std::uint8_t>(length), score};
}

std::vector<Word> Board::playable(const WordTable& table, Score min_score) const {
  auto candidates = table.candidates(letters_);
  // A pass of its own lets the processor fetch many words at once.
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
