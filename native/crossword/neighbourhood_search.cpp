// Large neighbourhood search. Each iteration frees the cells around one slot, and refills them by
// branch and bound. The neighbourhood grows while such searches finish, and shrinks while they do
// not.
#include "crossword/neighbourhood_search.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "crossword/arc_consistency_search.hpp"

namespace wordlace::crossword {
namespace {

// Many short searches gain more than a few long ones.
constexpr std::uint64_t kFailuresPerIteration = 100;
// The share of the iterations that aim at a slot with the lowest score, and must raise that slot.
constexpr double kShareAtLowest = 0.25;
// A word that is too low to keep is worth more than its score says, so raising it may cost this
// much of the total, as long as the total stays above that of the first fill.
constexpr int kPointsToSpend = 10;

class NeighbourhoodSearch {
 public:
  NeighbourhoodSearch(const Domains& root, Fill fill, std::uint64_t seed, Deadline& deadline)
      : search_(root, seed),
        domains_(search_.domains()),
        deadline_(deadline),
        incumbent_(std::move(fill)) {
    for (SlotId slot = 0; slot < std::ssize(domains_.slots()); ++slot) {
      if (domains_.slots()[slot].is_inside) entries_.push_back(slot);
    }
  }

  void run() {
    search_.restart_below([&] { fix_all_but(std::vector<bool>(incumbent_.size())); }, {});
    if (entries_.empty() || search_.advance(1, deadline_) != Outcome::kFilled) return;
    save_incumbent();
    first_total_ = total_;
    while (!iterate()) continue;
  }

  const Fill& best() const { return incumbent_; }

 private:
  // True if the fill is proved to have the highest total, short of lowering its lowest score.
  bool iterate() {
    const int lowest = std::ranges::min(scores_);
    const bool at_lowest = search_.uniform() < kShareAtLowest;
    const std::size_t centre = pick_entry(at_lowest ? lowest : 255);
    const std::vector<bool> free = region_around(entries_[centre]);
    const bool is_all = std::ranges::count(free, false) == 0;
    const int allowance =
        at_lowest && !is_all ? kPointsToSpend * (std::ranges::count(scores_, lowest) == 1) : 0;
    target_ = at_lowest ? std::max(first_total_, total_ - allowance) : total_ + 1;
    search_.restart_below(
        [&] {
          fix_all_but(free);
          for (const SlotId slot : entries_) domains_.require_score(slot, lowest);
          if (at_lowest) domains_.require_score(entries_[centre], lowest + 1);
        },
        [&] { return can_reach_target(); });
    Outcome outcome;
    while ((outcome = search_.advance(kFailuresPerIteration, deadline_)) == Outcome::kFilled) {
      save_incumbent();
      target_ = total_ + 1;
    }
    deadline_.spend(domains_.take_steps() + 100 * incumbent_.size());
    const auto most = static_cast<double>(2 * incumbent_.size());
    region_size_ =
        std::clamp(region_size_ * (outcome == Outcome::kExhausted ? 1.02 : 0.98), 1.0, most);
    return is_all && !at_lowest && outcome == Outcome::kExhausted;
  }

  // Of two entries that score at most `max_score`, the lower.
  std::size_t pick_entry(int max_score) {
    std::vector<std::size_t> fit;
    for (std::size_t at = 0; at < scores_.size(); ++at) {
      if (scores_[at] <= max_score) fit.push_back(at);
    }
    const std::size_t one = pick(fit), other = pick(fit);
    return scores_[one] < scores_[other] ? one : other;
  }

  // The slot's cells, and then random neighbours of those taken so far.
  std::vector<bool> region_around(SlotId slot) {
    std::vector<bool> free(incumbent_.size(),
                           region_size_ >= static_cast<double>(incumbent_.size()));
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
    for (CellId cell = 0; cell < std::ssize(incumbent_); ++cell) {
      if (!free[cell]) domains_.restrict(cell, incumbent_[cell]);
    }
  }

  // Each slot at its best must reach the target, and no word may cost more than is left over.
  bool can_reach_target() {
    while (true) {
      int slack = -target_;
      for (const SlotId slot : entries_) slack += best_score(slot);
      if (slack < 0) return false;
      const Domains::Mark before = domains_.mark();
      for (const SlotId slot : entries_) {
        if (domains_.slots()[slot].size > 1) domains_.require_score(slot, best_score(slot) - slack);
      }
      if (domains_.mark() == before) return true;
      if (!domains_.propagate()) return false;
    }
  }

  void save_incumbent() {
    incumbent_.assign(domains_.cells().begin(), domains_.cells().end());
    scores_.clear();
    for (const SlotId slot : entries_) scores_.push_back(best_score(slot));
    total_ = std::accumulate(scores_.begin(), scores_.end(), 0);
  }

  int best_score(SlotId slot) const {
    return domains_.slots()[slot].bucket->scores[domains_.best_word(slot)];
  }
  std::size_t index_below(std::size_t count) {
    return static_cast<std::size_t>(search_.uniform() * static_cast<double>(count));
  }
  std::size_t pick(const std::vector<std::size_t>& items) {
    return items[index_below(items.size())];
  }

  ArcConsistencySearch search_;
  Domains& domains_;
  Deadline& deadline_;
  Fill incumbent_;
  std::vector<SlotId> entries_;
  std::vector<int> scores_;  // of each entry
  int total_ = 0;
  int first_total_ = 0;
  int target_ = 0;
  double region_size_ = 15;  // in cells, beyond the central slot's
};

}  // namespace

Fill improve(const Domains& root, Fill fill, std::uint64_t seed, Deadline& deadline) {
  NeighbourhoodSearch search(root, std::move(fill), seed, deadline);
  try {
    search.run();
  } catch (const OutOfTime&) {
    // That is how it usually ends.
  }
  return search.best();
}

}  // namespace wordlace::crossword
