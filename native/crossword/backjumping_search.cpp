// The FC-CBJ search loop: branching, conflict analysis, backjumping and nogood recording.
#include "crossword/backjumping_search.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <limits>
#include <span>

#include "crossword/forward_checker.hpp"
#include "crossword/nogoods.hpp"
#include "crossword/random.hpp"

namespace wordlace::crossword {
namespace {

// Growth makes the search complete: some run is long enough to finish.
constexpr double kRestartGrowthFactor = 1.02;
// A conflict's weight halves over 700,000 later ones.
constexpr double kWeightDecay = 1 - 1e-6;
// The least weight, as a share of a new conflict's.
constexpr double kMinWeight = 1e-6;
// All weights are scaled down at this, so that their cubes fit the checker's factors.
constexpr double kMaxWeightIncrement = 1e4;
// A letter's promise (the product of its slots' supports) is scaled by up to this much at random.
constexpr double kNoise = 0.5;
// A dead end becomes a nogood if it cost at least 1/this of the first restart limit.
constexpr std::uint64_t kNogoodsPerRun = 30;
constexpr std::uint64_t kStepsPerNode = 200;

// A set of decision levels. The last bit stands for that level and all deeper ones.
using LevelSet = std::bitset<256>;

std::size_t bit(std::size_t level) { return std::min(level, LevelSet().size() - 1); }

template <class Lanes>
class BackjumpingWith final : public BackjumpingSearch {
 public:
  BackjumpingWith(const Domains& domains, std::uint64_t seed, std::size_t max_bytes,
                  std::uint64_t first_restart_limit, Deadline& deadline)
      : root_(domains),
        checker_(domains, max_bytes - max_bytes / 8, deadline),
        nogoods_(checker_.cell_count(), max_bytes / 8),
        random_(seed),
        reasons_(checker_.slot_count() + 1),
        weights_(checker_.cell_count(), 1),
        target_phases_(checker_.cell_count()),
        restart_limit_(static_cast<double>(first_restart_limit)),
        min_failures_per_nogood_(first_restart_limit / kNogoodsPerRun) {}

  Outcome advance(std::uint64_t max_failures, Deadline& deadline) override {
    Outcome outcome = Outcome::kUndecided;
    Lanes::run([&] { outcome = search(failures_ + max_failures, deadline); });
    return outcome;
  }

  const Domains& domains() const override { return root_; }

  Fill fill() const override {
    Fill fill;
    for (CellId cell = 0; cell < checker_.cell_count(); ++cell)
      fill.push_back(checker_.letters(cell));
    return fill;
  }

  std::vector<double> slot_weights() const override {
    std::vector<double> weights(checker_.slot_count() + 1);
    for (CellId cell = 0; cell < checker_.cell_count(); ++cell) {
      for (const std::uint32_t slot : checker_.slots_of(cell)) weights[slot] += weights_[cell];
    }
    weights.pop_back();  // the dummy slot's
    return weights;
  }

 private:
  struct Branch {
    CellId cell;
    LetterSet letter;          // the one being tried
    std::size_t mark;          // the trail's length
    std::size_t first_choice;  // where its untried letters start in `choices_`
    std::uint64_t failures_before;
    LevelSet conflict_set;  // the levels that removed its letters, or made them fail
  };
  struct Choice {
    double promise;
    LetterSet letter;
  };

  Outcome search(std::uint64_t until, Deadline& deadline) {
    while (failures_ < until) {
      if (failures_ >= next_restart_) {
        restart();
        if (!push_branch()) return Outcome::kFilled;
      }
      Branch& branch = branches_.back();
      if (choices_.size() == branch.first_choice) {
        backjump();
        if (branches_.empty()) return Outcome::kExhausted;
        continue;
      }
      deadline.spend(kStepsPerNode + checker_.steps_per_node());
      deadline.count_state();
      if (!try_next_letter(branch)) continue;
      if (checker_.is_out_of_memory()) checker_.collect_garbage();
      if (!push_branch()) return Outcome::kFilled;
    }
    return Outcome::kUndecided;
  }

  void restart() {
    undo(0);
    checker_.backtrack(0);
    branches_.clear();
    choices_.clear();
    most_changes_ = 0;
    next_restart_ = failures_ + static_cast<std::uint64_t>(restart_limit_);
    restart_limit_ *= kRestartGrowthFactor;
    ++restarts_;
  }

  // False if no cell is undecided, and so the grid is filled.
  bool push_branch() {
    const CellId cell = checker_.choose_cell();
    if (cell == kOutside) return false;
    update_target_phases();
    branches_.push_back({cell, 0, reason_trail_.size(), choices_.size(), failures_, reasons(cell)});
    order_letters(branches_.back());
    return true;
  }

  void update_target_phases() {
    if (reason_trail_.size() <= most_changes_) return;
    most_changes_ = reason_trail_.size();
    for (CellId cell = 0; cell < checker_.cell_count(); ++cell) {
      if (is_singleton(checker_.letters(cell))) target_phases_[cell] = checker_.letters(cell);
    }
  }

  // Lists the letters that fit: the target first, and then those with the most and best words.
  void order_letters(Branch& branch) {
    for (LetterSet rest = checker_.letters(branch.cell); rest; rest &= rest - 1) {
      const LetterSet letter = singleton(std::countr_zero(rest));
      double promise = checker_.promise(branch.cell, letter);
      if (promise == 0) {
        branch.conflict_set |= analyze_conflict();
        continue;
      }
      promise *= 1 + kNoise * random_.uniform();
      const bool is_target = restarts_ > 1 && letter == target_phases_[branch.cell];
      choices_.push_back({is_target ? std::numeric_limits<double>::infinity() : promise, letter});
    }
    std::ranges::sort(std::span(choices_).subspan(branch.first_choice), {}, &Choice::promise);
  }

  // Assigns the deepest branch its next letter. False if the letter fails at once.
  bool try_next_letter(Branch& branch) {
    undo(branch.mark);
    checker_.backtrack(branches_.size() - 1);
    branch.letter = choices_.back().letter;
    choices_.pop_back();
    const bool is_placed = checker_.assign(branch.cell, branch.letter);
    const LevelSet own = LevelSet().set(bit(branches_.size() - 1));
    for (const Site site : checker_.changes()) {
      const SlotLayout::Place& place = checker_.place(site.lane());
      reason_trail_.emplace_back(place.slot, reasons_[place.slot]);
      reasons_[place.slot] |= place.cell == branch.cell ? own : reasons(place.cell);
    }
    if (!is_placed) branch.conflict_set |= analyze_conflict();
    return is_placed && avoids_nogoods(branch);
  }

  bool avoids_nogoods(Branch& branch) {
    for (const Site site : checker_.changes()) {
      const auto nogood = nogoods_.completed_by(checker_.place(site.lane()).cell, checker_);
      if (nogood.empty()) continue;
      for (const auto& assignment : nogood)
        branch.conflict_set |= reasons_for_letter(assignment.cell);
      ++failures_;
      return false;
    }
    return true;
  }

  // Returns the last conflict's levels, and bumps its cell's weight by an increment that grows.
  LevelSet analyze_conflict() {
    const auto conflict = checker_.conflict();
    ++failures_;
    set_weight(conflict.cell, weights_[conflict.cell] + weight_increment_);
    weight_increment_ *= 1 / kWeightDecay;
    if (weight_increment_ > kMaxWeightIncrement) {
      for (CellId cell = 0; cell < checker_.cell_count(); ++cell)
        set_weight(cell, std::max(weights_[cell] / weight_increment_, kMinWeight));
      weight_increment_ = 1;
    }
    return reasons(conflict.placed) | reasons_[conflict.slot];
  }

  // A cell's cost has its letters cubed, so its weight is too.
  void set_weight(CellId cell, double weight) {
    weights_[cell] = weight;
    checker_.set_factor(cell, static_cast<float>(1 / (weight * weight * weight)));
  }

  // Closes the deepest branch, which has no letter left, and those above it that are not in its
  // conflict set.
  void backjump() {
    const Branch dead = branches_.back();
    const auto is_in_conflict_set = [&](std::size_t level) {
      return dead.conflict_set[bit(level)];
    };
    do {
      choices_.resize(branches_.back().first_choice);
      branches_.pop_back();
    } while (!branches_.empty() && !is_in_conflict_set(branches_.size() - 1));
    if (branches_.empty()) return;
    branches_.back().conflict_set |= dead.conflict_set;
    if (failures_ - dead.failures_before < min_failures_per_nogood_) return;
    Nogoods::Nogood nogood;
    for (std::size_t level = 0; level < branches_.size(); ++level) {
      if (is_in_conflict_set(level))
        nogood.push_back({branches_[level].cell, branches_[level].letter});
    }
    nogoods_.add(std::move(nogood));
  }

  void undo(std::size_t mark) {
    for (; reason_trail_.size() > mark; reason_trail_.pop_back())
      reasons_[reason_trail_.back().first] = reason_trail_.back().second;
  }

  // The levels that narrowed a cell's domain.
  LevelSet reasons(CellId cell) const {
    const auto [one, other] = checker_.slots_of(cell);
    return reasons_[one] | reasons_[other];
  }

  // The levels that imply a cell's letter: just one, if the cell was a decision.
  LevelSet reasons_for_letter(CellId cell) const {
    const auto branch = std::ranges::find(branches_, cell, &Branch::cell);
    return branch == branches_.end() ? reasons(cell)
                                     : LevelSet().set(bit(branch - branches_.begin()));
  }

  const Domains& root_;
  ForwardChecker<Lanes> checker_;
  Nogoods nogoods_;
  Random random_;
  std::vector<Branch> branches_;
  std::vector<Choice> choices_;    // for each branch in turn, the best last
  std::vector<LevelSet> reasons_;  // by slot, the levels that narrowed it
  std::vector<std::pair<std::uint32_t, LevelSet>> reason_trail_;  // a slot's, before each change
  std::vector<double> weights_;                                   // by cell
  double weight_increment_ = 1;
  Fill target_phases_;  // each cell's letter when the grid was last at its fullest, if any
  std::size_t most_changes_ = 0;  // on the trail, since the last restart
  double restart_limit_;
  std::uint64_t min_failures_per_nogood_;
  std::uint64_t restarts_ = 0;
  std::uint64_t failures_ = 0;
  std::uint64_t next_restart_ = 0;
};

}  // namespace

std::unique_ptr<BackjumpingSearch> BackjumpingSearch::make(const Domains& domains,
                                                           std::uint64_t seed,
                                                           std::size_t max_bytes,
                                                           std::uint64_t first_restart_limit,
                                                           Deadline& deadline) {
  return with_lanes(domains.lexicon().alphabet_size(),
                    [&]<class Lanes>(Lanes) -> std::unique_ptr<BackjumpingSearch> {
                      return std::make_unique<BackjumpingWith<Lanes>>(
                          domains, seed, max_bytes, first_restart_limit, deadline);
                    });
}

}  // namespace wordlace::crossword
