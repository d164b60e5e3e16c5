#include "crossword/slot_estimates.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace wordlace::crossword {
namespace {

// Most of a grid's entries have these lengths, so they define a good score and a common letter.
constexpr std::size_t kShortest = 3, kLongest = 6;
// Lists use different scales, so a good score is the one that this many short words reach.
constexpr std::size_t kGoodShortWords = 14000;
constexpr double kPointsPerHalving = 4;
constexpr std::size_t kMaxCachedPatterns = 200'000;

}  // namespace

SlotEstimates::SlotEstimates(const Lexicon& lexicon)
    : lexicon_(lexicon), letter_weights_(kMaxAlphabet, 1) {
  std::vector<Score> scores;
  for (std::size_t length = kShortest; length <= kLongest; ++length) {
    const LengthBucket& bucket = lexicon.bucket(length);
    scores.insert(scores.end(), bucket.scores.begin(), bucket.scores.end());
    for (WordId id = 0; id < bucket.size(); ++id) {
      for (const Letter letter : bucket.word(id)) ++letter_weights_[letter];
    }
  }
  std::ranges::sort(scores, std::greater());
  if (!scores.empty()) good_score_ = scores[std::min(kGoodShortWords, scores.size() - 1)];
  auto& counts = letter_weights_;
  const double norm =
      std::sqrt(std::inner_product(counts.begin(), counts.end(), counts.begin(), 0.));
  for (double& count : counts) count /= norm;
}

SlotEstimate SlotEstimates::of(const std::vector<LetterSet>& pattern, Deadline& deadline) {
  if (const auto known = cache_.find(pattern); known != cache_.end()) return known->second;
  if (cache_.size() == kMaxCachedPatterns) cache_.clear();
  const SlotEstimate estimate = compute(pattern, deadline);
  return cache_[pattern] = estimate;
}

const std::vector<SlotEstimates::WordWeights>& SlotEstimates::weights(std::size_t length) {
  const LengthBucket& bucket = lexicon_.bucket(length);
  std::vector<WordWeights>& weights = weights_[length];
  for (auto id = static_cast<WordId>(weights.size()); id < bucket.size(); ++id) {
    const double by_score =
        std::exp2(std::min(0, bucket.scores[id] - good_score_) / kPointsPerHalving);
    double weight = by_score;
    for (const Letter letter : bucket.word(id)) weight *= letter_weights_[letter];
    weights.push_back({static_cast<float>(by_score), static_cast<float>(weight)});
  }
  return weights;
}

SlotEstimate SlotEstimates::compute(std::span<const LetterSet> pattern, Deadline& deadline) {
  const LengthBucket& bucket = lexicon_.bucket(pattern.size());
  if (bucket.size() == 0 || std::ranges::count(pattern, LetterSet{0})) return {0, 0};
  std::vector<Block> matches(bucket.blocks, ~Block{0});
  matches.back() >>= 64 * bucket.blocks - bucket.size();
  double placed_weight = 1;
  for (std::size_t position = 0; position < pattern.size(); ++position) {
    if (pattern[position] == lexicon_.all_letters()) continue;
    const int letter = std::countr_zero(pattern[position]);
    placed_weight *= letter_weights_[letter];
    const Block* supports = bucket.supports(position, letter);
    for (Block& block : matches) block &= *supports++;
  }
  double words = 0, weight = 0;
  const std::vector<WordWeights>& each = weights(pattern.size());
  for (std::size_t block = 0; block < matches.size(); ++block) {
    for (Block rest = matches[block]; rest; rest &= rest - 1) {
      const WordWeights& word = each[64 * block + std::countr_zero(rest)];
      words += word.by_score;
      weight += word.by_score_and_letters;
    }
  }
  deadline.spend(bucket.size());
  const double slack = weight > 0 ? std::log(weight / placed_weight) : 0;
  return {static_cast<float>(words), static_cast<float>(slack)};
}

}  // namespace wordlace::crossword
