// A seeded random generator. Unlike the standard distributions, it is the same on every platform.
#pragma once

#include <cstdint>
#include <random>

namespace wordlace::crossword {

class Random {
 public:
  explicit Random(std::uint64_t seed) : bits_(seed) {}

  // A number drawn uniformly from [0, 1).
  double uniform() { return static_cast<double>(bits_() >> 11) * 0x1p-53; }

 private:
  std::mt19937_64 bits_;
};

}  // namespace wordlace::crossword
