// For every set of letters S, the transfer matrix A[S]: A[S][first][last] is the number of words
// with those ends whose letters lie within S. A block's 16 matrices are stored and applied
// together.
//
// They are sparse and their entries are small, so they are kept as compressed sparse rows of bytes.
// A larger entry is split into terms for 1, 256, 65,536 and so on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "boxed/counting/workload.hpp"

namespace wordlace::boxed {

class TransferMatrices {
 public:
  TransferMatrices(const Workload& workload, Deadline& deadline);

  // Multiplies each operand, which is the rows of `block`, by the block's matrices, in place.
  template <class Instructions, std::size_t kOperands>
  void multiply(Block block, const std::array<Row*, kOperands>& operands) const;

 private:
  template <class Vector>
  class Builder;

  static constexpr std::size_t kMaxBytes = sizeof(std::uint32_t);

  // A byte for each lane. Lane i is byte i / 4 of element i % 4, so that shifts unpack it.
  struct Weights {
    Vector128 bytes;
  };

  // The terms of a chunk's blocks, row by row.
  struct Terms {
    std::vector<Weights> weights;
    std::vector<std::uint8_t> columns;  // byte * (rows in the block) + the last letter's row
  };

  struct Shape {
    std::uint32_t first_term;
    std::uint8_t bytes;  // in its largest entry
    std::array<std::uint8_t, kMaxCountedLetters> row_sizes;
  };

  // For each lane, the shift that brings its byte of Weights to the bottom.
  static constexpr Row kShifts{{0, 0, 0, 0, 8, 8, 8, 8, 16, 16, 16, 16, 24, 24, 24, 24}};

  int low_letters_;
  std::vector<Terms> chunks_;
  std::vector<Shape> shapes_;  // by block
};

template <class Instructions, std::size_t kOperands>
void TransferMatrices::multiply(Block block, const std::array<Row*, kOperands>& operands) const {
  using Vector = typename Instructions::Vector;
  constexpr std::size_t kParts = kVectorsPerRow<Vector>;
  const Shape& shape = shapes_[block];
  const std::size_t rows = row_count(block);

  Vector factors[kMaxBytes * kMaxCountedLetters][kOperands * kParts];
  for (int byte = 0; byte < shape.bytes; ++byte) {
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t i = 0; i < kOperands * kParts; ++i) {
        const Vector& value = as_vectors<Vector>(operands[i / kParts] + row)[i % kParts];
        factors[byte * rows + row][i] = value << 8 * byte;
      }
    }
  }

  const Terms& terms = chunks_[block >> low_letters_];
  const Weights* weights = terms.weights.data() + shape.first_term;
  const std::uint8_t* column = terms.columns.data() + shape.first_term;
  for (std::size_t row = 0; row < rows; ++row) {
    Vector sums[kOperands * kParts]{};
    for (const auto* const end = column + shape.row_sizes[row]; column != end; ++column) {
      Vector packed;
      Instructions::repeat(packed, weights++->bytes);
      for (std::size_t i = 0; i < kOperands * kParts; ++i) {
        const Vector weight = (packed >> as_vectors<Vector>(&kShifts)[i % kParts]) & 255;
        sums[i] = sums[i] + weight * factors[*column][i];
      }
    }
    for (std::size_t i = 0; i < kOperands * kParts; ++i) {
      as_vectors<Vector>(operands[i / kParts] + row)[i % kParts] = sums[i];
    }
  }
}

}  // namespace wordlace::boxed
