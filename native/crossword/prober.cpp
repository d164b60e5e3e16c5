#include "crossword/prober.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <span>

#include "simd.hpp"

namespace wordlace::crossword {
namespace {

// Growth makes the search complete: some run is long enough to finish.
constexpr double kRunGrowth = 1.02;
// A conflict's weight halves over 700,000 later ones, which is about a second's worth.
constexpr double kDecay = 0.999999;
// The least weight, as a share of a new conflict's.
constexpr double kLeastWeight = 1e-6;
// Letters whose promise is within this share of each other may swap, so that seeds and runs differ.
constexpr double kNoise = 0.5;
// A dead end is kept as a nogood if no more than so many like it would fit in the first run.
constexpr std::uint64_t kNogoodsPerRun = 30;
constexpr std::uint64_t kStepsPerNode = 500, kStepsPerOpenCell = 5;

}  // namespace

Prober::Prober(const Domains& domains, std::uint64_t seed, std::size_t max_bytes,
               std::uint64_t first_run)
    : crossings_(domains, max_bytes - max_bytes / 8),
      nogoods_(crossings_.cell_count(), max_bytes / 8),
      chance_(seed),
      open_(crossings_.cell_count()),
      causes_(crossings_.slot_count() + 1),
      weights_(open_.size(), 1),
      targets_(open_.size()),
      run_(static_cast<double>(first_run)),
      failures_a_nogood_(first_run / kNogoodsPerRun) {
  std::iota(open_.begin(), open_.end(), 0);
}

Outcome Prober::advance(std::uint64_t max_failures, Deadline& deadline) {
  Outcome outcome = Outcome::kUndecided;
  vectorised([&](auto) { outcome = search(failures_ + max_failures, deadline); });
  return outcome;
}

Fill Prober::fill() const {
  Fill fill;
  for (CellId cell = 0; cell < crossings_.cell_count(); ++cell) {
    fill.push_back(crossings_.letters(cell));
  }
  return fill;
}

std::vector<double> Prober::slot_weights() const {
  std::vector<double> weights(crossings_.slot_count() + 1);
  for (CellId cell = 0; cell < crossings_.cell_count(); ++cell) {
    for (const auto side : crossings_.sides(cell)) weights[side.slot] += weights_[cell];
  }
  weights.pop_back();  // the spare slot's
  return weights;
}

Outcome Prober::search(std::uint64_t until, Deadline& deadline) {
  while (failures_ < until) {
    if (failures_ >= next_restart_) {
      restart();
      if (!open_a_branch(open_.size())) return Outcome::kFilled;
    }
    Branch& branch = branches_.back();
    if (choices_.size() == branch.first_choice) {
      jump_back();
      if (branches_.empty()) return Outcome::kExhausted;
      continue;
    }
    deadline.spend(kStepsPerNode + kStepsPerOpenCell * branch.open);
    deadline.count_state();
    if (!try_next_letter(branch)) continue;
    crossings_.make_room();
    if (!open_a_branch(branch.open)) return Outcome::kFilled;
  }
  return Outcome::kUndecided;
}

void Prober::restart() {
  undo(0);
  branches_.clear();
  choices_.clear();
  fewest_open_ = SIZE_MAX;
  next_restart_ = failures_ + static_cast<std::uint64_t>(run_);
  run_ *= kRunGrowth;
  ++restarts_;
}

// False if none of the first `open` cells is undecided, and so the grid is filled.
bool Prober::open_a_branch(std::size_t open) {
  const CellId cell = choose_cell(open);
  if (!open) return false;
  crossings_.prefetch_letters(cell);
  if (open < fewest_open_) {
    fewest_open_ = open;
    for (const CellId full : std::span(open_).subspan(open))
      targets_[full] = crossings_.letters(full);
  }
  branches_.push_back({cell, 0, crossings_.mark(), open, choices_.size(), failures_, causes(cell)});
  order_letters(branches_.back());
  return true;
}

// The best of the first `open` cells. Those that are decided are set aside, and `open` shrinks.
CellId Prober::choose_cell(std::size_t& open) {
  CellId best = kOutside;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t at = 0; at < open;) {
    const CellId cell = open_[at];
    if (is_single(crossings_.letters(cell))) {
      std::swap(open_[at], open_[--open]);
      continue;
    }
    // The cost has the letters cubed, so the weight is too.
    const double cost = crossings_.cost(cell), weight = weights_[cell],
                 cube = weight * weight * weight;
    if (cost < least * cube) least = cost / cube, best = cell;
    ++at;
  }
  return best;
}

// Lists the letters that fit: the target first, and then those with the most and best words.
void Prober::order_letters(Branch& branch) {
  for (Letters rest = crossings_.letters(branch.cell); rest; rest &= rest - 1) {
    const Letters letter = only(std::countr_zero(rest));
    if (!crossings_.fits(branch.cell, letter)) {
      branch.blame |= learn_from_clash();
      continue;
    }
    double promise = 1 + kNoise * chance_.fraction();
    for (const auto side : crossings_.sides(branch.cell))
      promise *= crossings_.worth_with(side, letter);
    const bool is_target = restarts_ > 1 && letter == targets_[branch.cell];
    choices_.push_back({is_target ? std::numeric_limits<double>::infinity() : promise, letter});
  }
  std::ranges::sort(std::span(choices_).subspan(branch.first_choice), {}, &Choice::promise);
}

// For the deepest branch. False if the letter fails at once.
bool Prober::try_next_letter(Branch& branch) {
  undo(branch.mark);
  branch.letter = choices_.back().letter;
  choices_.pop_back();
  const bool is_placed = crossings_.assign(branch.cell, branch.letter);
  const Depths own = Depths().set(bit(branches_.size() - 1));
  for (Crossings::Mark mark = branch.mark; mark < crossings_.mark(); ++mark) {
    const Crossings::Change& change = crossings_.change(mark);
    earlier_causes_.push_back(causes_[change.slot]);
    causes_[change.slot] |= change.cell == branch.cell ? own : causes(change.cell);
  }
  if (!is_placed) branch.blame |= learn_from_clash();
  return is_placed && avoids_nogoods(branch);
}

bool Prober::avoids_nogoods(Branch& branch) {
  for (Crossings::Mark mark = branch.mark; mark < crossings_.mark(); ++mark) {
    const auto nogood = nogoods_.completed_by(crossings_.change(mark).cell, crossings_);
    if (nogood.empty()) continue;
    for (const auto& placing : nogood) branch.blame |= causes_of_letter(placing.cell);
    ++failures_;
    return false;
  }
  return true;
}

// Returns the branches to blame. Later conflicts count for more, by a bump that grows.
Prober::Depths Prober::learn_from_clash() {
  const Crossings::Clash clash = crossings_.clash();
  ++failures_;
  weights_[clash.cell] += bump_;
  bump_ *= 1 / kDecay;
  if (bump_ > 1e4) {
    for (double& weight : weights_) weight = std::max(weight / bump_, kLeastWeight);
    bump_ = 1;
  }
  return causes(clash.placed) | causes_[clash.slot];
}

// Closes the deepest branch, which has no letter left, and all that are not to blame for that.
void Prober::jump_back() {
  const Branch dead = branches_.back();
  const auto is_to_blame = [&](std::size_t depth) { return dead.blame[bit(depth)]; };
  do {
    choices_.resize(branches_.back().first_choice);
    branches_.pop_back();
  } while (!branches_.empty() && !is_to_blame(branches_.size() - 1));
  if (branches_.empty()) return;
  branches_.back().blame |= dead.blame;
  if (failures_ - dead.failures_before < failures_a_nogood_) return;
  Nogoods::Nogood nogood;
  for (std::size_t depth = 0; depth < branches_.size(); ++depth) {
    if (is_to_blame(depth)) nogood.push_back({branches_[depth].cell, branches_[depth].letter});
  }
  nogoods_.add(std::move(nogood));
}

void Prober::undo(Crossings::Mark mark) {
  for (; earlier_causes_.size() > mark; earlier_causes_.pop_back()) {
    causes_[crossings_.change(earlier_causes_.size() - 1).slot] = earlier_causes_.back();
  }
  crossings_.undo(mark);
}

// The branches that left a cell the letters that it has.
Prober::Depths Prober::causes(CellId cell) const {
  const auto& [one, other] = crossings_.sides(cell);
  return causes_[one.slot] | causes_[other.slot];
}

// The same for a decided cell, but more sharply if it is a branch's own.
Prober::Depths Prober::causes_of_letter(CellId cell) const {
  const auto branch = std::ranges::find(branches_, cell, &Branch::cell);
  return branch == branches_.end() ? causes(cell) : Depths().set(bit(branch - branches_.begin()));
}

}  // namespace wordlace::crossword
