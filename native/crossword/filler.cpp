#include "crossword/filler.hpp"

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
constexpr double kFirstRun = 300;
constexpr double kRunGrowth = 1.02;
// A conflict's weight halves over about 7,000 later ones. Quicker decay lost the hard regions.
constexpr double kDecay = 0.9999;
// Letters whose promise is within this share of each other may swap, so that seeds and runs differ.
constexpr double kNoise = 0.5;

}  // namespace

Filler::Filler(const Lexicon& lexicon, Problem problem, std::uint64_t seed)
    : domains_(lexicon, std::move(problem)),
      chance_(seed),
      slot_weights_(domains_.slots().size(), 1),
      cell_weights_(domains_.cells().size(), 1),
      targets_(domains_.cells().size()),
      next_restart_(static_cast<std::uint64_t>(kFirstRun)) {
  is_consistent_ = settle();
  is_exhausted_ = !is_consistent_;
  root_ = domains_.mark();
}

Outcome Filler::advance(std::uint64_t max_failures, Deadline& deadline) {
  const std::uint64_t failures_before = failures_;
  if (std::exchange(is_on_fill_, false)) is_exhausted_ = !backtrack();
  while (!is_exhausted_) {
    deadline.spend(domains_.take_steps() + domains_.cells().size());
    if (failures_ - failures_before >= max_failures) return Outcome::kUndecided;
    if (failures_ >= next_restart_) restart();
    if (next_restart_ != UINT64_MAX) remember_if_fullest();
    CellId cell = kOutside;
    Letters letter = 0;
    vectorised([&](auto) {
      cell = choose_cell();
      if (cell != kOutside) letter = choose_letter(cell);
    });
    if (cell == kOutside) {
      is_on_fill_ = true;
      next_restart_ = UINT64_MAX;
      return Outcome::kFilled;
    }
    deadline.count_state();
    decisions_.push_back({domains_.mark(), cell, letter});
    domains_.restrict(cell, letter);
    if (!settle()) is_exhausted_ = !backtrack();
  }
  return Outcome::kExhausted;
}

std::vector<std::vector<Letters>> Filler::give_up() {
  std::vector<std::vector<Letters>> parts;
  if (std::exchange(is_on_fill_, false)) is_exhausted_ = !backtrack();
  for (; !is_exhausted_; is_exhausted_ = !backtrack())
    parts.emplace_back(domains_.cells().begin(), domains_.cells().end());
  return parts;
}

void Filler::start_over(const std::function<void()>& narrow, Bound bound) {
  decisions_.clear();
  domains_.undo(root_);
  bound_ = std::move(bound);
  is_on_fill_ = false;
  next_restart_ = UINT64_MAX;
  narrow();
  is_exhausted_ = !is_consistent_ || !settle();
}

bool Filler::settle() {
  if (!domains_.propagate()) {
    learn_from_failure();
  } else if (!bound_ || bound_()) {
    return true;
  }
  ++failures_;
  return false;
}

// Refutes decisions, from the latest, until the domains are consistent again.
bool Filler::backtrack() {
  while (!decisions_.empty()) {
    const Decision decision = decisions_.back();
    decisions_.pop_back();
    domains_.undo(decision.mark);
    domains_.restrict(decision.cell, ~decision.letter);
    if (settle()) return true;
  }
  return false;
}

// Later conflicts count for more, as in SAT solvers, by a bump that grows.
void Filler::learn_from_failure() {
  slot_weights_[domains_.failed_slot()] += bump_;
  for (const CellId cell : domains_.failed_cells()) cell_weights_[cell] += bump_;
  bump_ /= kDecay;
  if (bump_ < 1e50) return;
  for (auto* weights : {&slot_weights_, &cell_weights_}) {
    for (double& weight : *weights) weight = std::max(weight / bump_, 1e-30);
  }
  bump_ = 1;
}

void Filler::remember_if_fullest() {
  const auto cells = domains_.cells();
  const auto full = static_cast<std::size_t>(std::ranges::count_if(cells, is_single));
  if (full <= fullest_) return;
  fullest_ = full;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (is_single(cells[cell])) targets_[cell] = cells[cell];
  }
}

void Filler::restart() {
  fullest_ = 0;
  if (!decisions_.empty()) domains_.undo(decisions_.front().mark);
  decisions_.clear();
  next_restart_ =
      failures_ + static_cast<std::uint64_t>(
                      kFirstRun * std::pow(kRunGrowth, static_cast<double>(++restarts_)));
}

CellId Filler::choose_cell() const {
  CellId best = kOutside;
  double least = std::numeric_limits<double>::infinity();
  for (CellId cell = 0; cell < std::ssize(domains_.cells()); ++cell) {
    const Letters letters = domains_.cells()[cell];
    if (is_single(letters)) continue;
    const double size = std::popcount(letters);
    if (size < least * cell_weights_[cell]) least = size / cell_weights_[cell], best = cell;
  }
  return best;
}

Letters Filler::choose_letter(CellId cell) {
  const bool is_restarting = restarts_ > 0 && next_restart_ != UINT64_MAX;
  if (is_restarting && (targets_[cell] & domains_.cells()[cell])) return targets_[cell];
  Letters best = 0;
  double most = -1;
  for (Letters rest = domains_.cells()[cell]; rest; rest &= rest - 1) {
    const int letter = std::countr_zero(rest);
    double promise = 1 + kNoise * fraction();
    for (const auto& use : domains_.uses(cell)) {
      const Domains::Slot& slot = domains_.slots()[use.slot];
      const Block* having = slot.shelf->having(use.place, letter);
      float support = 0;
      for (const std::uint32_t block : slot.live()) {
        // A block's words score much alike, so the best that fits stands for them all.
        const Block words = slot.blocks[block] & having[block];
        const Score score = slot.shelf->scores[64 * block + (words ? std::countr_zero(words) : 0)];
        support += static_cast<float>(std::popcount(words)) * kWorth[score];
      }
      promise *= support;
    }
    if (promise > most) most = promise, best = only(letter);
  }
  return best;
}

}  // namespace wordlace::crossword
