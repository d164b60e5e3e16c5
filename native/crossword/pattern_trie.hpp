// A lazily built trie of a slot's words, in which the positions can be filled in any order.
//
// A node is a pattern: the words that match the letters so far. Nodes are hash-consed, so equal
// sets of words share one. Assigning a letter is one look-up, where filtering a bitset takes
// microseconds.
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
  // By position, the letters that some word has there.
  LetterSet* letters() { return reinterpret_cast<LetterSet*>(this + 1); }
  // By position, a pattern for each of those letters in order, once any has been followed.
  Pattern*** children() { return reinterpret_cast<Pattern***>(letters() + length); }
  std::span<WordId> words() { return {reinterpret_cast<WordId*>(children() + length), size}; }

  std::uint32_t length;
  std::uint32_t size;
  double weight;  // of all its words
};

class PatternTrie {
 public:
  // The one pattern with exactly these words, which are in order. It is made if it is new.
  Pattern* intern(const LengthBucket& bucket, std::span<const WordId> words);

  // The pattern with `letter` at `position`, which must allow it.
  Pattern* child(const LengthBucket& bucket, Pattern* pattern, std::size_t position,
                 LetterSet letter) {
    if (!pattern->children()[position]) split(bucket, *pattern, position);
    return pattern
        ->children()[position][std::popcount(pattern->letters()[position] & (letter - 1))];
  }

  // Prefetches the letters of the children that a search will try.
  static void prefetch_children(Pattern* pattern, std::size_t position, LetterSet letters) {
    Pattern** children = pattern->children()[position];
    const std::size_t last = sizeof(Pattern) + pattern->length * sizeof(LetterSet) - 1;
    const LetterSet all = pattern->letters()[position];
    for (LetterSet rest = children ? letters : 0; rest; rest &= rest - 1) {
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
  Pattern* intern(const LengthBucket& bucket, std::span<const WordId> words, std::uint64_t hash);
  void split(const LengthBucket& bucket, Pattern& pattern, std::size_t position);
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
