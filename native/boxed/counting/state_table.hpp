// A table of one digit for each state, with the zeta and Mobius transforms by Yates's algorithm.
//
// The blocks are stored by their number of letters, so that the table can drop its largest sets.
// Those then count as zero, and a transform from larger sets to smaller ones skips them: it is
// "trimmed" (Bjorklund, Husfeldt, Kaski and Koivisto, 2008).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "boxed/counting/blocks.hpp"

namespace wordlace::boxed {

class StateTable {
 public:
  // Has the blocks of at most `largest` of `block_letters` letters, and leaves them uninitialised.
  StateTable(int block_letters, int largest);

  // Frees the blocks of more than `largest` letters.
  void trim(int largest);

  // A block's rows, or null if it has been trimmed.
  Row* rows(Block block) const { return blocks_[block]; }

  // For each letter of a block from `begin` up to `end`, which must be free in the subcube, calls
  // step(state, state with that letter) on every vector of states that lack it.
  template <class Vector, class Step>
  void transform(Subcube subcube, int begin, int end, Step step) const {
    for (; begin + 3 <= end; begin += 3) transform_letters<3, Vector>(subcube, begin, step);
    if (begin + 2 == end) transform_letters<2, Vector>(subcube, begin, step);
    if (begin + 1 == end) transform_letters<1, Vector>(subcube, begin, step);
  }

 private:
  template <int kLetters, class Vector, class Step>
  void transform_letters(Subcube subcube, int lowest, Step step) const;

  std::vector<std::unique_ptr<Row[]>> by_size_;
  std::vector<Row*> blocks_;
};

namespace detail {

template <std::uint32_t kBit, class Vector, class Step, std::uint32_t... kLane>
void transform_lane_letter(Vector* row, Step step, std::integer_sequence<std::uint32_t, kLane...>) {
  constexpr std::uint32_t kPastTheEnd = sizeof...(kLane);
  for (std::size_t i = 0; i < kVectorsPerRow<Vector>; ++i) {
    if constexpr (kBit < kWidth<Vector>) {
      Vector larger;
      shuffle<(kLane & kBit ? kPastTheEnd : kLane | kBit)...>(larger, row[i]);
      step(row[i], larger);
    } else if (constexpr std::size_t kApart = kBit / kWidth<Vector>; !(i & kApart)) {
      step(row[i], row[i | kApart]);
    }
  }
}

}  // namespace detail

// The rows of other letters are in all the blocks of a butterfly. The row of one of its own letters
// is only in the half of them that have that letter, and moves the rows above it up by one.
template <int kLetters, class Vector, class Step>
void StateTable::transform_letters(Subcube subcube, int lowest, Step step) const {
  constexpr Block kSets = 1 << kLetters;
  std::array<Row, kMaxCountedLetters> zeros{};
  subcube.free &= ~((kSets - 1) << lowest);
  subcube.for_each([&](Block base) {
    if (!rows(base)) return;
    const std::size_t below = row_of(static_cast<Letter>(kLaneLetters + lowest), base);
    std::array<Row*, kSets> runs;
    for (Block set = 0; set < kSets; ++set) {
      Row* const stored = rows(base | set << lowest);
      runs[set] = stored ? stored : zeros.data();
    }
    butterflies<Vector>(runs, below, step);
    for (Row*& run : runs) run += below;
    for (int letter = 0; letter < kLetters; ++letter) {
      std::array<Row*, kSets / 2> own;
      for (Block set = 0, count = 0; set < kSets; ++set) {
        if (set >> letter & 1) own[count++] = runs[set]++;
      }
      butterflies<Vector>(own, 1, step);
    }
    butterflies<Vector>(runs, row_count(base) - below, step);
  });
}

// The transform over the lane letters, for a step that changes only the smaller set.
template <class Vector, class Step>
void transform_lanes(Row* rows, std::size_t count, Step step) {
  constexpr std::make_integer_sequence<std::uint32_t, kWidth<Vector>> kEachLane;
  for (Row* row = rows; row != rows + count; ++row) {
    Vector values[kVectorsPerRow<Vector>];
    for (std::size_t i = 0; i < std::size(values); ++i) values[i] = as_vectors<Vector>(row)[i];
    detail::transform_lane_letter<1>(values, step, kEachLane);
    detail::transform_lane_letter<2>(values, step, kEachLane);
    detail::transform_lane_letter<4>(values, step, kEachLane);
    detail::transform_lane_letter<8>(values, step, kEachLane);
    for (std::size_t i = 0; i < std::size(values); ++i) as_vectors<Vector>(row)[i] = values[i];
  }
}

}  // namespace wordlace::boxed
