// Builds the trie's nodes: an arena, a hash table for hash-consing, and a counting sort to split.
#include "crossword/pattern_trie.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <utility>

namespace wordlace::crossword {
namespace {

constexpr std::size_t kWordsPerChunk = 1 << 17;  // a megabyte

std::uint64_t hash_of(const LengthBucket& bucket, std::span<const WordId> words) {
  std::uint64_t hash = bucket.length;
  for (const WordId id : words) hash = (std::rotl(hash, 23) ^ id) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}

}  // namespace

template <class T>
T* PatternTrie::allocate(std::size_t bytes) {
  const std::size_t size = (bytes + 7) / 8;
  if (size > free_.size()) {
    const std::size_t chunk = std::max(size, kWordsPerChunk);
    free_ = {chunks_.emplace_back(new std::uint64_t[chunk]).get(), chunk};
    bytes_ += 8 * chunk;
  }
  return reinterpret_cast<T*>(std::exchange(free_, free_.subspan(size)).data());
}

Pattern* PatternTrie::intern(const LengthBucket& bucket, std::span<const WordId> words) {
  return intern(bucket, words, hash_of(bucket, words));
}

Pattern* PatternTrie::intern(const LengthBucket& bucket, std::span<const WordId> words,
                             std::uint64_t hash) {
  if (2 * count_ >= table_.size()) grow_table();
  std::size_t slot = hash & (table_.size() - 1);
  for (; Pattern* known = table_[slot].pattern; slot = (slot + 1) & (table_.size() - 1)) {
    if (table_[slot].hash == hash && known->length == bucket.length &&
        std::ranges::equal(known->words(), words)) {
      return known;
    }
  }
  const std::size_t head =
      sizeof(Pattern) + bucket.length * (sizeof(LetterSet) + sizeof(Pattern**));
  auto* pattern = new (allocate<std::byte>(head + words.size_bytes())) Pattern{
      static_cast<std::uint32_t>(bucket.length), static_cast<std::uint32_t>(words.size()), 0};
  for (const WordId id : words) pattern->weight += kScoreWeights[bucket.scores[id]];
  std::uninitialized_fill_n(pattern->children(), bucket.length, nullptr);
  std::ranges::uninitialized_copy(words, pattern->words());
  for (std::size_t position = 0; position < bucket.length; ++position) {
    LetterSet letters = 0;
    for (const WordId id : words) letters |= singleton(bucket.word(id)[position]);
    std::construct_at(pattern->letters() + position, letters);
  }
  table_[slot] = {hash, pattern};
  ++count_;
  return pattern;
}

// Sorts the pattern's words by their letter at `position`, and makes a child of each run.
void PatternTrie::split(const LengthBucket& bucket, Pattern& pattern, std::size_t position) {
  const LetterSet letters = pattern.letters()[position];
  std::array<std::uint32_t, kMaxAlphabet> ends{};
  for (const WordId id : pattern.words()) ++ends[bucket.word(id)[position]];
  std::uint32_t total = 0;
  for (LetterSet rest = letters; rest; rest &= rest - 1) {
    total += std::exchange(ends[std::countr_zero(rest)], total);
  }
  scratch_.resize(pattern.size);
  for (const WordId id : pattern.words()) scratch_[ends[bucket.word(id)[position]]++] = id;

  // Each look-up in the table misses the cache, so all of them are started before any is needed.
  std::array<std::span<const WordId>, kMaxAlphabet> runs;
  std::array<std::uint64_t, kMaxAlphabet> hashes;
  std::size_t count = 0;
  std::uint32_t begin = 0;
  for (LetterSet rest = letters; rest; rest &= rest - 1, ++count) {
    const std::uint32_t end = ends[std::countr_zero(rest)];
    runs[count] = std::span(scratch_).subspan(begin, end - begin);
    hashes[count] = hash_of(bucket, runs[count]);
    prefetch(&table_[hashes[count] & (table_.size() - 1)]);
    begin = end;
  }
  for (std::size_t at = 0; at < count; ++at) {
    prefetch(table_[hashes[at] & (table_.size() - 1)].pattern);
  }
  Pattern** children = pattern.children()[position] = allocate<Pattern*>(count * sizeof(Pattern*));
  for (std::size_t at = 0; at < count; ++at) children[at] = intern(bucket, runs[at], hashes[at]);
}

void PatternTrie::grow_table() {
  std::vector<Entry> larger(2 * table_.size());
  for (const Entry& entry : table_) {
    if (!entry.pattern) continue;
    std::size_t slot = entry.hash & (larger.size() - 1);
    while (larger[slot].pattern) slot = (slot + 1) & (larger.size() - 1);
    larger[slot] = entry;
  }
  bytes_ += table_.size() * sizeof(Entry);
  table_ = std::move(larger);
}

}  // namespace wordlace::crossword
