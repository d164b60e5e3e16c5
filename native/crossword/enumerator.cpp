// The enumerator's depth-first count, and its breadth-first split into subproblems.
#include "crossword/enumerator.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <limits>
#include <numeric>

#include "simd.hpp"

namespace wordlace::crossword {
namespace {

constexpr std::uint64_t kStepsPerNode = 100;
// In all the subproblems that one count leaves. An empty 15 by 15 needs fewer.
constexpr std::size_t kMaxAssignmentsLeft = 300'000;

}  // namespace

Enumerator::Enumerator(const Domains& domains, std::size_t max_bytes, Deadline& deadline)
    : root_(domains), checker_(domains, max_bytes, deadline), open_(checker_.cell_count()) {}

// False if the subproblem proves to have no fill.
bool Enumerator::enter(const Subproblem& subproblem) {
  checker_.undo(0);
  return std::ranges::all_of(subproblem, [&](const auto& step) {
    const auto [cell, letter] = step;
    return (checker_.letters(cell) & letter) && checker_.assign(cell, letter);
  });
}

// Picks the cell to branch on among the first `branch.open`, and sets aside those that are decided.
bool Enumerator::choose(Branch& branch) {
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t at = 0; at < branch.open;) {
    const CellId cell = open_[at];
    if (is_singleton(checker_.letters(cell))) {
      std::swap(open_[at], open_[--branch.open]);
      continue;
    }
    if (const float cost = checker_.cost(cell); cost < least) least = cost, branch.cell = cell;
    ++at;
  }
  if (!branch.open) return false;
  branch.untried = checker_.letters(branch.cell);
  branch.mark = checker_.mark();
  checker_.prefetch_letters(branch.cell);
  return true;
}

std::vector<Subproblem> Enumerator::split(std::size_t wanted, Deadline& deadline) {
  std::deque<Subproblem> growing{{}};
  std::vector<Subproblem> subproblems;
  while (!growing.empty() && growing.size() + subproblems.size() < wanted) {
    deadline.spend(kStepsPerNode * open_.size());
    const Subproblem subproblem = std::move(growing.front());
    growing.pop_front();
    enter(subproblem);
    checker_.collect_garbage();
    std::iota(open_.begin(), open_.end(), 0);
    Branch branch{};
    branch.open = open_.size();
    if (!choose(branch)) subproblems.push_back(subproblem);
    for (LetterSet rest = branch.untried; rest; rest &= rest - 1) {
      enter(subproblem);
      const LetterSet letter = singleton(std::countr_zero(rest));
      if (checker_.assign(branch.cell, letter))
        growing.emplace_back(subproblem).emplace_back(branch.cell, letter);
    }
  }
  subproblems.insert(subproblems.end(), growing.begin(), growing.end());
  return subproblems;
}

std::pair<std::uint64_t, std::vector<Subproblem>> Enumerator::count(const Subproblem& subproblem,
                                                                    std::uint64_t max_nodes,
                                                                    Deadline& deadline) {
  if (!enter(subproblem)) return {};
  std::iota(open_.begin(), open_.end(), 0);
  branches_.clear();
  found_ = 0;
  try {
    vectorised([&](auto) { search(max_nodes, deadline); });
  } catch (const OutOfTime&) {  // The caller can tell from the deadline.
  }
  rewind_if_too_deep(subproblem.size());
  return {found_, remainder(subproblem)};
}

// What is left grows with the square of the depth. So a very deep search goes back to a shallower
// node, and leaves that node to be counted again from its start.
void Enumerator::rewind_if_too_deep(std::size_t first_depth) {
  std::size_t assignments = 0;
  for (std::size_t at = 0; at + 1 < branches_.size(); ++at) {
    assignments += std::popcount(branches_[at].untried) * (first_depth + at + 1);
    if (assignments <= kMaxAssignmentsLeft) continue;
    found_ = branches_[at + 1].found_before;
    return branches_.resize(at + 1);
  }
}

// A search stops only at a node that it has not yet opened. What is left is that node, and the
// untried letters on the way to it.
std::vector<Subproblem> Enumerator::remainder(Subproblem path) const {
  std::vector<Subproblem> subproblems;
  for (const Branch& branch : branches_) {
    for (LetterSet rest = branch.untried; rest; rest &= rest - 1)
      subproblems.emplace_back(path).emplace_back(branch.cell, singleton(std::countr_zero(rest)));
    path.emplace_back(branch.cell, branch.letter);
  }
  if (!branches_.empty()) subproblems.push_back(path);
  std::ranges::reverse(subproblems);
  return subproblems;
}

void Enumerator::search(std::uint64_t max_nodes, Deadline& deadline) {
  const auto push_branch = [&](std::size_t open) {
    Branch branch{};
    branch.open = open;
    branch.found_before = found_;
    choose(branch) ? branches_.push_back(branch) : void(++found_);
  };
  push_branch(open_.size());
  while (!branches_.empty()) {
    Branch& branch = branches_.back();
    if (!branch.untried) {
      branches_.pop_back();
      continue;
    }
    checker_.undo(branch.mark);
    branch.letter = branch.untried & (0 - branch.untried);
    branch.untried ^= branch.letter;
    if (!checker_.fits(branch.cell, branch.letter)) continue;
    if (!checker_.assign(branch.cell, branch.letter)) continue;
    deadline.spend(kStepsPerNode + branch.open);
    deadline.count_state();
    if (!max_nodes--) return;
    checker_.collect_garbage();
    push_branch(branch.open);
  }
}

}  // namespace wordlace::crossword
