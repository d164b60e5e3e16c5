// The FC-CBJ search loop: branching, conflict analysis, backjumping and nogood recording.
#include "crossword/backjumping_search.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <span>

#include "simd.hpp"

namespace wordlace::crossword {
namespace {

// Growth makes the search complete: some run is long enough to finish.
constexpr double kRestartGrowthFactor = 1.02;
// A conflict's weight halves over 700,000 later ones, which is about a second's worth.
constexpr double kWeightDecay = 0.999999;
// The least weight, as a share of a new conflict's.
constexpr double kMinWeight = 1e-6;
// A letter's promise (the product of its slots' supports) is scaled by up to this much at random.
constexpr double kNoise = 0.5;
// A dead end becomes a nogood if it cost at least 1/this of the first restart limit.
constexpr std::uint64_t kNogoodsPerRun = 30;
constexpr std::uint64_t kStepsPerNode = 500, kStepsPerOpenCell = 5;

}  // namespace

BackjumpingSearch::BackjumpingSearch(const Domains& domains, std::uint64_t seed,
                                     std::size_t max_bytes, std::uint64_t first_restart_limit,
                                     Deadline& deadline)
    : root_(domains),
      checker_(domains, max_bytes - max_bytes / 8, deadline),
      nogoods_(checker_.cell_count(), max_bytes / 8),
      random_(seed),
      open_(checker_.cell_count()),
      reasons_(checker_.slot_count() + 1),
      weights_(open_.size(), 1),
      target_phases_(open_.size()),
      restart_limit_(static_cast<double>(first_restart_limit)),
      min_failures_per_nogood_(first_restart_limit / kNogoodsPerRun) {
  std::iota(open_.begin(), open_.end(), 0);
}

Outcome BackjumpingSearch::advance(std::uint64_t max_failures, Deadline& deadline) {
  Outcome outcome = Outcome::kUndecided;
  vectorised([&](auto) { outcome = search(failures_ + max_failures, deadline); });
  return outcome;
}

Fill BackjumpingSearch::fill() const {
  Fill fill;
  for (CellId cell = 0; cell < checker_.cell_count(); ++cell) {
    fill.push_back(checker_.letters(cell));
  }
  return fill;
}

std::vector<double> BackjumpingSearch::slot_weights() const {
  std::vector<double> weights(checker_.slot_count() + 1);
  for (CellId cell = 0; cell < checker_.cell_count(); ++cell) {
    for (const auto occurrence : checker_.occurrences(cell))
      weights[occurrence.slot] += weights_[cell];
  }
  weights.pop_back();  // the dummy slot's
  return weights;
}

Outcome BackjumpingSearch::search(std::uint64_t until, Deadline& deadline) {
  while (failures_ < until) {
    if (failures_ >= next_restart_) {
      restart();
      if (!push_branch(open_.size())) return Outcome::kFilled;
    }
    Branch& branch = branches_.back();
    if (choices_.size() == branch.first_choice) {
      backjump();
      if (branches_.empty()) return Outcome::kExhausted;
      continue;
    }
    deadline.spend(kStepsPerNode + kStepsPerOpenCell * branch.open);
    deadline.count_state();
    if (!try_next_letter(branch)) continue;
    checker_.collect_garbage();
    if (!push_branch(branch.open)) return Outcome::kFilled;
  }
  return Outcome::kUndecided;
}

void BackjumpingSearch::restart() {
  undo(0);
  branches_.clear();
  choices_.clear();
  fewest_open_ = SIZE_MAX;
  next_restart_ = failures_ + static_cast<std::uint64_t>(restart_limit_);
  restart_limit_ *= kRestartGrowthFactor;
  ++restarts_;
}

// False if none of the first `open` cells is undecided, and so the grid is filled.
bool BackjumpingSearch::push_branch(std::size_t open) {
  const CellId cell = choose_cell(open);
  if (!open) return false;
  checker_.prefetch_letters(cell);
  if (open < fewest_open_) {
    fewest_open_ = open;
    for (const CellId full : std::span(open_).subspan(open))
      target_phases_[full] = checker_.letters(full);
  }
  branches_.push_back({cell, 0, checker_.mark(), open, choices_.size(), failures_, reasons(cell)});
  order_letters(branches_.back());
  return true;
}

// Variable ordering among the first `open` cells. Decided ones are moved past them, and `open`
// shrinks.
CellId BackjumpingSearch::choose_cell(std::size_t& open) {
  CellId best = kOutside;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t at = 0; at < open;) {
    const CellId cell = open_[at];
    if (is_singleton(checker_.letters(cell))) {
      std::swap(open_[at], open_[--open]);
      continue;
    }
    // The cost has the letters cubed, so the weight is too.
    const double cost = checker_.cost(cell), weight = weights_[cell],
                 cube = weight * weight * weight;
    if (cost < least * cube) least = cost / cube, best = cell;
    ++at;
  }
  return best;
}

// Lists the letters that fit: the target first, and then those with the most and best words.
void BackjumpingSearch::order_letters(Branch& branch) {
  for (LetterSet rest = checker_.letters(branch.cell); rest; rest &= rest - 1) {
    const LetterSet letter = singleton(std::countr_zero(rest));
    if (!checker_.fits(branch.cell, letter)) {
      branch.conflict_set |= analyze_conflict();
      continue;
    }
    double promise = 1 + kNoise * random_.uniform();
    for (const auto occurrence : checker_.occurrences(branch.cell))
      promise *= checker_.weight_with(occurrence, letter);
    const bool is_target = restarts_ > 1 && letter == target_phases_[branch.cell];
    choices_.push_back({is_target ? std::numeric_limits<double>::infinity() : promise, letter});
  }
  std::ranges::sort(std::span(choices_).subspan(branch.first_choice), {}, &Choice::promise);
}

// Assigns the deepest branch its next letter. False if the letter fails at once.
bool BackjumpingSearch::try_next_letter(Branch& branch) {
  undo(branch.mark);
  branch.letter = choices_.back().letter;
  choices_.pop_back();
  const bool is_placed = checker_.assign(branch.cell, branch.letter);
  const LevelSet own = LevelSet().set(bit(branches_.size() - 1));
  for (ForwardChecker::Mark mark = branch.mark; mark < checker_.mark(); ++mark) {
    const ForwardChecker::Change& change = checker_.change(mark);
    reason_trail_.push_back(reasons_[change.slot]);
    reasons_[change.slot] |= change.cell == branch.cell ? own : reasons(change.cell);
  }
  if (!is_placed) branch.conflict_set |= analyze_conflict();
  return is_placed && avoids_nogoods(branch);
}

bool BackjumpingSearch::avoids_nogoods(Branch& branch) {
  for (ForwardChecker::Mark mark = branch.mark; mark < checker_.mark(); ++mark) {
    const auto nogood = nogoods_.completed_by(checker_.change(mark).cell, checker_);
    if (nogood.empty()) continue;
    for (const auto& assignment : nogood)
      branch.conflict_set |= reasons_for_letter(assignment.cell);
    ++failures_;
    return false;
  }
  return true;
}

// Returns the last conflict's levels, and bumps its cell's weight by an increment that grows.
BackjumpingSearch::LevelSet BackjumpingSearch::analyze_conflict() {
  const ForwardChecker::Conflict conflict = checker_.conflict();
  ++failures_;
  weights_[conflict.cell] += weight_increment_;
  weight_increment_ *= 1 / kWeightDecay;
  if (weight_increment_ > 1e4) {
    for (double& weight : weights_) weight = std::max(weight / weight_increment_, kMinWeight);
    weight_increment_ = 1;
  }
  return reasons(conflict.placed) | reasons_[conflict.slot];
}

// Closes the deepest branch, which has no letter left, and those above it that are not in its
// conflict set.
void BackjumpingSearch::backjump() {
  const Branch dead = branches_.back();
  const auto is_in_conflict_set = [&](std::size_t level) { return dead.conflict_set[bit(level)]; };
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

void BackjumpingSearch::undo(ForwardChecker::Mark mark) {
  for (; reason_trail_.size() > mark; reason_trail_.pop_back()) {
    reasons_[checker_.change(reason_trail_.size() - 1).slot] = reason_trail_.back();
  }
  checker_.undo(mark);
}

// The levels that narrowed a cell's domain.
BackjumpingSearch::LevelSet BackjumpingSearch::reasons(CellId cell) const {
  const auto& [one, other] = checker_.occurrences(cell);
  return reasons_[one.slot] | reasons_[other.slot];
}

// The levels that imply a cell's letter: just one, if the cell was a decision.
BackjumpingSearch::LevelSet BackjumpingSearch::reasons_for_letter(CellId cell) const {
  const auto branch = std::ranges::find(branches_, cell, &Branch::cell);
  return branch == branches_.end() ? reasons(cell)
                                   : LevelSet().set(bit(branch - branches_.begin()));
}

}  // namespace wordlace::crossword
