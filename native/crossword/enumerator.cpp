#include "crossword/enumerator.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "simd.hpp"

namespace wordlace::crossword {
namespace {

constexpr std::uint64_t kStepsPerNode = 100;

}  // namespace

Enumerator::Enumerator(const Domains& domains, std::size_t max_bytes)
    : crossings_(domains, max_bytes), open_(crossings_.cell_count()) {}

// False if the piece proves to have no fill.
bool Enumerator::go_to(const Piece& piece) {
  crossings_.undo(0);
  return std::ranges::all_of(piece, [&](const auto& step) {
    const auto [cell, letter] = step;
    if (cell < 0 || cell >= crossings_.cell_count()) throw std::out_of_range("no such cell");
    return (crossings_.letters(cell) & letter) && crossings_.assign(cell, letter);
  });
}

// Picks the cell to branch on among the first `branch.open`, and sets aside those that are decided.
bool Enumerator::choose(Branch& branch) {
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t at = 0; at < branch.open;) {
    const CellId cell = open_[at];
    if (is_single(crossings_.letters(cell))) {
      std::swap(open_[at], open_[--branch.open]);
      continue;
    }
    if (const float cost = crossings_.cost(cell); cost < least) least = cost, branch.cell = cell;
    ++at;
  }
  if (!branch.open) return false;
  branch.untried = crossings_.letters(branch.cell);
  branch.mark = crossings_.mark();
  crossings_.prefetch_letters(branch.cell);
  return true;
}

std::vector<Piece> Enumerator::split(std::size_t wanted, Deadline& deadline) {
  std::deque<Piece> growing{{}};
  std::vector<Piece> pieces;
  while (!growing.empty() && growing.size() + pieces.size() < wanted) {
    deadline.spend(kStepsPerNode * open_.size());
    const Piece piece = std::move(growing.front());
    growing.pop_front();
    go_to(piece);
    crossings_.make_room();
    std::iota(open_.begin(), open_.end(), 0);
    Branch branch{};
    branch.open = open_.size();
    if (!choose(branch)) pieces.push_back(piece);
    for (Letters rest = branch.untried; rest; rest &= rest - 1) {
      go_to(piece);
      const Letters letter = only(std::countr_zero(rest));
      if (crossings_.assign(branch.cell, letter))
        growing.emplace_back(piece).emplace_back(branch.cell, letter);
    }
  }
  pieces.insert(pieces.end(), growing.begin(), growing.end());
  return pieces;
}

std::pair<std::uint64_t, std::vector<Piece>> Enumerator::count(const Piece& piece,
                                                               std::uint64_t max_nodes,
                                                               Deadline& deadline) {
  if (!go_to(piece)) return {};
  std::iota(open_.begin(), open_.end(), 0);
  branches_.clear();
  found_ = 0;
  try {
    vectorised([&](auto) { search(max_nodes, deadline); });
  } catch (const OutOfTime&) {  // The caller can tell from the deadline.
  }
  return {found_, unsearched(piece)};
}

// A search stops only at a node that it has not yet opened. What is left is that node, and the
// untried letters on the way to it.
std::vector<Piece> Enumerator::unsearched(Piece path) const {
  std::vector<Piece> pieces;
  for (const Branch& branch : branches_) {
    for (Letters rest = branch.untried; rest; rest &= rest - 1)
      pieces.emplace_back(path).emplace_back(branch.cell, only(std::countr_zero(rest)));
    path.emplace_back(branch.cell, branch.letter);
  }
  if (!branches_.empty()) pieces.push_back(path);
  std::ranges::reverse(pieces);
  return pieces;
}

void Enumerator::search(std::uint64_t max_nodes, Deadline& deadline) {
  const auto open_a_branch = [&](std::size_t open) {
    Branch branch{};
    branch.open = open;
    choose(branch) ? branches_.push_back(branch) : void(++found_);
  };
  open_a_branch(open_.size());
  while (!branches_.empty()) {
    Branch& branch = branches_.back();
    if (!branch.untried) {
      branches_.pop_back();
      continue;
    }
    crossings_.undo(branch.mark);
    branch.letter = branch.untried & (0 - branch.untried);
    branch.untried ^= branch.letter;
    if (!crossings_.fits(branch.cell, branch.letter)) continue;
    if (!crossings_.assign(branch.cell, branch.letter)) continue;
    deadline.spend(kStepsPerNode);
    deadline.count_state();
    if (!max_nodes--) return;
    crossings_.make_room();
    open_a_branch(branch.open);
  }
}

}  // namespace wordlace::crossword
