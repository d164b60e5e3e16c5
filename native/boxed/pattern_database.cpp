#include "boxed/pattern_database.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <span>
#include <utility>

#include "subsets.hpp"

namespace wordlace::boxed {
namespace {

// A layer then takes 4 MB, and still fits a processor's cache.
constexpr int kMaxTrackedItems = 20;
// Longer chains arise only from lists so small that the search needs no heuristic.
constexpr std::size_t kMaxWords = 10;

std::vector<int> rarest_items(const WordGraph& graph, int wanted) {
  std::vector<int> items(std::popcount(graph.goal()));
  std::iota(items.begin(), items.end(), 0);
  if (std::ssize(items) == wanted) return items;
  std::array<std::size_t, 32> uses{};
  std::array<std::array<std::size_t, 256>, 4> by_byte{};  // far quicker than a loop over each bit
  for (const Edge& edge : graph.edges()) {
    for (std::size_t byte = 0; byte < 4; ++byte) ++by_byte[byte][edge.items >> 8 * byte & 255];
  }
  for (std::size_t item = 0; item < uses.size(); ++item) {
    for (std::size_t bits = 0; bits < 256; ++bits) {
      uses[item] += (bits >> item % 8 & 1) * by_byte[item / 8][bits];
    }
  }
  std::ranges::stable_sort(items, {}, [&](int item) { return uses[item]; });
  items.resize(wanted);
  return items;
}

// Keeps the sets that are not a subset of another.
void keep_maximal(std::vector<std::uint32_t>& sets, Deadline& deadline) {
  std::ranges::sort(sets, std::greater{});  // A superset is the larger number.
  std::vector<std::uint32_t> kept;
  for (const std::uint32_t set : sets) {
    const auto is_superset = [set](std::uint32_t other) { return (set & ~other) == 0; };
    if (std::none_of(kept.rbegin(), kept.rend(), is_superset)) kept.push_back(set);
    deadline.spend(kept.size());
  }
  sets = std::move(kept);
}

}  // namespace

PatternDatabase::PatternDatabase(const WordGraph& graph)
    : graph_(graph), tracked_(std::min(std::popcount(graph.goal()), kMaxTrackedItems)), layers_(1) {
  std::array<Pattern, 32> packed{};
  for (int bit = 0; const int item : rarest_items(graph, tracked_)) packed[item] = 1u << bit++;
  for (std::size_t byte = 0; byte < 4; ++byte) {
    for (unsigned bits = 1; bits < 256; ++bits) {
      packing_[byte][bits] =
          packing_[byte][bits & (bits - 1)] | packed[8 * byte + std::countr_zero(bits)];
    }
  }
}

void PatternDatabase::prepare(std::size_t words, Deadline& deadline) {
  while (layers_.size() <= std::min(words, kMaxWords)) {
    Layer layer;
    if (layers_.size() == 1) {
      build_first_layer(layer);
    } else {
      if (steps_to_.empty()) find_maximal_steps(deadline);
      extend_layer(layers_.back(), layer, deadline);
    }
    transform_subsets<LetterSet>(layer,
                                 [](LetterSet& without, LetterSet& with) { without |= with; });
    deadline.spend(layer.size() * tracked_ / 4);
    layers_.push_back(std::move(layer));
  }
}

void PatternDatabase::build_first_layer(Layer& layer) const {
  layer.resize(std::size_t{1} << tracked_);
  layer[0] = graph_.all_letters();
  for (const Edge& edge : graph_.edges()) layer[project(edge.items)] |= 1u << edge.first;
}

void PatternDatabase::find_maximal_steps(Deadline& deadline) {
  const int letters = graph_.letter_count();
  std::vector<std::vector<Step>> steps_to(letters);
  for (Letter first = 0; first < letters; ++first) {
    std::vector<std::vector<Pattern>> by_last(letters);
    for (const Edge& edge : graph_.edges_from(first)) {
      by_last[edge.last].push_back(project(edge.items));
    }
    for (Letter last = 0; last < letters; ++last) {
      keep_maximal(by_last[last], deadline);
      for (const Pattern gains : by_last[last]) steps_to[last].push_back({gains, first});
    }
  }
  steps_to_ = std::move(steps_to);
}

// Only maximal sets are extended, because the subset transform then fills in the rest.
void PatternDatabase::extend_layer(const Layer& before, Layer& layer, Deadline& deadline) const {
  layer = before;
  const auto everything = static_cast<Pattern>(before.size() - 1);
  for (Pattern set = 0; set <= everything; ++set) {
    LetterSet maximal_for = before[set];
    for (Pattern absent = everything & ~set; absent && maximal_for; absent &= absent - 1) {
      maximal_for &= ~before[set | 1u << std::countr_zero(absent)];
    }
    for (; maximal_for; maximal_for &= maximal_for - 1) {
      const auto& steps = steps_to_[std::countr_zero(maximal_for)];
      for (const Step& step : steps) layer[set | step.gains] |= 1u << step.first;
      deadline.spend(steps.size());
    }
  }
}

}  // namespace wordlace::boxed
