#include "boxed/counting/bridged_counter.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace wordlace::boxed {
namespace {

using Counts = BridgedCounter::Counts;

void add_digit(std::vector<std::int64_t>& digits, std::size_t power, std::int64_t amount) {
  if (power >= digits.size()) digits.resize(power + 1);
  digits[power] += amount;
}

// For the 16 sets of one block, the number of chains from each letter that only their last word
// takes out of the set.
template <class Instructions>
class LeavingChains {
 public:
  LeavingChains(const Workload& workload, const TransferMatrices& matrices)
      : workload_(workload), matrices_(matrices) {}

  // Starts with the chains of one word: all the words from a letter, less those within the set.
  void start(Block block) {
    block_ = block;
    digits_.resize(1);
    Digit& rows = digits_.front();
    for (Row& row : rows) row.lanes.fill(1);
    matrices_.multiply<Instructions, 1>(block, {rows.data()});
    Row* row = rows.data();
    for (LetterSet rest = letters_of(block); rest; rest &= rest - 1) {
      const std::uint32_t words = workload_.words_from(static_cast<Letter>(std::countr_zero(rest)));
      for (std::uint32_t& within : row++->lanes) within = words - within;
    }
    carry();
  }

  void prepend_word() {
    std::size_t power = 0;
    for (; power + 1 < digits_.size(); power += 2) {  // A pair shares the unpacking of the matrix.
      matrices_.multiply<Instructions, 2>(block_,
                                          {digits_[power].data(), digits_[power + 1].data()});
    }
    if (power < digits_.size())
      matrices_.multiply<Instructions, 1>(block_, {digits_[power].data()});
    carry();
  }

  // Adds the chains of each set to a count, with the set's sign.
  void add_to(std::vector<std::int64_t>& count) const {
    const bool lacks_odd = (workload_.block_letters() - std::popcount(block_)) % 2;
    for (std::size_t power = 0; power < digits_.size(); ++power) {
      Row sums{};
      for (std::size_t row = 0; row < row_count(block_); ++row) {
        for (std::size_t i = 0; i < kParts; ++i) {
          Vector& sum = as_vectors<Vector>(&sums)[i];
          sum = sum + as_vectors<Vector>(&digits_[power][row])[i];
        }
      }
      std::int64_t total = 0;
      for (std::uint32_t lane = 0; lane < kLanes; ++lane) {
        total += (std::popcount(lane) % 2 ? 1 : -1) * std::int64_t{sums.lanes[lane]};
      }
      add_digit(count, power, lacks_odd ? -total : total);
    }
  }

 private:
  using Vector = typename Instructions::Vector;
  using Digit = std::array<Row, kMaxCountedLetters>;

  static constexpr std::size_t kParts = kVectorsPerRow<Vector>;

  // Reduces every digit below the base, so that one more word cannot overflow it.
  void carry() {
    const int bits = workload_.digit_bits();
    const std::size_t count = row_count(block_) * kParts;
    for (std::size_t power = 0; power + 1 < digits_.size() || overflows(power); ++power) {
      if (power + 1 == digits_.size()) digits_.emplace_back();
      Vector* const lower = as_vectors<Vector>(digits_[power].data());
      Vector* const higher = as_vectors<Vector>(digits_[power + 1].data());
      for (std::size_t i = 0; i < count; ++i) {
        higher[i] = higher[i] + (lower[i] >> bits);
        lower[i] = lower[i] & ((1u << bits) - 1);
      }
    }
  }

  bool overflows(std::size_t power) const {
    Vector seen{};
    for (std::size_t i = 0; i < row_count(block_) * kParts; ++i) {
      seen = seen | as_vectors<Vector>(digits_[power].data())[i];
    }
    return union_of_bits(seen) >> workload_.digit_bits();
  }

  const Workload& workload_;
  const TransferMatrices& matrices_;
  Block block_ = 0;
  std::vector<Digit> digits_;
};

}  // namespace

Counts BridgedCounter::up_to(std::size_t longest, Deadline& deadline) {
  if (longest == 0) throw std::invalid_argument("bad chain length");
  Counts counts(longest);
  counts[0] = {workload_.one_word_solutions()};
  if (longest == 1) return counts;
  if (!matrices_) matrices_.emplace(workload_, deadline);

  std::vector<Counts> by_chunk(workload_.task_count(), Counts(longest));
  workload_.for_each_chunk(deadline, longest, [&](auto instructions, Subcube chunk) {
    Counts& own = by_chunk[chunk.fixed >> workload_.low_letters()];
    LeavingChains<decltype(instructions)> chains(workload_, *matrices_);
    chunk.for_each([&](Block block) {
      chains.start(block);
      for (std::size_t words = 2; words <= longest; ++words) {
        chains.prepend_word();
        chains.add_to(own[words - 1]);
      }
    });
  });
  for (const Counts& part : by_chunk) {
    for (std::size_t length = 0; length < longest; ++length) {
      for (std::size_t power = 0; power < part[length].size(); ++power) {
        add_digit(counts[length], power, part[length][power]);
      }
    }
  }
  return counts;
}

}  // namespace wordlace::boxed
