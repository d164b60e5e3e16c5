// What both counters start from: the graph's edges over renumbered letters, the base of their
// digits, and the division of the blocks into tasks for threads.
//
// A transform needs the blocks that differ in one letter together. So it takes two passes: one
// over chunks, whose blocks differ in their low letters, and one over columns, whose blocks differ
// in the high ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "boxed/counting/blocks.hpp"
#include "boxed/word_graph.hpp"
#include "deadline.hpp"
#include "parallel.hpp"

namespace wordlace::boxed {

// A task's blocks differ in this many letters. Two tables of them then fit a core's L2 cache.
constexpr int kTaskLetters = 8;

// The words with one set of letters and one pair of ends.
struct WordGroup {
  LetterSet letters;
  std::uint32_t words;
  Letter first;
  Letter last;
};

class Workload {
 public:
  // The graph must be linked. Its opening and required words count as ordinary ones.
  Workload(const WordGraph& graph, std::size_t threads);

  int letter_count() const { return letter_count_; }
  LetterSet all_letters() const { return (1u << letter_count_) - 1; }
  std::span<const WordGroup> groups() const { return groups_; }
  std::span<const WordGroup> groups_between(Letter first, Letter last) const {
    const std::size_t arc = arc_of(first, last);
    return groups().subspan(arc_starts_[arc], arc_starts_[arc + 1] - arc_starts_[arc]);
  }
  std::uint32_t most_words_between() const { return most_words_between_; }
  std::uint32_t words_from(Letter first) const { return words_from_[first]; }
  std::int64_t one_word_solutions() const;

  // Counts are digits in base 2 to this power. Summing a digit over all the words from one letter,
  // or over all the rows of a block, cannot overflow 32 bits.
  int digit_bits() const { return digit_bits_; }

  // The low letters of a block are those in which the blocks of one chunk differ.
  int block_letters() const { return letter_count_ - kLaneLetters; }
  int low_letters() const { return low_letters_; }
  std::size_t task_count() const { return std::size_t{1} << (block_letters() - low_letters_); }

  // Calls kernel(instructions, subcube) in parallel, on subcubes in which the low letters are free.
  // `passes` estimates how often it goes over each block.
  template <class Kernel>
  void for_each_chunk(Deadline& deadline, std::uint64_t passes, Kernel kernel) const {
    run(deadline, passes, 0, kernel);
  }

  // The same on subcubes in which all the other letters are free.
  template <class Kernel>
  void for_each_column(Deadline& deadline, std::uint64_t passes, Kernel kernel) const {
    run(deadline, passes, block_letters() - low_letters_, kernel);
  }

 private:
  static constexpr std::uint64_t kStepsPerBlock = 500;
  static constexpr std::size_t kMaxArcs = kMaxCountedLetters * kMaxCountedLetters;

  static std::size_t arc_of(Letter first, Letter last) { return first * kMaxCountedLetters + last; }

  // Frees the `high` highest letters and, to keep tasks of one size, some of the lowest.
  template <class Kernel>
  void run(Deadline& deadline, std::uint64_t passes, int high, Kernel kernel) const {
    const int low = low_letters_ - high;
    const Block fixed = static_cast<Block>(task_count() - 1) << low;
    const Block free = block_of(all_letters()) & ~fixed;
    const std::uint64_t steps = passes * kStepsPerBlock << low_letters_;
    parallel_for(task_count(), threads_, deadline, steps, [&](std::size_t task) {
      const Subcube subcube{static_cast<Block>(task << low), free};
      vectorised([&](auto instructions) { kernel(instructions, subcube); });
    });
  }

  int letter_count_;
  int low_letters_;
  std::size_t threads_;
  int digit_bits_;
  std::vector<WordGroup> groups_;  // in order of their ends
  std::array<std::uint32_t, kMaxArcs + 1> arc_starts_{};
  std::uint32_t most_words_between_;
  std::array<std::uint32_t, kMaxCountedLetters> words_from_{};
};

}  // namespace wordlace::boxed
