// Seeded random numbers that are the same everywhere, as the standard's distributions are not.
#pragma once

#include <cstdint>
#include <random>

namespace wordlace::crossword {

class Chance {
 public:
  explicit Chance(std::uint64_t seed) : bits_(seed) {}

  // A number from 0 up to 1.
  double fraction() { return static_cast<double>(bits_() >> 11) * 0x1p-53; }

 private:
  std::mt19937_64 bits_;
};

}  // namespace wordlace::crossword
