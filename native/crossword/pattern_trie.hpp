// A lazily built trie of a slot's words, in which the positions can be filled in any order.
//
// A node is a pattern: the words that match the letters so far. Nodes are hash-consed, so equal
// sets of words share one. Assigning a letter is one look-up, where filtering a bitset takes
// microseconds.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "crossword/arena.hpp"
#include "crossword/lanes.hpp"
#include "crossword/lexicon.hpp"

namespace wordlace::crossword {

using PatternId = Arena::Offset;

// Some words of one length. A search waits mostly for memory, so its arrays lie round these fields:
//   starts    backwards by position, where its children are named
//   (the fields)
//   lanes     by position, the letters that some word has there
//   children  for each letter of each position that has several; 0 until they are needed
//   words
// At a position with one letter, the child is the pattern itself.
template <class Lane>
struct Pattern {
  Lane* lanes() { return reinterpret_cast<Lane*>(this + 1); }
  std::uint16_t& start(std::size_t position) {
    return *(reinterpret_cast<std::uint16_t*>(this) - 1 - position);
  }
  // Where the child with a letter at a position is named, as an offset from the pattern's id.
  Arena::Offset edge(std::size_t position, Lane letter) {
    return start(position) + std::popcount(static_cast<Lane>(lanes()[position] & (letter - 1)));
  }
  std::span<WordId> words() { return {reinterpret_cast<WordId*>(this) + words_start, size}; }

  std::uint32_t size;
  float weight;  // of all its words
  PatternId self;
  std::uint32_t words_start;
};

template <class Lane>
class PatternTrie {
 public:
  // Its owner means to clear it at about so many bytes.
  explicit PatternTrie(std::size_t budget) : nodes_(budget) {}

  // The reference lasts until the trie next grows.
  Pattern<Lane>& operator[](PatternId id) const { return *nodes_.at<Pattern<Lane>>(id); }

  // Two cache lines hold the starts and lanes of most patterns, and the children of small ones.
  void prefetch_pattern(PatternId id) const {
    for (int line = 0; line < 2; ++line) prefetch(nodes_.at<char>(id) + 64 * line - 16);
  }

  // The one pattern with exactly these words, which are in order. It is made if it is new.
  PatternId intern(const LengthBucket& bucket, std::span<const WordId> words);

  // The child at a pattern's id plus one of its `edge`s. It is 0 until a split makes it.
  PatternId& child(Arena::Offset edge) const { return *nodes_.at<PatternId>(edge); }
  // Makes the children for at least these letters of a position. One of them must be missing.
  void split(const LengthBucket& bucket, PatternId id, std::size_t position, Lane likely);

  std::size_t bytes() const { return nodes_.bytes() + index_bytes_; }
  void clear();

 private:
  struct Entry {
    std::uint32_t hash = 0;
    PatternId pattern = 0;
  };
  // The known patterns of one length.
  struct Index {
    std::vector<PatternId> by_word;  // those with one word
    std::vector<Entry> table;        // the others
    std::size_t count = 0;           // in the table
  };

  PatternId find_or_make(const LengthBucket& bucket, std::span<const WordId> words,
                         std::uint32_t hash);
  PatternId make(const LengthBucket& bucket, std::span<const WordId> words);
  void make_children(const LengthBucket& bucket, PatternId id, std::size_t position, Lane letters);
  void grow_table(Index& index);

  Arena nodes_;
  std::vector<Index> indexes_;  // by length
  std::size_t index_bytes_ = 0;
  std::vector<WordId> scratch_;
  std::vector<Lane> lanes_;
};

}  // namespace wordlace::crossword
