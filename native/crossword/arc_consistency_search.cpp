// The MAC search loop, with its dom/wdeg variable ordering, value ordering and restarts.
#include "crossword/arc_consistency_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "simd.hpp"

namespace wordlace::crossword {
namespace {

// The dead ends before the first restart, and how each further run grows. Growth makes the search
// complete: some run is long enough to finish.
constexpr double kFirstRestartLimit = 300;
constexpr double kRestartGrowthFactor = 1.02;
// A conflict's weight halves over about 7,000 later ones. Quicker decay lost the hard regions.
constexpr double kWeightDecay = 0.9999;
// A letter's promise (the product of its slots' supports) is scaled by up to this much at random.
constexpr double kNoise = 0.5;

}  // namespace

ArcConsistencySearch::ArcConsistencySearch(const Domains& root, std::uint64_t seed)
    : domains_(root),
      random_(seed),
      slot_weights_(domains_.slots().size(), 1),
      cell_weights_(domains_.cells().size(), 1),
      target_phases_(domains_.cells().size()),
      next_restart_(static_cast<std::uint64_t>(kFirstRestartLimit)),
      is_exhausted_(!root.is_consistent()) {
  if (is_exhausted_) bump_weights();
}

Outcome ArcConsistencySearch::advance(std::uint64_t max_failures, Deadline& deadline) {
  const std::uint64_t failures_before = failures_;
  if (std::exchange(is_at_fill_, false)) is_exhausted_ = !backtrack(deadline);
  while (!is_exhausted_) {
    deadline.spend(domains_.cells().size());
    if (failures_ - failures_before >= max_failures) return Outcome::kUndecided;
    if (failures_ >= next_restart_) restart();
    if (next_restart_ != UINT64_MAX) update_target_phases();
    CellId cell = kOutside;
    LetterSet letter = 0;
    vectorised([&](auto) {
      cell = choose_cell();
      if (cell != kOutside) letter = choose_letter(cell);
    });
    if (cell == kOutside) {
      is_at_fill_ = true;
      ++fills_;
      next_restart_ = UINT64_MAX;
      return Outcome::kFilled;
    }
    deadline.count_state();
    decisions_.push_back({domains_.mark(), cell, letter, fills_});
    domains_.restrict(cell, letter);
    if (!propagate(deadline)) is_exhausted_ = !backtrack(deadline);
  }
  return Outcome::kExhausted;
}

std::uint64_t ArcConsistencySearch::retreat(std::size_t depth) {
  if (depth >= decisions_.size()) return 0;
  const Decision first_undone = decisions_[depth];
  decisions_.resize(depth);
  domains_.undo(first_undone.mark);
  is_at_fill_ = false;
  return fills_ - first_undone.fills_before;
}

std::vector<std::vector<LetterSet>> ArcConsistencySearch::split_remainder() {
  std::vector<std::vector<LetterSet>> subproblems;
  const auto cells = domains_.cells();
  if (!is_exhausted_ && !is_at_fill_) subproblems.emplace_back(cells.begin(), cells.end());
  is_exhausted_ = true;
  is_at_fill_ = false;
  for (; !decisions_.empty(); decisions_.pop_back()) {
    const Decision& decision = decisions_.back();
    domains_.undo(decision.mark);
    subproblems.emplace_back(cells.begin(), cells.end())[decision.cell] &= ~decision.letter;
  }
  return subproblems;
}

void ArcConsistencySearch::restart_below(const std::function<void()>& narrow, Bound bound,
                                         Deadline& deadline) {
  decisions_.clear();
  domains_.undo(0);
  bound_ = std::move(bound);
  is_at_fill_ = false;
  next_restart_ = UINT64_MAX;
  narrow();
  is_exhausted_ = !domains_.is_consistent() || !propagate(deadline);
}

bool ArcConsistencySearch::propagate(Deadline& deadline) {
  if (!domains_.propagate(deadline)) {
    bump_weights();
  } else if (!bound_ || bound_()) {
    return true;
  }
  ++failures_;
  return false;
}

// Refutes decisions, from the latest, until the domains are consistent again.
bool ArcConsistencySearch::backtrack(Deadline& deadline) {
  while (!decisions_.empty()) {
    const Decision decision = decisions_.back();
    decisions_.pop_back();
    domains_.undo(decision.mark);
    domains_.restrict(decision.cell, ~decision.letter);
    if (propagate(deadline)) return true;
  }
  return false;
}

// Old weights decay because the increment grows, as with VSIDS in SAT solvers.
void ArcConsistencySearch::bump_weights() {
  slot_weights_[domains_.failed_slot()] += weight_increment_;
  for (const CellId cell : domains_.failed_cells()) cell_weights_[cell] += weight_increment_;
  weight_increment_ /= kWeightDecay;
  if (weight_increment_ < 1e50) return;
  for (auto* weights : {&slot_weights_, &cell_weights_}) {
    for (double& weight : *weights) weight = std::max(weight / weight_increment_, 1e-30);
  }
  weight_increment_ = 1;
}

void ArcConsistencySearch::update_target_phases() {
  const auto cells = domains_.cells();
  const auto full = static_cast<std::size_t>(std::ranges::count_if(cells, is_singleton));
  if (full <= most_assigned_) return;
  most_assigned_ = full;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (is_singleton(cells[cell])) target_phases_[cell] = cells[cell];
  }
}

void ArcConsistencySearch::restart() {
  most_assigned_ = 0;
  if (!decisions_.empty()) domains_.undo(decisions_.front().mark);
  decisions_.clear();
  next_restart_ = failures_ + static_cast<std::uint64_t>(
                                  kFirstRestartLimit *
                                  std::pow(kRestartGrowthFactor, static_cast<double>(++restarts_)));
}

CellId ArcConsistencySearch::choose_cell() const {
  CellId best = kOutside;
  double least = std::numeric_limits<double>::infinity();
  for (CellId cell = 0; cell < std::ssize(domains_.cells()); ++cell) {
    const LetterSet letters = domains_.cells()[cell];
    if (is_singleton(letters)) continue;
    const double size = std::popcount(letters);
    if (size < least * cell_weights_[cell]) least = size / cell_weights_[cell], best = cell;
  }
  return best;
}

LetterSet ArcConsistencySearch::choose_letter(CellId cell) {
  const bool is_restarting = restarts_ > 0 && next_restart_ != UINT64_MAX;
  if (is_restarting && (target_phases_[cell] & domains_.cells()[cell])) return target_phases_[cell];
  LetterSet best = 0;
  double most = -1;
  for (LetterSet rest = domains_.cells()[cell]; rest; rest &= rest - 1) {
    const int letter = std::countr_zero(rest);
    double promise = 1 + kNoise * uniform();
    for (const auto& occurrence : domains_.occurrences(cell)) {
      const Domains::Slot& slot = domains_.slots()[occurrence.slot];
      const Block* supports = slot.bucket->supports(occurrence.position, letter);
      float support = 0;
      for (const std::uint32_t block : slot.live()) {
        // A block's words score much alike, so the best one that fits gives the weight of all.
        const Block words = slot.blocks[block] & supports[block];
        const Score score = slot.bucket->scores[64 * block + (words ? std::countr_zero(words) : 0)];
        support += static_cast<float>(std::popcount(words)) * kScoreWeights[score];
      }
      promise *= support;
    }
    if (promise > most) most = promise, best = singleton(letter);
  }
  return best;
}

}  // namespace wordlace::crossword
