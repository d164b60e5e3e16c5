// Remembers, for each pattern of placed letters that a slot has met, what its words allow.
//
// It is a trie in which the places can be filled in any order, built only as far as it is used.
// Placing a letter is then one look-up, where filtering a bitset would take microseconds.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "crossword/lexicon.hpp"
#include "simd.hpp"

namespace wordlace::crossword {

// Some words of one length. A search waits mostly for memory, so the three arrays follow these
// fields directly, in the order in which they are needed.
struct Pattern {
  // By place, the letters that some word has there.
  Letters* letters() { return reinterpret_cast<Letters*>(this + 1); }
  // By place, a pattern for each of those letters in order, once any has been followed.
  Pattern*** children() { return reinterpret_cast<Pattern***>(letters() + length); }
  std::span<WordId> words() { return {reinterpret_cast<WordId*>(children() + length), size}; }

  std::uint32_t length;
  std::uint32_t size;
  double worth;  // of all its words
};

class Patterns {
 public:
  // The one pattern with exactly these words, which are in order. Many ways lead to the same few.
  Pattern* intern(const Shelf& shelf, std::span<const WordId> words);

  // The pattern with `letter` at `place`, which must allow it.
  Pattern* child(const Shelf& shelf, Pattern* pattern, std::size_t place, Letters letter) {
    if (!pattern->children()[place]) split(shelf, *pattern, place);
    return pattern->children()[place][std::popcount(pattern->letters()[place] & (letter - 1))];
  }

  // Asks ahead for the letters of the children that a search will try.
  static void prefetch_children(Pattern* pattern, std::size_t place, Letters letters) {
    Pattern** children = pattern->children()[place];
    const std::size_t last = sizeof(Pattern) + pattern->length * sizeof(Letters) - 1;
    const Letters all = pattern->letters()[place];
    for (Letters rest = children ? letters : 0; rest; rest &= rest - 1) {
      const auto* child =
          reinterpret_cast<const char*>(children[std::popcount(all & ~rest & (rest - 1))]);
      for (std::size_t at = 0; at < last; at += 64) prefetch(child + at);
      prefetch(child + last);
    }
  }

  std::size_t bytes() const { return bytes_; }

 private:
  template <class T>
  T* allocate(std::size_t bytes);
  Pattern* intern(const Shelf& shelf, std::span<const WordId> words, std::uint64_t hash);
  void split(const Shelf& shelf, Pattern& pattern, std::size_t place);
  void grow_table();

  struct Entry {
    std::uint64_t hash = 0;
    Pattern* pattern = nullptr;
  };

  std::vector<std::unique_ptr<std::uint64_t[]>> chunks_;
  std::span<std::uint64_t> free_;
  std::vector<Entry> table_ = std::vector<Entry>(1024);
  std::vector<WordId> scratch_;
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace wordlace::crossword
