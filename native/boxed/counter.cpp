#include "boxed/counter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "simd.hpp"
#include "subsets.hpp"

namespace wordlace::boxed {
namespace {

using Count = std::uint64_t;

// Every set in a row contains the row's letter, so the index omits that bit. The lowest bits are an
// exception: they stay in every index, so that all rows are aligned to whole SIMD vectors.
constexpr int kLaneBits = std::countr_zero(kLanes);

// The chains with one set of letters, within a row.
struct State {
  LetterSet letters;
  Count chains;
};

int bits_saved(int letter) { return letter >= kLaneBits; }

// The set with `letter` taken out, and the bits above it moved down.
LetterSet without_letter(LetterSet set, int letter) {
  const LetterSet below = bits_saved(letter) ? (1u << letter) - 1 : ~0u;
  return (set & below) | (set >> 1 & ~below);
}

// The letter's bit in the index of another letter's row, or 0 if an arc's index has it already.
std::size_t bit_in_row(int letter, int row) {
  if (!bits_saved(letter) || letter == row) return 0;
  return std::size_t{1} << (letter - (letter > row ? bits_saved(row) : 0));
}

// The set with `bit` put in, and the bits from there on moved up.
std::size_t with_bit(std::size_t set, std::size_t bit) { return set + (set & (0 - bit)) + bit; }

// The set at an index of a letter's row.
LetterSet letters_at(std::size_t index, int row) {
  return static_cast<LetterSet>(bits_saved(row) ? with_bit(index, std::size_t{1} << row) : index);
}

template <class T>
void zeta_transform(std::span<T> table) {
  transform_subsets(table, [](T& smaller, T& larger) { larger += smaller; });
}

void mobius_transform(std::span<Count> table) {
  transform_subsets(table, [](Count& smaller, Count& larger) { larger -= smaller; });
}

// to[S] += from[S] * A[S] for each pair of rows, at every S that holds both ends.
template <std::size_t kPairs>
void multiply(std::array<Count*, kPairs> to, std::array<const Count*, kPairs> from,
              const Arc& arc) {
  const std::size_t first_bit = bit_in_row(arc.first, arc.last);
  const std::size_t last_bit = bit_in_row(arc.last, arc.first);
  vectorised([=, runs = std::span(arc.runs)](auto instructions) {
    for (const Arc::Run& run : runs) {
      const std::size_t target = with_bit(run.set, first_bit), source = with_bit(run.set, last_bit);
      for (std::size_t pair = 0; pair < kPairs; ++pair) {
        instructions.multiply_add(to[pair] + target, from[pair] + source, run.words_within.data());
      }
    }
  });
}

std::size_t count_nonzero(std::span<const Count> table) {
  std::size_t zeros = 0;
  vectorised([&](auto) { zeros = std::ranges::count(table, Count{0}); });
  return table.size() - zeros;
}

void list_nonzero_states(std::span<const Count> row, Letter last, std::vector<State>& states) {
  states.resize(count_nonzero(row) + 1);  // A spare element avoids a branch.
  std::size_t kept = 0;
  for (std::size_t index = 0; index < row.size(); ++index) {
    states[kept] = {letters_at(index, last), row[index]};
    kept += row[index] != 0;
  }
  states.pop_back();
}

// Appends each of the arc's words to each state, writing to the row of its last letter.
void extend_along(const Arc& arc, std::span<const State> states, bool bridges,
                  std::span<Count> row) {
  const Letter last = arc.last;
  const std::span<const Arc::Group> groups = arc.groups;
  for (const auto [letters, chains] : states) {
    const LetterSet before = without_letter(letters, last);
    const Count previous = row[before];
    for (const auto& [others, words] : groups) row[before | others] += chains * words;
    // Only bridges lead back to the same set, so restoring this entry excludes them.
    row[before] = !bridges && (letters >> last & 1) ? previous : row[before];
  }
}

Count dot_product(std::span<const Count> counts, std::span<const std::uint32_t> factors) {
  Count product = 0;
  vectorised([=, &product](auto instructions) {
    std::array<Count, kLanes> sums{};
    for (std::size_t i = 0; i < counts.size(); i += kLanes) {
      instructions.multiply_add(sums.data(), &counts[i], &factors[i]);
    }
    product = std::accumulate(sums.begin(), sums.end(), Count{0});
  });
  return product;
}

Count union_of_bits(std::span<const Count> table) {
  Count bits = 0;
  vectorised(
      [&](auto) { bits = std::accumulate(table.begin(), table.end(), Count{0}, std::bit_or{}); });
  return bits;
}

// Gives the lowest bits, whose rows are twice as long, to the letters of least degree.
std::array<Letter, kMaxLetters> renumber_letters(int letter_count, std::span<const Edge> edges) {
  std::array<LetterSet, kMaxLetters> to{}, from{};
  for (const Edge& edge : edges) {
    to[edge.first] |= 1u << edge.last;
    from[edge.last] |= 1u << edge.first;
  }
  std::vector<Letter> order(letter_count);
  std::iota(order.begin(), order.end(), Letter{0});
  std::ranges::stable_sort(order, {},
                           [&](Letter i) { return std::popcount(to[i]) + std::popcount(from[i]); });
  std::array<Letter, kMaxLetters> numbers{};
  for (Letter number = 0; const Letter i : order) numbers[i] = number++;
  return numbers;
}

}  // namespace

Counter::Counter(const WordGraph& graph, bool bridges)
    : letter_count_(graph.letter_count()), bridges_(bridges) {
  if (letter_count_ < 2 || letter_count_ > kMaxCountedLetters) {
    throw std::invalid_argument("cannot count on a board of this size");
  }
  for (int last = 0; last < letter_count_; ++last) {
    row_starts_.push_back(row_starts_.back() +
                          (std::size_t{1} << (letter_count_ - bits_saved(last))));
  }
  Table& chains = digits_.emplace_back(row_starts_.back());
  const auto numbers = renumber_letters(letter_count_, graph.edges());
  arcs_.resize(letter_count_ * letter_count_);
  // A word of n distinct letters leads into a given state from at most 2^(n-1) states.
  Count fan_in = 1;
  for (const Edge& edge : graph.edges()) {
    const Letter first = numbers[edge.first], last = numbers[edge.last];
    LetterSet letters = 0;
    for (int i = 0; i < letter_count_; ++i) letters |= (edge.items >> i & 1) << numbers[i];
    fan_in += Count{edge.count} << (std::popcount(letters) - 1);
    const LetterSet others = without_letter(letters, last);
    row(chains, last)[others] += edge.count;
    Arc& arc = arcs_[last * letter_count_ + first];
    arc.first = first;
    arc.last = last;
    arc.groups.push_back({others, edge.count});
    ++groups_from_[first];
  }
  std::erase_if(arcs_, [](const Arc& arc) { return arc.groups.empty(); });
  digit_bits_ = 63 - static_cast<int>(std::bit_width(fan_in));
}

std::vector<Count> Counter::next(Deadline& deadline) {
  if (++length_ == 1) return {take_solutions(digits_.front())};
  if (length_ == 2) {
    count_completions(deadline);
  } else {
    for (Table& digit : digits_) append_word(digit, deadline);
  }
  for (std::size_t power = 0; power < digits_.size(); ++power) carry(power);
  std::vector<Count> solutions;
  for (const Table& digit : digits_) solutions.push_back(dot_product(digit, completions_));
  return solutions;
}

// Removes the chains that have every letter, since they go no further, and counts them.
Count Counter::take_solutions(Table& chains) const {
  Count solutions = 0;
  for (Letter last = 0; last < letter_count_; ++last) {
    solutions += std::exchange(row(chains, last).back(), 0);
  }
  return solutions;
}

// A word completes the states that end at its first letter and have every letter that it lacks.
void Counter::count_completions(Deadline& deadline) {
  const LetterSet all_letters = (1u << letter_count_) - 1;
  completions_.resize(row_starts_.back());
  for (const Arc& arc : arcs_) {
    for (const auto [others, words] : arc.groups) {
      const LetterSet missing = all_letters & ~letters_at(others, arc.last);
      row(completions_, arc.first)[without_letter(missing, arc.first)] += words;
    }
  }
  for (Letter first = 0; first < letter_count_; ++first) {
    zeta_transform(row(completions_, first));
    deadline.spend(row(completions_, first).size() * 2);
  }
}

void Counter::append_word(Table& chains, Deadline& deadline) {
  extended_.assign(chains.size(), 0);
  if (is_sparse(chains)) {
    extend_each_state(chains, deadline);
  } else {
    extend_by_transform(chains, deadline);
  }
  chains.swap(extended_);
  take_solutions(chains);
  deadline.spend(chains.size());
}

// By measurement, the transform costs about as much as one move for each letter and state.
bool Counter::is_sparse(Table& chains) const {
  std::uint64_t moves = 0;
  for (Letter last = 0; last < letter_count_; ++last) {
    moves += std::uint64_t{count_nonzero(row(chains, last))} * groups_from_[last];
  }
  return moves <= letter_count_ * chains.size();
}

void Counter::extend_each_state(Table& chains, Deadline& deadline) {
  std::vector<State> states;
  for (Letter first = 0; first < letter_count_; ++first) {
    list_nonzero_states(row(chains, first), first, states);
    for (const Arc& arc : arcs_) {
      if (arc.first != first) continue;
      extend_along(arc, states, bridges_, row(extended_, arc.last));
      deadline.spend(states.size() * arc.groups.size());
    }
  }
}

void Counter::extend_by_transform(Table& chains, Deadline& deadline) {
  if (transformed_.empty()) transform_arcs(deadline);
  transformed_.resize(chains.size());
  for (Letter last = 0; last < letter_count_; ++last) {
    std::ranges::copy(row(chains, last), row(transformed_, last).begin());
    zeta_transform(row(transformed_, last));
    deadline.spend(row(chains, last).size() * 4);
  }
  for (Letter last = 0; last < letter_count_; ++last) extend_row(last, chains, deadline);
}

void Counter::transform_arcs(Deadline& deadline) {
  AlignedVector<std::uint32_t> within;
  std::vector<Arc::Run> runs;
  for (Arc& arc : arcs_) {
    const std::size_t first_bit = bit_in_row(arc.first, arc.last);
    within.assign(row(completions_, arc.last).size() >> (first_bit != 0), 0);
    for (const auto [others, words] : arc.groups) {
      within[first_bit ? without_letter(others, std::countr_zero(first_bit)) : others] += words;
    }
    zeta_transform<std::uint32_t>(within);
    runs.resize(within.size() / kLanes);
    std::size_t kept = 0;
    for (std::uint32_t set = 0; set < within.size(); set += kLanes) {
      runs[kept].set = set;
      std::copy_n(&within[set], kLanes, runs[kept].words_within.begin());
      kept += within[set + kLanes - 1] != 0;  // A run's last set is a superset of the rest.
    }
    arc.runs.assign(runs.begin(), runs.begin() + kept);
    deadline.spend(within.size() * 2);
  }
}

// Fills one row of extended_.
void Counter::extend_row(Letter last, Table& chains, Deadline& deadline) {
  const auto extended = row(extended_, last);
  bridge_counts_.assign(bridges_ ? 0 : extended.size(), 0);
  for (const Arc& arc : std::ranges::equal_range(arcs_, last, {}, &Arc::last)) {
    const Count* transformed = row(transformed_, arc.first).data();
    if (bridges_) {
      multiply<1>({extended.data()}, {transformed}, arc);
    } else {
      multiply<2>({extended.data(), bridge_counts_.data()},
                  {transformed, row(chains, arc.first).data()}, arc);
    }
    deadline.spend(extended.size());
  }
  mobius_transform(extended);
  vectorised([extended, bridge_counts = std::span(bridge_counts_)](auto) {
    for (std::size_t set = 0; set < bridge_counts.size(); ++set)
      extended[set] -= bridge_counts[set];
  });
}

// Reduces a digit below the base, so that one more word cannot overflow it.
void Counter::carry(std::size_t power) {
  const int bits = digit_bits_;
  if (union_of_bits(digits_[power]) >> bits == 0) return;
  if (power + 1 == digits_.size()) digits_.emplace_back(digits_[power].size());
  const std::span<Count> digit = digits_[power], higher = digits_[power + 1];
  for (std::size_t state = 0; state < digit.size(); ++state) {
    higher[state] += digit[state] >> bits;
    digit[state] &= (Count{1} << bits) - 1;
  }
}

}  // namespace wordlace::boxed
