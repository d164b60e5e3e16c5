// A set of indexes, as 64-bit blocks.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "simd.hpp"

namespace wordlace {

using Bitset = std::vector<std::uint64_t>;

inline std::size_t count_bits(std::span<const std::uint64_t> blocks) {
  std::size_t total = 0;
  vectorised([&](auto) {  // for the instruction that counts bits
    std::size_t count = 0;
    for (const std::uint64_t bits : blocks) count += std::popcount(bits);
    total = count;
  });
  return total;
}

// The indexes in the blocks from `begin` up to `end`, in order. A loop over each block's bits would
// end unpredictably, so this writes a fixed number of them at a time, and then advances by how many
// were real.
inline std::vector<std::uint32_t> list_bits(std::span<const std::uint64_t> bitset,
                                            std::size_t begin, std::size_t end) {
  constexpr int kBitsAtOnce = 4;
  std::vector<std::uint32_t> occupied(end - begin + 1), indexes;
  vectorised([&](auto) {
    std::size_t blocks = 0, count = 0;
    for (std::size_t block = begin; block < end; ++block) {
      occupied[blocks] = static_cast<std::uint32_t>(block);
      blocks += bitset[block] != 0;
      count += std::popcount(bitset[block]);
    }
    indexes.resize(count + kBitsAtOnce);
    std::uint32_t* written = indexes.data();
    for (const std::uint32_t block : std::span(occupied).first(blocks)) {
      std::uint64_t bits = bitset[block];
      std::uint32_t* next = std::exchange(written, written + std::popcount(bits));
      do {
        for (int i = 0; i < kBitsAtOnce; ++i, bits &= bits - 1) {
          *next++ = 64 * block + std::countr_zero(bits);
        }
      } while (bits);
    }
    indexes.resize(count);
  });
  return indexes;
}

}  // namespace wordlace
