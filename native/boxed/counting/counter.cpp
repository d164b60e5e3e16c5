#include "boxed/counting/counter.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

namespace wordlace::boxed {
namespace {

constexpr auto kSumSubsets = [](const auto& smaller, auto& larger) { larger = larger + smaller; };
constexpr auto kZeta = [](auto& smaller, const auto& larger) { smaller = smaller + larger; };
constexpr auto kMobius = [](auto& smaller, const auto& larger) { smaller = smaller - larger; };

// Calls visit(vector...) on the tables' corresponding vectors, in the blocks that the first has.
template <class Vector, class Visit, class... Tables>
void for_each_vector(Subcube subcube, Visit visit, const StateTable& first,
                     const Tables&... others) {
  subcube.for_each([&](Block block) {
    if (!first.rows(block)) return;
    const std::size_t count = row_count(block) * kVectorsPerRow<Vector>;
    [&](auto*... rows) {
      for (std::size_t i = 0; i < count; ++i) visit(as_vectors<Vector>(rows)[i]...);
    }(first.rows(block), others.rows(block)...);
  });
}

}  // namespace

std::vector<std::int64_t> Counter::next(Deadline& deadline) {
  if (++words_ == 0) return {workload_.one_word_solutions()};
  if (largest_set() < 1) return {};
  words_ == 1 ? count_last_words(deadline) : prepend_word(deadline);
  return sum_over_first_words(deadline);
}

// A word completes the states that end at its first letter and have every letter that it lacks.
void Counter::count_last_words(Deadline& deadline) {
  const int low = workload_.low_letters(), all = workload_.block_letters();
  const StateTable& table = digits_.emplace_back(all, all);
  workload_.for_each_chunk(deadline, 1, [&](auto instructions, Subcube chunk) {
    using Vector = typename decltype(instructions)::Vector;
    for_each_vector<Vector>(chunk, [](Vector& count) { count = Vector{}; }, table);
  });
  vectorised([&](auto instructions) {
    using Vector = typename decltype(instructions)::Vector;
    for (const WordGroup& group : workload_.groups()) {
      const LetterSet needed = (workload_.all_letters() & ~group.letters) | 1u << group.first;
      const Block block = block_of(needed);
      Row& row = table.rows(block)[row_of(group.first, block)];
      add_to_supersets<Vector>(row, lane_of(needed), group.words);
    }
  });
  workload_.for_each_chunk(deadline, 1, [&](auto instructions, Subcube chunk) {
    table.transform<typename decltype(instructions)::Vector>(chunk, 0, low, kSumSubsets);
  });
  workload_.for_each_column(deadline, 1, [&](auto instructions, Subcube column) {
    table.transform<typename decltype(instructions)::Vector>(column, low, all, kSumSubsets);
  });
  // With every letter used, the chain has already ended.
  Row* const complete = table.rows(block_of(workload_.all_letters()));
  for (Letter last = 0; last < workload_.letter_count(); ++last) {
    complete[last].lanes.back() = 0;
    top_bits_ |= workload_.words_from(last);
  }
}

void Counter::prepend_word(Deadline& deadline) {
  if (!matrices_) {
    matrices_.emplace(workload_, deadline);
    transformed_.emplace(workload_.block_letters(), workload_.block_letters());
  }
  while (top_bits_ >> digit_bits()) add_digit(deadline);
  for (std::size_t power = 0; power < digits_.size(); ++power) {
    multiply(digits_[power], deadline);
    subtract_bridges(power, deadline);
  }
  transformed_->trim(largest_set());
  for (StateTable& digit : digits_) digit.trim(largest_set());
}

// Leaves the ways that start with a bridge in `digit`. Those that start with any word are in
// transformed_, but still need the zeta transform over the high letters.
void Counter::multiply(const StateTable& digit, Deadline& deadline) {
  const int low = workload_.low_letters(), all = workload_.block_letters();
  const StateTable& transformed = *transformed_;
  workload_.for_each_column(deadline, 1, [&](auto instructions, Subcube column) {
    using Vector = typename decltype(instructions)::Vector;
    const auto copy = [](const Vector& from, Vector& to) { to = from; };
    for_each_vector<Vector>(column, copy, digit, transformed);
    transformed.transform<Vector>(column, low, all, kMobius);
  });
  workload_.for_each_chunk(deadline, 2, [&](auto instructions, Subcube chunk) {
    using Instructions = decltype(instructions);
    using Vector = typename Instructions::Vector;
    transformed.transform<Vector>(chunk, 0, low, kMobius);
    chunk.for_each([&](Block block) {
      Row* const rows = transformed.rows(block);
      if (!rows) return;
      transform_lanes<Vector>(rows, row_count(block), kMobius);
      matrices_->multiply<Instructions, 2>(block, {rows, digit.rows(block)});
      transform_lanes<Vector>(rows, row_count(block), kZeta);
    });
    transformed.transform<Vector>(chunk, 0, low, kZeta);
  });
}

// Finishes a digit's step, and carries into it from the digit below.
void Counter::subtract_bridges(std::size_t power, Deadline& deadline) {
  const int low = workload_.low_letters(), all = workload_.block_letters(), bits = digit_bits();
  std::atomic<std::uint32_t> all_bits = 0;
  workload_.for_each_column(deadline, 1, [&](auto instructions, Subcube column) {
    using Vector = typename decltype(instructions)::Vector;
    transformed_->transform<Vector>(column, low, all, kZeta);
    Vector seen{};
    const auto subtract = [&](const Vector& any, Vector& digit) {
      digit = any - digit;
      seen = seen | digit;
    };
    const auto subtract_and_carry = [&, bits](const Vector& any, Vector& digit, Vector& lower) {
      subtract(any + (lower >> bits), digit);
      lower = lower & ((1u << bits) - 1);
    };
    if (power == 0) {
      for_each_vector<Vector>(column, subtract, *transformed_, digits_[power]);
    } else {
      for_each_vector<Vector>(column, subtract_and_carry, *transformed_, digits_[power],
                              digits_[power - 1]);
    }
    all_bits |= union_of_bits(seen);
  });
  top_bits_ = all_bits;
}

// Carries the highest digit's overflow into a new one, before the step to `words_` words.
void Counter::add_digit(Deadline& deadline) {
  const int bits = digit_bits();
  digits_.emplace_back(workload_.block_letters(), largest_set() + 1);
  workload_.for_each_chunk(deadline, 1, [&](auto instructions, Subcube chunk) {
    using Vector = typename decltype(instructions)::Vector;
    const auto carry = [bits](Vector& higher, Vector& lower) {
      higher = lower >> bits;
      lower = lower & ((1u << bits) - 1);
    };
    for_each_vector<Vector>(chunk, carry, digits_.back(), digits_[digits_.size() - 2]);
  });
  top_bits_ >>= bits;
}

std::vector<std::int64_t> Counter::sum_over_first_words(Deadline& deadline) const {
  std::vector<std::int64_t> sums;
  for (const StateTable& digit : digits_) {
    deadline.spend(4 * workload_.groups().size());
    std::int64_t sum = 0;
    vectorised([&](auto) {  // for the instruction that counts bits
      for (const WordGroup& group : workload_.groups()) {
        const Block block = block_of(group.letters);
        const Row* const rows = digit.rows(block);
        if (!rows) continue;
        const std::uint32_t ways = rows[row_of(group.last, block)].lanes[lane_of(group.letters)];
        sum += std::int64_t{group.words} * ways;
      }
    });
    sums.push_back(sum);
  }
  return sums;
}

}  // namespace wordlace::boxed
