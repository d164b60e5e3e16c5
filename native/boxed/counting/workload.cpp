#include "boxed/counting/workload.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>

#include "subsets.hpp"

namespace wordlace::boxed {
namespace {

// With less work than this, a thread takes as long to start as it saves.
constexpr std::size_t kMinTasksPerThread = 16;

static_assert(kMaxCountedLetters - kLaneLetters <= 2 * kTaskLetters, "a column must fit a task");

// Numbers the letters from the rarest up. Lane letters have rows in every block, so they should
// start and end few words.
std::array<Letter, kMaxLetters> renumber_letters(const WordGraph& graph) {
  std::array<LetterSet, kMaxLetters> to{}, from{};
  for (const Edge& edge : graph.edges()) {
    to[edge.first] |= 1u << edge.last;
    from[edge.last] |= 1u << edge.first;
  }
  std::vector<Letter> order(graph.letter_count());
  std::iota(order.begin(), order.end(), Letter{0});
  std::ranges::stable_sort(order, {},
                           [&](Letter i) { return std::popcount(to[i]) + std::popcount(from[i]); });
  std::array<Letter, kMaxLetters> numbers{};
  for (Letter number = 0; const Letter i : order) numbers[i] = number++;
  return numbers;
}

}  // namespace

Workload::Workload(const WordGraph& graph, std::size_t threads)
    : letter_count_(std::max(graph.letter_count(), kLaneLetters)),
      low_letters_(std::min(block_letters(), kTaskLetters)) {
  if (letter_count_ > kMaxCountedLetters) throw std::invalid_argument("too many letters to count");
  threads_ = std::min(threads, task_count() / kMinTasksPerThread);

  const auto numbers = renumber_letters(graph);
  const SubsetSums<LetterSet> renumbered(graph.letter_count(),
                                         [&](int letter) { return 1u << numbers[letter]; });
  // A board with too few letters for the lanes is padded with letters that every word has.
  const LetterSet padding = all_letters() & ~graph.all_letters();
  std::array<std::uint32_t, kMaxArcs> words_between{};
  for (const Edge& edge : graph.edges()) {
    const std::size_t arc = arc_of(numbers[edge.first], numbers[edge.last]);
    ++arc_starts_[arc];
    words_between[arc] += edge.count;
  }
  std::partial_sum(arc_starts_.begin(), arc_starts_.end(), arc_starts_.begin());
  groups_.resize(graph.edges().size());
  for (const Edge& edge : graph.edges()) {  // a counting sort
    const std::size_t arc = arc_of(numbers[edge.first], numbers[edge.last]);
    groups_[--arc_starts_[arc]] = {renumbered(edge.items) | padding, edge.count,
                                   numbers[edge.first], numbers[edge.last]};
  }
  for (std::size_t arc = 0; arc < kMaxArcs; ++arc) {
    words_from_[arc / kMaxCountedLetters] += words_between[arc];
  }
  most_words_between_ = std::ranges::max(words_between);
  const auto terms = std::max<std::uint32_t>(std::ranges::max(words_from_), kMaxCountedLetters);
  digit_bits_ = std::countl_zero(terms);
}

std::int64_t Workload::one_word_solutions() const {
  std::int64_t solutions = 0;
  for (const WordGroup& group : groups_) {
    if (group.letters == all_letters()) solutions += group.words;
  }
  return solutions;
}

}  // namespace wordlace::boxed
