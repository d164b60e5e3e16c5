// Traces all the letters of a short word round a board at once, with AVX2. Byte shuffles serve as
// look-up tables, so there is no loop and no branch to mispredict. It knows only A to Z.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "boxed/board.hpp"
#include "simd.hpp"

#ifdef WORDLACE_HAS_X86_PATHS

namespace wordlace::boxed {

class VectorTracer {
 public:
  // Its methods read this many bytes from the start of a word, which may be shorter but not longer.
  static constexpr std::size_t kBytes = 16;

  // `letters` are in order, and `successors` has the letters that may follow each of them.
  VectorTracer(std::u32string_view letters, std::span<const LetterSet> successors)
      : allows_doubles_(successors.front() & 1) {
    for (std::size_t i = 0; i < letters.size(); ++i) {
      const LetterSet own_side = ~successors[i] | 1u << i;
      sides_[letters[i] - kFirstByte] = static_cast<char>(1 + std::countr_zero(own_side));
      positions_[letters[i] - kFirstByte] = static_cast<char>(i);
    }
  }

  // Whether each letter is on the board, and may follow the one before.
  [[WORDLACE_AVX2]] bool follows_the_sides(std::string_view text) const {
    const __m128i bytes = load(text.data()), sides = look_up(sides_, bytes);
    const __m128i doubled = equals_next(bytes) & _mm_set1_epi8(allows_doubles_ ? -1 : 0);
    const __m128i on_board = _mm_cmpgt_epi8(sides, __m128i{}) &
                             _mm_cmpgt_epi8(_mm_set1_epi8('Z' + 1), bytes) &
                             _mm_cmpgt_epi8(bytes, _mm_set1_epi8(kFirstByte));
    const std::uint32_t clashes = _mm_movemask_epi8(equals_next(sides) & ~doubled);
    const std::uint32_t strays = ~_mm_movemask_epi8(on_board), in_word = (1u << text.size()) - 1;
    return !((clashes & in_word >> 1) | (strays & in_word));
  }

  // The letters of a word that lies on the board.
  [[WORDLACE_AVX2]] LetterSet letters_of(std::string_view text) const {
    const __m128i ordinals = _mm_setr_epi8(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    const __m128i is_past = _mm_cmpgt_epi8(ordinals, _mm_set1_epi8(static_cast<char>(text.size())));
    // Past the end, a position of 255 shifts its bit away.
    const __m128i positions = look_up(positions_, load(text.data())) | is_past;
    const __m256i one = _mm256_set1_epi32(1);
    const __m256i eight =
        _mm256_sllv_epi32(one, _mm256_cvtepu8_epi32(positions)) |
        _mm256_sllv_epi32(one, _mm256_cvtepu8_epi32(_mm_srli_si128(positions, 8)));
    const __m128i four = _mm256_castsi256_si128(eight) | _mm256_extracti128_si256(eight, 1);
    const std::uint64_t two = four[0] | four[1];
    return static_cast<LetterSet>(two | two >> 32);
  }

 private:
  using Table = std::array<char, 32>;  // by byte, from kFirstByte

  static constexpr char kFirstByte = 'A' - 1;

  [[WORDLACE_AVX2]] static __m128i load(const char* bytes) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
  }
  [[WORDLACE_AVX2]] static __m128i equals_next(__m128i bytes) {
    return _mm_cmpeq_epi8(bytes, _mm_srli_si128(bytes, 1));
  }
  // A shuffle indexes 16 entries by a byte's low four bits. Its next bit chooses the table's half.
  [[WORDLACE_AVX2]] static __m128i look_up(const Table& table, __m128i bytes) {
    return _mm_blendv_epi8(_mm_shuffle_epi8(load(&table[0]), bytes),
                           _mm_shuffle_epi8(load(&table[16]), bytes), _mm_slli_epi16(bytes, 3));
  }

  bool allows_doubles_;
  Table sides_{};  // from 1, or 0 off the board
  Table positions_{};
};

}  // namespace wordlace::boxed

#endif
