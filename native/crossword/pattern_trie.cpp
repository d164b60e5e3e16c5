// Builds the trie's nodes: a hash table for hash-consing, and a counting sort to split.
#include "crossword/pattern_trie.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <new>
#include <utility>

namespace wordlace::crossword {
namespace {

std::uint32_t hash_of(std::span<const WordId> words) {
  std::uint64_t hash = 0;
  for (const WordId id : words) hash = (std::rotl(hash, 23) ^ (id + 1)) * 0x9E3779B97F4A7C15;
  return static_cast<std::uint32_t>(hash >> 32);
}

// Within 0.09 of the logarithm to base 2, from a float's exponent and mantissa.
float rough_log2(std::uint32_t number) {
  return static_cast<float>(
             std::bit_cast<std::int32_t>(static_cast<float>(static_cast<std::int32_t>(number)))) *
             0x1p-23f -
         127;
}

// Up to this many words are spread too evenly over their letters to be worth counting.
constexpr std::size_t kMaxEvenWords = 24;

// By position, the letters that some word has there. `lanes` has whole vectors.
template <class Lane>
void find_letters(const LengthBucket& bucket, std::span<const WordId> words, Lane* lanes) {
  for (std::size_t first = 0; first < bucket.length; first += kLanesPerVector) {
    std::array<Lane, kLanesPerVector> letters{};
    for (const WordId word : words) {
      const Letter* run = bucket.word(word).data() + first;
      for (std::size_t at = 0; at < kLanesPerVector; ++at) letters[at] |= Lane{1} << run[at];
    }
    std::ranges::copy(letters, lanes + first);
  }
}

// The logarithm of the geometric mean, over a position's letters, of the words that have each.
template <class Lane>
float log_typical_words(const LengthBucket& bucket, std::span<const WordId> words,
                        std::size_t position, Lane letters) {
  std::array<std::uint32_t, kLetterBits<Lane>> counts{};
  for (const WordId word : words) ++counts[bucket.word(word)[position]];
  float sum = 0;
  for (Lane rest = letters; rest; rest &= rest - 1)
    sum += rough_log2(counts[std::countr_zero(rest)]);
  return sum / static_cast<float>(std::popcount(letters));
}

// A slot's share of the cost of branching at a position, as lanes.hpp stores it. It rises with the
// words that a letter leaves. It falls if most letters leave far fewer than the mean, since those
// branches die soon, and with the slot's `open` positions, each of which the letter may constrain.
// The exponents gave the fewest look-ups on a mix of word squares and corners of grids.
template <class Lane>
Lane log_cost(const LengthBucket& bucket, std::span<const WordId> words, std::size_t position,
              Lane letters, std::uint32_t open) {
  const float mean =
      rough_log2(static_cast<std::uint32_t>(words.size())) - rough_log2(std::popcount(letters));
  const float typical =
      words.size() > kMaxEvenWords ? log_typical_words(bucket, words, position, letters) : mean;
  constexpr float kOffset = 7;  // It keeps the sum positive.
  const float cost = mean + 1.5f * (typical - mean) - 2 * rough_log2(open + 1) + kOffset;
  return static_cast<Lane>(
      std::clamp(static_cast<int>(cost * (1 << kLogCostFractionBits)), 0, kMaxSlotLogCost));
}

// Unlike a span, an array of these costs nothing to initialise.
struct Run {
  std::span<const WordId> words() const { return {first, size}; }

  const WordId* first;
  std::size_t size;
};
template <class Lane>
using Runs = std::array<Run, kLetterBits<Lane>>;

// A counting sort into `scratch` of the words that have one of these letters at a position. It sets
// a run for each letter, and returns their number.
template <class Lane>
std::size_t sort_by_letter(const LengthBucket& bucket, std::span<const WordId> words,
                           std::size_t position, Lane letters, std::vector<WordId>& scratch,
                           Runs<Lane>& runs) {
  scratch.resize(std::max(scratch.size(), 2 * words.size()));
  WordId *const kept = scratch.data(), *sorted = kept;
  for (const WordId word : words) {
    *sorted = word;
    sorted += letters >> bucket.word(word)[position] & 1;
  }
  const std::span<const WordId> chosen(kept, sorted);
  if (is_singleton(letters)) return runs[0] = {kept, chosen.size()}, 1;

  std::array<std::uint32_t, kLetterBits<Lane>> next{};
  for (const WordId word : chosen) ++next[bucket.word(word)[position]];
  std::uint32_t count = 0, total = 0;
  for (Lane rest = letters; rest; rest &= rest - 1) {
    const std::uint32_t size = std::exchange(next[std::countr_zero(rest)], total);
    runs[count++] = {sorted + total, size};
    total += size;
  }
  for (const WordId word : chosen) sorted[next[bucket.word(word)[position]]++] = word;
  return count;
}

}  // namespace

template <class Lane>
PatternId PatternTrie<Lane>::intern(const LengthBucket& bucket, std::span<const WordId> words) {
  if (indexes_.size() <= bucket.length) indexes_.resize(bucket.length + 1);
  if (Index& index = indexes_[bucket.length]; index.table.empty()) {
    index.by_word.resize(bucket.size());
    index_bytes_ += bucket.size() * sizeof(PatternId);
    grow_table(index);
  }
  return find_or_make(bucket, words, hash_of(words));
}

template <class Lane>
PatternId PatternTrie<Lane>::find_or_make(const LengthBucket& bucket, std::span<const WordId> words,
                                          std::uint32_t hash) {
  Index& index = indexes_[bucket.length];
  if (words.size() == 1) {
    PatternId& known = index.by_word[words[0]];
    return known ? known : known = make(bucket, words);
  }
  if (2 * index.count >= index.table.size()) grow_table(index);
  const std::size_t last = index.table.size() - 1;
  std::size_t at = hash & last;
  for (; const PatternId known = index.table[at].pattern; at = (at + 1) & last) {
    if (index.table[at].hash == hash && std::ranges::equal((*this)[known].words(), words))
      return known;
  }
  ++index.count;
  index.table[at] = {hash, make(bucket, words)};
  return index.table[at].pattern;
}

template <class Lane>
PatternId PatternTrie<Lane>::make(const LengthBucket& bucket, std::span<const WordId> words) {
  lanes_.resize(std::max(lanes_.size(), bucket.length + kLanesPerVector));
  find_letters(bucket, words, lanes_.data());
  float weight = 0;
  for (const WordId word : words) weight += kScoreWeights[bucket.scores[word]];
  std::uint32_t open = 0, children = 0;
  for (const Lane letters : std::span(lanes_).first(bucket.length)) {
    open += !is_singleton(letters);
    children += is_singleton(letters) ? 0 : std::popcount(letters);
  }

  // These are in the arena's units.
  constexpr auto units = [](std::size_t bytes) {
    return static_cast<Arena::Offset>((bytes + sizeof(Lane) - 1) / sizeof(Lane) * sizeof(Lane) /
                                      Arena::kUnit);
  };
  const auto size = static_cast<std::uint32_t>(words.size());
  const Arena::Offset starts = units(bucket.length * sizeof(std::uint16_t));
  Arena::Offset next = units(sizeof(Pattern<Lane>) + bucket.length * sizeof(Lane));
  const PatternId id =
      starts +
      nodes_.allocate(std::size_t{starts + next + children + size} * Arena::kUnit, alignof(Lane));

  auto* pattern = new (&(*this)[id]) Pattern<Lane>{size, weight, id, next + children};
  for (std::size_t at = 0; at < bucket.length; ++at) {
    const Lane letters = pattern->lanes()[at] = lanes_[at];
    pattern->start(at) = offsetof(Pattern<Lane>, self) / Arena::kUnit;
    if (is_singleton(letters)) continue;
    pattern->lanes()[at] |= log_cost(bucket, words, at, letters, open) << kLetterBits<Lane>;
    pattern->start(at) = static_cast<std::uint16_t>(next);
    next += std::popcount(letters);
  }
  std::ranges::copy(words, pattern->words().begin());
  return id;
}

// Many children are never needed. So the first split at a position makes only the likely ones, and
// the second all the rest.
template <class Lane>
void PatternTrie<Lane>::split(const LengthBucket& bucket, PatternId id, std::size_t position,
                              Lane likely) {
  vectorised([&](auto) {
    const Lane letters = (*this)[id].lanes()[position] & kLetterMask<Lane>;
    Lane missing = 0;
    Arena::Offset edge = id + (*this)[id].start(position);
    for (Lane rest = letters; rest; rest &= rest - 1) missing |= child(edge++) ? 0 : lowest(rest);
    make_children(bucket, id, position, missing == letters ? likely & letters : missing);
  });
}

template <class Lane>
void PatternTrie<Lane>::make_children(const LengthBucket& bucket, PatternId id,
                                      std::size_t position, Lane letters) {
  Runs<Lane> runs;
  const std::size_t count =
      sort_by_letter(bucket, (*this)[id].words(), position, letters, scratch_, runs);

  // Each look-up misses the cache twice, so all of them are started before any is needed.
  const Index& index = indexes_[bucket.length];
  std::array<std::uint32_t, kLetterBits<Lane>> hashes;
  std::array<const PatternId*, kLetterBits<Lane>> entries;
  for (std::size_t at = 0; at < count; ++at) {
    hashes[at] = hash_of(runs[at].words());
    const Entry& entry = index.table[hashes[at] & (index.table.size() - 1)];
    prefetch(entries[at] = runs[at].size == 1 ? &index.by_word[*runs[at].first] : &entry.pattern);
  }
  for (std::size_t at = 0; at < count; ++at) prefetch_pattern(*entries[at] ? *entries[at] : id);
  for (std::size_t at = 0; at < count; ++at, letters &= letters - 1) {
    const PatternId made = find_or_make(bucket, runs[at].words(), hashes[at]);
    child(id + (*this)[id].edge(position, lowest(letters))) = made;
  }
}

template <class Lane>
void PatternTrie<Lane>::grow_table(Index& index) {
  std::vector<Entry> larger(std::max<std::size_t>(64, 2 * index.table.size()));
  for (const Entry& entry : index.table) {
    if (!entry.pattern) continue;
    std::size_t at = entry.hash & (larger.size() - 1);
    while (larger[at].pattern) at = (at + 1) & (larger.size() - 1);
    larger[at] = entry;
  }
  index_bytes_ += (larger.size() - index.table.size()) * sizeof(Entry);
  index.table = std::move(larger);
}

template <class Lane>
void PatternTrie<Lane>::clear() {
  nodes_.clear();
  indexes_.clear();
  index_bytes_ = 0;
}

template class PatternTrie<std::uint32_t>;
template class PatternTrie<std::uint64_t>;

}  // namespace wordlace::crossword
