// The fast zeta and Mobius transforms (Yates's algorithm) on a table indexed by subsets, and
// sums over the members of a set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "simd.hpp"

namespace wordlace {

namespace detail {

// No __restrict here: with it, GCC 12 at -O3 gives wrong sums on the portable path.
template <class T, class Step>
void pass_two_bits(std::span<T> table, std::size_t bit, Step step) {
  for (T* block = table.data(); block != table.data() + table.size(); block += 4 * bit) {
    for (T* at = block; at != block + bit; ++at) {
      T neither = at[0], low = at[bit], high = at[2 * bit], both = at[3 * bit];
      step(neither, low), step(high, both), step(neither, high), step(low, both);
      at[0] = neither, at[bit] = low, at[2 * bit] = high, at[3 * bit] = both;
    }
  }
}

}  // namespace detail

// For each element in turn, calls step(table[S], table[S + element]) on every S that lacks it.
// With `with += without` that is the subset-sum (zeta) transform, and with `-=` its inverse.
// Handling two elements per pass halves the memory traffic.
template <class T, class Step>
void transform_subsets(std::span<T> table, Step step) {
  vectorised([=](auto) {
    std::size_t bit = 1;
    if (table.size() >= 64) {  // Constant strides let the compiler unroll the short runs.
      detail::pass_two_bits(table, 1, step);
      detail::pass_two_bits(table, 4, step);
      detail::pass_two_bits(table, 16, step);
      bit = 64;
    }
    for (; 4 * bit <= table.size(); bit *= 4) detail::pass_two_bits(table, bit, step);
    if (bit == table.size()) return;
    for (std::size_t i = 0; i < bit; ++i) step(table[i], table[bit + i]);
  });
}

// Sums a weight over the members of a 32-bit set, with a look-up for each of its bytes.
template <class T>
class SubsetSums {
 public:
  // `weight(i)` is the weight of each member i below `size`. The others weigh nothing.
  template <class Weight>
  SubsetSums(int size, Weight weight) {
    for (int member = 0; member < 32; ++member) {
      const T own = member < size ? weight(member) : T{};
      auto& sums = sums_[member / 8];
      const std::size_t bit = std::size_t{1} << member % 8;
      if (bit == 1) sums[0] = T{};
      for (std::size_t set = 0; set < bit; ++set) sums[bit + set] = sums[set] + own;
    }
  }

  T operator()(std::uint32_t set) const {
    return (sums_[0][set & 255] + sums_[1][set >> 8 & 255]) +
           (sums_[2][set >> 16 & 255] + sums_[3][set >> 24]);
  }

 private:
  std::array<std::array<T, 256>, 4> sums_;
};

}  // namespace wordlace
