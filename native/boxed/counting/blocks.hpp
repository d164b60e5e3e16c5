// How the counters lay out a number for each state (letters used, last letter), for SIMD.
//
// The four lowest letters are the lane letters: their 16 subsets are the lanes of one row. The
// other letters of a set name its block. A block has a row for each letter that a chain within it
// can end on: the lane letters, and then its own in order.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "boxed/board.hpp"
#include "simd.hpp"

namespace wordlace::boxed {

// At this size the tables take about 500 MB, and each further letter doubles that.
constexpr int kMaxCountedLetters = 20;
constexpr int kLaneLetters = 4;
constexpr std::uint32_t kLanes = 1 << kLaneLetters;

using Block = std::uint32_t;  // a set of letters, shifted down past the lane letters

// A 32-bit digit for each subset of the lane letters. It fills one cache line.
struct alignas(64) Row {
  std::array<std::uint32_t, kLanes> lanes;
};

inline Block block_of(LetterSet letters) { return letters >> kLaneLetters; }
inline std::uint32_t lane_of(LetterSet letters) { return letters % kLanes; }
inline LetterSet letters_of(Block block) { return block << kLaneLetters | (kLanes - 1); }
inline std::size_t row_count(Block block) { return kLaneLetters + std::popcount(block); }
inline std::size_t row_of(Letter letter, Block block) {
  return std::popcount(letters_of(block) & ((1u << letter) - 1));
}

// The blocks that have the letters of `fixed`, and any of those of `free`.
struct Subcube {
  Block fixed;
  Block free;

  // Visits them in ascending order.
  template <class Visit>
  void for_each(Visit visit) const {
    Block chosen = 0;
    do {
      visit(fixed | chosen);
      chosen = (chosen - free) & free;
    } while (chosen);
  }
};

// A row is this many of an instruction set's vectors.
template <class Vector>
constexpr std::size_t kVectorsPerRow = kLanes / kWidth<Vector>;

template <class Vector>
Vector* as_vectors(Row* rows) {
  return reinterpret_cast<Vector*>(rows);
}

template <class Vector>
const Vector* as_vectors(const Row* rows) {
  return reinterpret_cast<const Vector*>(rows);
}

// For each lane, a row with 1 in the lanes of its supersets.
inline constexpr std::array<Row, kLanes> kSupersets = [] {
  std::array<Row, kLanes> rows{};
  for (std::uint32_t set = 0; set < kLanes; ++set) {
    for (std::uint32_t lane = 0; lane < kLanes; ++lane) rows[set].lanes[lane] = (set & ~lane) == 0;
  }
  return rows;
}();

// Adds `amount`, modulo 2^32, to a lane and to the lanes of its supersets.
template <class Vector>
void add_to_supersets(Row& row, std::uint32_t lane, std::uint32_t amount) {
  Vector* const sums = as_vectors<Vector>(&row);
  const Vector* const ones = as_vectors<Vector>(&kSupersets[lane]);
  for (std::size_t i = 0; i < kVectorsPerRow<Vector>; ++i) {
    sums[i] = sums[i] + ((Vector{} - ones[i]) & amount);
  }
}

// The butterflies of Yates's algorithm for a few letters at once, in registers. `runs` has a run of
// `length` rows for each subset of those letters.
template <class Vector, std::size_t kSets, class Step>
void butterflies(const std::array<Row*, kSets>& runs, std::size_t length, Step step) {
  for (std::size_t i = 0; i < length * kVectorsPerRow<Vector>; ++i) {
    Vector values[kSets];
    for (std::size_t set = 0; set < kSets; ++set) values[set] = as_vectors<Vector>(runs[set])[i];
    for (int letter = 0; letter < std::countr_zero(kSets); ++letter) {
      for (std::size_t set = 0; set < kSets; ++set) {
        if (set >> letter & 1) step(values[set ^ std::size_t{1} << letter], values[set]);
      }
    }
    for (std::size_t set = 0; set < kSets; ++set) as_vectors<Vector>(runs[set])[i] = values[set];
  }
}

template <class Vector>
std::uint32_t union_of_bits(const Vector& vector) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < kWidth<Vector>; ++i) bits |= vector[i];
  return bits;
}

}  // namespace wordlace::boxed
