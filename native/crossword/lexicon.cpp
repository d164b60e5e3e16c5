// Builds the lexicon's inverted index: a counting sort by score, and then one bitset a letter.
#include "crossword/lexicon.hpp"

#include <array>
#include <stdexcept>

namespace wordlace::crossword {
namespace {

void index_letters(LengthBucket& bucket) {
  bucket.blocks = (bucket.size() + 63) / 64;
  bucket.bitsets.resize(bucket.length * bucket.alphabet_size * bucket.blocks);
  for (WordId id = 0; id < bucket.size(); ++id) {
    for (std::size_t position = 0; const Letter letter : bucket.word(id)) {
      const std::size_t row = position++ * bucket.alphabet_size + letter;
      bucket.bitsets[row * bucket.blocks + id / 64] |= Block{1} << id % 64;
    }
  }
}

}  // namespace

Lexicon::Lexicon(const WordTable& table, Score min_score) : buckets_(1) {
  std::array<std::vector<std::uint32_t>, 256> by_score;
  for (std::uint32_t index = 0; index < table.size(); ++index) {
    by_score[table.scores()[index]].push_back(index);
  }
  std::array<Letter, 256> recent{};  // a cache of each code point's Letter, by its low byte
  std::vector<Letter> letters;
  for (int score = UINT8_MAX; score >= min_score; --score) {
    for (const std::uint32_t index : by_score[score]) {
      letters.clear();
      for (std::string_view rest = table.word(index); !rest.empty();) {
        const std::string_view before = rest;
        const char32_t code = take_letter(rest);
        Letter& letter = recent[code % recent.size()];
        if (letter >= alphabet_.size() || alphabet_[letter] != code) {
          if (alphabet_.find(code) == alphabet_.npos) {
            if (alphabet_.size() == kMaxAlphabet) throw std::length_error("too many letters");
            alphabet_.push_back(code);
            texts_.emplace_back(before.substr(0, before.size() - rest.size()));
          }
          letter = static_cast<Letter>(alphabet_.find(code));
        }
        letters.push_back(letter);
      }
      if (letters.empty()) continue;
      if (letters.size() >= buckets_.size()) buckets_.resize(letters.size() + 1);
      LengthBucket& bucket = buckets_[letters.size()];
      bucket.scores.push_back(static_cast<Score>(score));
      bucket.letters.insert(bucket.letters.end(), letters.begin(), letters.end());
    }
  }
  for (std::size_t length = 0; LengthBucket& bucket : buckets_) {
    bucket.length = length++;
    bucket.alphabet_size = alphabet_.size();
    index_letters(bucket);
  }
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
