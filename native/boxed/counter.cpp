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

// A row holds only sets with its own letter, so it is indexed without that bit. The lowest bits
// are an exception: they stay in every index, so that all rows line up in whole vectors.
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

// The letter's bit in the index of another's row, or 0 if a link's index has that bit already.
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
void sum_subsets(std::span<T> table) {
  transform_subsets(table, [](T& smaller, T& larger) { larger += smaller; });
}

void unsum_subsets(std::span<Count> table) {
  transform_subsets(table, [](Count& smaller, Count& larger) { larger -= smaller; });
}

// to[S] += from[S] * A[S] for each pair of rows, at every S that holds both ends.
template <std::size_t kPairs>
void multiply(std::array<Count*, kPairs> to, std::array<const Count*, kPairs> from,
              const Link& link) {
  const std::size_t first_bit = bit_in_row(link.first, link.last);
  const std::size_t last_bit = bit_in_row(link.last, link.first);
  vectorised([=, runs = std::span(link.runs)](auto instructions) {
    for (const Link::Run& run : runs) {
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

void list_states(std::span<const Count> row, Letter last, std::vector<State>& states) {
  states.resize(count_nonzero(row) + 1);  // A spare place saves a branch that is hard to predict.
  std::size_t kept = 0;
  for (std::size_t index = 0; index < row.size(); ++index) {
    states[kept] = {letters_at(index, last), row[index]};
    kept += row[index] != 0;
  }
  states.pop_back();
}

// Adds each of the link's words to each state, into the row of its last letter.
void follow(const Link& link, std::span<const State> states, bool bridges, std::span<Count> row) {
  const Letter last = link.last;
  const std::span<const Link::Group> groups = link.groups;
  for (const auto [letters, chains] : states) {
    const LetterSet before = without_letter(letters, last);
    const Count standing = row[before];
    for (const auto& [others, words] : groups) row[before | others] += chains * words;
    // Just the bridges lead back to the same letters.
    row[before] = !bridges && (letters >> last & 1) ? standing : row[before];
  }
}

Count dot_product(std::span<const Count> counts, std::span<const std::uint32_t> factors) {
  Count product = 0;
  vectorised([=, &product](auto instructions) {
    std::array<Count, kLanes> sums{};
    for (std::size_t at = 0; at < counts.size(); at += kLanes) {
      instructions.multiply_add(sums.data(), &counts[at], &factors[at]);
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

// Their rows are twice as long, so the lowest bits go to the letters that link with the fewest
// others.
std::array<Letter, kMaxLetters> renumber(int letter_count, std::span<const Edge> edges) {
  std::array<LetterSet, kMaxLetters> to{}, from{};
  for (const Edge& edge : edges) {
    to[edge.first] |= 1u << edge.last;
    from[edge.last] |= 1u << edge.first;
  }
  std::vector<Letter> order(letter_count);
  std::iota(order.begin(), order.end(), Letter{0});
  std::ranges::stable_sort(
      order, {}, [&](Letter at) { return std::popcount(to[at]) + std::popcount(from[at]); });
  std::array<Letter, kMaxLetters> numbers{};
  for (Letter number = 0; const Letter at : order) numbers[at] = number++;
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
  const auto numbers = renumber(letter_count_, graph.edges());
  links_.resize(letter_count_ * letter_count_);
  // A word of n distinct letters leads into a given state from at most 2^(n-1) states.
  Count fan_in = 1;
  for (const Edge& edge : graph.edges()) {
    const Letter first = numbers[edge.first], last = numbers[edge.last];
    LetterSet letters = 0;
    for (int at = 0; at < letter_count_; ++at) letters |= (edge.marks >> at & 1) << numbers[at];
    fan_in += Count{edge.count} << (std::popcount(letters) - 1);
    const LetterSet others = without_letter(letters, last);
    row(chains, last)[others] += edge.count;
    Link& link = links_[last * letter_count_ + first];
    link.first = first;
    link.last = last;
    link.groups.push_back({others, edge.count});
    ++groups_from_[first];
  }
  std::erase_if(links_, [](const Link& link) { return link.groups.empty(); });
  digit_bits_ = 63 - static_cast<int>(std::bit_width(fan_in));
}

std::vector<Count> Counter::next(Deadline& deadline) {
  if (++length_ == 1) return {take_solutions(digits_.front())};
  if (length_ == 2) {
    sum_finishers(deadline);
  } else {
    for (Table& digit : digits_) add_word(digit, deadline);
  }
  for (std::size_t place = 0; place < digits_.size(); ++place) carry(place);
  std::vector<Count> solutions;
  for (const Table& digit : digits_) solutions.push_back(dot_product(digit, finishers_));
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

// A word completes the states that end at its first letter and hold all that it lacks.
void Counter::sum_finishers(Deadline& deadline) {
  const LetterSet all_letters = (1u << letter_count_) - 1;
  finishers_.resize(row_starts_.back());
  for (const Link& link : links_) {
    for (const auto [others, words] : link.groups) {
      const LetterSet lacking = all_letters & ~letters_at(others, link.last);
      row(finishers_, link.first)[without_letter(lacking, link.first)] += words;
    }
  }
  for (Letter first = 0; first < letter_count_; ++first) {
    sum_subsets(row(finishers_, first));
    deadline.spend(row(finishers_, first).size() * 2);
  }
}

void Counter::add_word(Table& chains, Deadline& deadline) {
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
    list_states(row(chains, first), first, states);
    for (const Link& link : links_) {
      if (link.first != first) continue;
      follow(link, states, bridges_, row(extended_, link.last));
      deadline.spend(states.size() * link.groups.size());
    }
  }
}

void Counter::extend_by_transform(Table& chains, Deadline& deadline) {
  if (summed_.empty()) sum_links(deadline);
  summed_.resize(chains.size());
  for (Letter last = 0; last < letter_count_; ++last) {
    std::ranges::copy(row(chains, last), row(summed_, last).begin());
    sum_subsets(row(summed_, last));
    deadline.spend(row(chains, last).size() * 4);
  }
  for (Letter last = 0; last < letter_count_; ++last) extend_to(last, chains, deadline);
}

void Counter::sum_links(Deadline& deadline) {
  AlignedVector<std::uint32_t> within;
  std::vector<Link::Run> runs;
  for (Link& link : links_) {
    const std::size_t first_bit = bit_in_row(link.first, link.last);
    within.assign(row(finishers_, link.last).size() >> (first_bit != 0), 0);
    for (const auto [others, words] : link.groups) {
      within[first_bit ? without_letter(others, std::countr_zero(first_bit)) : others] += words;
    }
    sum_subsets<std::uint32_t>(within);
    runs.resize(within.size() / kLanes);
    std::size_t kept = 0;
    for (std::uint32_t set = 0; set < within.size(); set += kLanes) {
      runs[kept].set = set;
      std::copy_n(&within[set], kLanes, runs[kept].words_within.begin());
      kept += within[set + kLanes - 1] != 0;  // The last of a run holds all the others.
    }
    link.runs.assign(runs.begin(), runs.begin() + kept);
    deadline.spend(within.size() * 2);
  }
}

// Fills one row of extended_.
void Counter::extend_to(Letter last, Table& chains, Deadline& deadline) {
  const auto extended = row(extended_, last);
  bridged_.assign(bridges_ ? 0 : extended.size(), 0);
  for (const Link& link : std::ranges::equal_range(links_, last, {}, &Link::last)) {
    const Count* summed = row(summed_, link.first).data();
    if (bridges_) {
      multiply<1>({extended.data()}, {summed}, link);
    } else {
      multiply<2>({extended.data(), bridged_.data()}, {summed, row(chains, link.first).data()},
                  link);
    }
    deadline.spend(extended.size());
  }
  unsum_subsets(extended);
  vectorised([extended, bridged = std::span(bridged_)](auto) {
    for (std::size_t set = 0; set < bridged.size(); ++set) extended[set] -= bridged[set];
  });
}

// Brings a digit under the base, so that one more word cannot overflow it.
void Counter::carry(std::size_t place) {
  const int bits = digit_bits_;
  if (union_of_bits(digits_[place]) >> bits == 0) return;
  if (place + 1 == digits_.size()) digits_.emplace_back(digits_[place].size());
  const std::span<Count> digit = digits_[place], higher = digits_[place + 1];
  for (std::size_t state = 0; state < digit.size(); ++state) {
    higher[state] += digit[state] >> bits;
    digit[state] &= (Count{1} << bits) - 1;
  }
}

}  // namespace wordlace::boxed
