// A transposition table of dead ends: states that have no solution within a budget of characters.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "boxed/word_graph.hpp"

namespace wordlace::boxed {

// These are the largest budget and the most words that a table's entry has bits for.
constexpr int kNoCharacterLimit = 0xFFFF;
constexpr std::size_t kMaxChainLength = 1023;

// It starts small, since most searches are, and doubles up to 32 MB. A collision replaces the old
// entry, which costs only time.
class TranspositionTable {
 public:
  using Key = std::uint64_t;

  // A key has 48 bits, and an entry is a key and then a budget. The top bit marks a slot in use.
  static Key key(ItemSet items, Letter last, std::size_t words_left = 0) {
    return Key{1} << 47 | Key{items} << 15 | words_left << 5 | last;
  }

  bool is_dead_end(Key state, int budget) const {
    const std::uint64_t entry = entries_[slot(state)];
    return entry >> 16 == state && static_cast<int>(entry & 0xFFFF) >= budget;
  }

  // `budget` is from 0 to kNoCharacterLimit.
  void add(Key state, int budget) {
    if (bits_ < kMaxBits && ++added_ > entries_.size() / kSlotsPerEntry) grow();
    entries_[slot(state)] = state << 16 | budget;
  }

 private:
  static constexpr int kMaxBits = 22;
  static constexpr std::size_t kSlotsPerEntry = 4;  // so that collisions are rare

  std::size_t slot(Key state) const { return state * 0x9E3779B97F4A7C15 >> (64 - bits_); }

  void grow() {
    const auto old = std::exchange(entries_, std::vector<std::uint64_t>(std::size_t{1} << ++bits_));
    for (const std::uint64_t entry : old) {
      if (entry) entries_[slot(entry >> 16)] = entry;
    }
  }

  int bits_ = 6;
  std::size_t added_ = 0;
  std::vector<std::uint64_t> entries_ = std::vector<std::uint64_t>(std::size_t{1} << bits_);
};

}  // namespace wordlace::boxed
