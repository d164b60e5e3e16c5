// A sorted, scored word list in one flat buffer, used in place from a memory-mapped file.
//
// In native byte order, the buffer holds:
//   count    u64
//   columns  u64[32][ceil(count / 64)]  column c has a bit for each word with a letter of class c
//   offsets  u32[count + 1]             where each word starts in the text
//   scores   u8[count]
//   text     UTF-8, with a line feed after each word
// A letter's class is its code point modulo 32. That distinguishes the letters of most alphabets
// without a lookup table. The columns form a bitmap index, in which one OR rules out 64 words.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "bitset.hpp"

namespace wordlace {

using Score = std::uint8_t;

// Removes the first letter of `text`, which is UTF-8 and not empty, and returns its code point.
inline char32_t take_letter(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  int more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  char32_t letter = lead & (0x3F >> more);
  for (; more > 0 && !text.empty(); --more, text.remove_prefix(1)) {
    letter = letter << 6 | (text.front() & 0x3F);
  }
  return letter;
}

class WordTable {
 public:
  // Builds a buffer. `text` holds distinct words in order, one for each score.
  static std::string compile(std::string_view text, std::span<const Score> scores);

  // Throws std::invalid_argument unless every offset lies within `buffer`, which must outlive this.
  explicit WordTable(std::span<const std::uint8_t> buffer);

  std::size_t size() const { return scores_.size(); }
  std::string_view text() const { return text_; }
  std::span<const Score> scores() const { return scores_; }
  std::string_view word(std::size_t index) const {
    return {text_.data() + offsets_[index], offsets_[index + 1] - offsets_[index] - 1};
  }

  std::optional<Score> score(std::string_view word) const;

  // A bit for each word that has this letter, or another of its class.
  std::span<const std::uint64_t> column(char32_t letter) const {
    const std::size_t blocks = columns_.size() / kClasses;
    return columns_.subspan(letter % kClasses * blocks, blocks);
  }
  // How many such words there are.
  std::uint32_t frequency(char32_t letter) const { return frequencies_[letter % kClasses]; }

  // All the words spelled from `letters`, and any others whose letters share those classes.
  Bitset spelled_from(std::u32string_view letters) const;

 private:
  static constexpr std::size_t kClasses = 32;

  std::span<const std::uint64_t> columns_;
  std::span<const std::uint32_t> offsets_;
  std::span<const Score> scores_;
  std::string_view text_;
  std::array<std::uint32_t, kClasses> frequencies_;
};

}  // namespace wordlace
