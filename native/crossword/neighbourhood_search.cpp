// Large neighbourhood search. Each iteration frees the cells around one slot, and refills them by
// branch and bound. The neighbourhood grows while such searches finish, and shrinks while they do
// not.
#include "crossword/neighbourhood_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "crossword/arc_consistency_search.hpp"

namespace wordlace::crossword {
namespace {

// Many short searches gain more than a few long ones.
constexpr std::uint64_t kFailuresPerIteration = 100;
// In cells, beyond the central slot's. A fixed effort has only dozens of iterations to adapt in.
constexpr double kFirstRegionSize = 25, kRegionGrowthFactor = 1.08;
// A repair is an iteration that must remove a related pair. After this many have failed in a row,
// each further one may go further below the floor, and is rarer, since the pair may be forced.
constexpr int kRepairsAboveFloor = 6, kPointsPerRepair = 5;
constexpr std::int64_t kAnyCost = std::numeric_limits<std::int64_t>::max();

// A word's cost by its score. One weak entry outweighs several strong ones.
const auto kCosts = [] {
  std::array<std::int64_t, 101> costs;
  for (int score = 0; score < std::ssize(costs); ++score) {
    costs[score] = std::lround(100 * std::exp2((100 - score) / 8.0));
  }
  return costs;
}();

class NeighbourhoodSearch {
 public:
  NeighbourhoodSearch(const Domains& root, Fill fill, std::uint64_t seed, Deadline& deadline)
      : search_(root, seed),
        domains_(search_.domains()),
        deadline_(deadline),
        incumbent_{std::move(fill)} {
    for (SlotId slot = 0; slot < std::ssize(domains_.slots()); ++slot) {
      if (!domains_.slots()[slot].is_inside) continue;
      entries_.push_back(slot);
      root_scores_.push_back(domains_.best_score(slot));
    }
  }

  void run(std::uint64_t max_steps) {
    search_.restart_below([&] { fix_all_but(std::vector<bool>(incumbent_.fill.size())); }, {},
                          deadline_);
    if (entries_.empty() || search_.advance(1, deadline_) != Outcome::kFilled) return;
    save_incumbent();
    const std::uint64_t start = deadline_.spent();
    bool can_repair = true, can_cheapen = true;
    // After `max_steps` only repairs go on, up to twice that.
    while ((deadline_.spent() - start) / 2 < max_steps) {
      can_repair = can_repair && incumbent_.related_pairs > 0;
      can_cheapen = can_cheapen && deadline_.spent() - start < max_steps;
      if (!can_repair && !can_cheapen) return;
      const double repair_share = kRepairsAboveFloor / (1.0 + failed_repairs_);
      if (can_repair && (!can_cheapen || search_.uniform() < repair_share)) {
        can_repair = repair();
        can_cheapen = can_cheapen || failed_repairs_ == 0;
      } else {
        can_cheapen =
            !iterate(pick_by_cost(), floor(), incumbent_.related_pairs, incumbent_.cost - 1);
      }
    }
  }

  const Improvement& incumbent() const { return incumbent_; }

 private:
  // False once the remaining pairs are proved to be unavoidable.
  bool repair() {
    const int pairs = incumbent_.related_pairs;
    const int min_score =
        floor() - kPointsPerRepair * std::max(0, failed_repairs_ - kRepairsAboveFloor);
    const SlotId centre = related_slots_[index_below(related_slots_.size())];
    const bool is_proved = iterate(centre, min_score, pairs - 1, kAnyCost);
    failed_repairs_ = incumbent_.related_pairs < pairs ? 0 : failed_repairs_ + 1;
    return min_score > 0 || !is_proved || failed_repairs_ == 0;
  }

  // Searches round `centre` for the cheapest fill within the three limits. True if that covered
  // the whole grid, and so proves that no better one is within them.
  bool iterate(SlotId centre, int min_score, int max_pairs, std::int64_t max_cost) {
    const std::vector<bool> free = region_around(centre);
    search_.restart_below(
        [&] {
          fix_all_but(free);
          for (std::size_t at = 0; at < entries_.size(); ++at)
            domains_.require_score(entries_[at], std::min(min_score, root_scores_[at]));
        },
        [&] { return can_cost_at_most(max_cost) && count_related_pairs() <= max_pairs; },
        deadline_);
    Outcome outcome;
    while ((outcome = search_.advance(kFailuresPerIteration, deadline_)) == Outcome::kFilled) {
      save_incumbent();
      max_pairs = incumbent_.related_pairs;
      max_cost = incumbent_.cost - 1;
    }
    deadline_.spend(100 * free.size());
    const bool is_exhausted = outcome == Outcome::kExhausted;
    region_size_ =
        std::clamp(region_size_ * (is_exhausted ? kRegionGrowthFactor : 1 / kRegionGrowthFactor),
                   1.0, static_cast<double>(2 * free.size()));
    return is_exhausted && std::ranges::count(free, false) == 0;
  }

  // The lowest score of the entries that could have a higher one.
  int floor() const {
    int lowest = 100;
    for (std::size_t at = 0; at < entries_.size(); ++at) {
      if (scores_[at] < root_scores_[at]) lowest = std::min(lowest, scores_[at]);
    }
    return lowest;
  }

  // Roulette selection, by the square root of how much cheaper each entry could be.
  SlotId pick_by_cost() {
    std::vector<double> sums;
    for (std::size_t at = 0; at < entries_.size(); ++at)
      sums.push_back(
          std::sqrt(static_cast<double>(kCosts[scores_[at]] - kCosts[root_scores_[at]] + 1)));
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    return entries_[std::ranges::lower_bound(sums, search_.uniform() * sums.back()) - sums.begin()];
  }

  // The slot's cells, and then random neighbours of those taken so far.
  std::vector<bool> region_around(SlotId slot) {
    std::vector<bool> free(incumbent_.fill.size(),
                           region_size_ >= static_cast<double>(incumbent_.fill.size()));
    std::vector<CellId> fringe = domains_.slots()[slot].cells;
    const std::size_t own = fringe.size();
    for (std::size_t taken = 0;
         taken < fringe.size() &&
         static_cast<double>(taken) < static_cast<double>(own) + region_size_;
         ++taken) {
      if (taken >= own)
        std::swap(fringe[taken],
                  fringe[taken + index_below(std::min<std::size_t>(fringe.size() - taken, 8))]);
      free[fringe[taken]] = true;
      for (const auto& occurrence : domains_.occurrences(fringe[taken])) {
        const auto& cells = domains_.slots()[occurrence.slot].cells;
        for (const std::size_t position : {occurrence.position - 1, occurrence.position + 1}) {
          if (position < cells.size() && cells[position] != kOutside &&
              !std::ranges::count(fringe, cells[position])) {
            fringe.push_back(cells[position]);
          }
        }
      }
    }
    return free;
  }

  void fix_all_but(const std::vector<bool>& free) {
    for (CellId cell = 0; cell < std::ssize(incumbent_.fill); ++cell) {
      if (!free[cell]) domains_.restrict(cell, incumbent_.fill[cell]);
    }
  }

  // The bound: each slot takes its cheapest word. No word may then cost more than the slack allows.
  bool can_cost_at_most(std::int64_t max_cost) {
    while (max_cost != kAnyCost) {
      std::int64_t slack = max_cost;
      for (const SlotId slot : entries_) slack -= kCosts[domains_.best_score(slot)];
      if (slack < 0) return false;
      const Domains::Mark before = domains_.mark();
      for (const SlotId slot : entries_) {
        if (domains_.slots()[slot].size == 1) continue;
        const std::int64_t most = kCosts[domains_.best_score(slot)] + slack;
        const auto affordable = std::ranges::lower_bound(kCosts, most, std::greater());
        domains_.require_score(slot, static_cast<int>(affordable - kCosts.begin()));
      }
      if (domains_.mark() == before) break;
      if (!domains_.propagate(deadline_)) return false;
    }
    return true;
  }

  // Among the slots that have one word, and the placed entries. It lists the slots in `related`.
  int count_related_pairs(std::vector<SlotId>* related = nullptr) {
    int pairs = 0;
    assigned_.clear();
    for (const Family& family : domains_.problem().placed_families)
      assigned_.emplace_back(&family, -1);
    for (const SlotId slot : entries_) {
      if (domains_.slots()[slot].size > 1) continue;
      const Family& family = domains_.family(slot);
      deadline_.spend(assigned_.size());
      for (const auto& [other, other_slot] : assigned_) {
        if (!family.is_related_to(*other)) continue;
        ++pairs;
        if (related) related->push_back(slot);
        if (related && other_slot >= 0) related->push_back(other_slot);
      }
      assigned_.emplace_back(&family, slot);
    }
    return pairs;
  }

  void save_incumbent() {
    scores_.clear();
    related_slots_.clear();
    Improvement found{{domains_.cells().begin(), domains_.cells().end()},
                      count_related_pairs(&related_slots_),
                      0};
    for (const SlotId slot : entries_)
      found.cost += kCosts[scores_.emplace_back(domains_.best_score(slot))];
    incumbent_ = std::move(found);
  }

  std::size_t index_below(std::size_t count) {
    return static_cast<std::size_t>(search_.uniform() * static_cast<double>(count));
  }

  ArcConsistencySearch search_;
  Domains& domains_;
  Deadline& deadline_;
  Improvement incumbent_;
  std::vector<SlotId> entries_;   // the slots that lie inside the region to fill
  std::vector<int> root_scores_;  // of each entry, the best that it could have
  std::vector<int> scores_;       // of each entry, in the incumbent
  std::vector<SlotId> related_slots_;
  std::vector<std::pair<const Family*, SlotId>> assigned_;
  int failed_repairs_ = 0;
  double region_size_ = kFirstRegionSize;
};

}  // namespace

Improvement improve(const Domains& root, Fill fill, std::uint64_t seed, std::uint64_t max_steps,
                    Deadline& deadline) {
  NeighbourhoodSearch search(root, std::move(fill), seed, deadline);
  try {
    search.run(max_steps);
  } catch (const OutOfTime&) {
    // The incumbent stands.
  }
  return search.incumbent();
}

}  // namespace wordlace::crossword
