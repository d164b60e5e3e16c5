// Builds the lexicon's inverted index: a counting sort by score, and then one bitset a letter.
#include "crossword/lexicon.hpp"

#include <array>
#include <stdexcept>
#include <utility>

namespace wordlace::crossword {

Lexicon::Lexicon(const WordTable& table, Score min_score, std::span<const Score> penalties)
    : table_(table), buckets_(1) {
  std::array<std::vector<std::uint32_t>, 101> by_score;
  for (std::uint32_t index = 0; index < table.size(); ++index) {
    const int score = std::min<int>(table.scores()[index], 100);
    const int penalty = penalties.empty() ? 0 : penalties[index];
    if (score >= min_score) by_score[std::max(score - penalty, 0)].push_back(index);
  }
  for (int score = 100; score >= 0; --score) {
    for (const std::uint32_t index : by_score[score]) {
      const std::size_t length = learn_letters(table.word(index));
      if (length == 0) continue;
      while (buckets_.size() <= length) buckets_.emplace_back();
      buckets_[length].indexes.push_back(index);
      buckets_[length].bucket.scores.push_back(static_cast<Score>(score));
    }
  }
}

// Adds a word's new letters to the alphabet, and returns its length.
std::size_t Lexicon::learn_letters(std::string_view word) {
  std::size_t length = 0;
  for (; !word.empty(); ++length) {
    const std::string_view before = word;
    const char32_t code = take_letter(word);
    if (find_letter(code) < alphabet_.size()) continue;
    if (alphabet_.size() == kMaxAlphabet) throw std::length_error("too many letters");
    by_low_byte_[code % by_low_byte_.size()] = static_cast<Letter>(alphabet_.size());
    alphabet_.push_back(code);
    texts_.emplace_back(before.substr(0, before.size() - word.size()));
  }
  return length;
}

const LengthBucket& Lexicon::bucket(std::size_t length) const {
  if (length >= buckets_.size()) length = 0;
  LazyBucket& lazy = buckets_[length];
  const std::lock_guard locked(mutex_);
  if (!std::exchange(lazy.is_indexed, true)) index_words(lazy, length);
  return lazy.bucket;
}

void Lexicon::index_words(LazyBucket& lazy, std::size_t length) const {
  LengthBucket& bucket = lazy.bucket;
  const std::size_t alphabet_size = alphabet_.size(), blocks = (bucket.size() + 63) / 64;
  bucket.length = length;
  bucket.alphabet_size = alphabet_size;
  bucket.blocks = blocks;
  bucket.letters.resize(length * bucket.size() + kLettersOfPadding);
  bucket.bitsets.resize(length * alphabet_size * blocks);
  Letter* next = bucket.letters.data();
  for (WordId id = 0; const std::uint32_t index : lazy.indexes) {
    Block* column = bucket.bitsets.data() + id / 64;
    const Block bit = Block{1} << id++ % 64;
    for (std::string_view rest = table_.word(index); !rest.empty();
         column += alphabet_size * blocks) {
      const std::size_t letter = find_letter(take_letter(rest));
      column[letter * blocks] |= bit;
      *next++ = static_cast<Letter>(letter);
    }
  }
}

std::string Lexicon::text(std::span<const Letter> word) const {
  std::string joined;
  for (const Letter letter : word) joined += texts_[letter];
  return joined;
}

std::vector<LetterSet> Lexicon::spell(std::string_view text) const {
  std::vector<LetterSet> spelling;
  while (!text.empty()) {
    const auto letter = alphabet_.find(take_letter(text));
    spelling.push_back(letter == alphabet_.npos ? 0 : singleton(static_cast<int>(letter)));
  }
  return spelling;
}

}  // namespace wordlace::crossword
