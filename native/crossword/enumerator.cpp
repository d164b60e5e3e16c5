#include "crossword/enumerator.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <limits>

#include "simd.hpp"

namespace wordlace::crossword {
namespace {

constexpr std::uint64_t kStepsPerNode = 100;

bool share_a_run(std::span<const Letter> one, std::span<const Letter> other, std::size_t run) {
  for (std::size_t start = 0; start + run <= one.size(); ++start) {
    if (!std::ranges::search(other, one.subspan(start, run)).empty()) return true;
  }
  return false;
}

}  // namespace

bool Enumerator::can_count(const Domains& domains) {
  for (CellId cell = 0; cell < std::ssize(domains.cells()); ++cell) {
    const auto uses = domains.uses(cell);
    if (uses.size() > 2 || (uses.size() == 2 && uses[0].slot == uses[1].slot)) return false;
  }
  return true;
}

Enumerator::Enumerator(const Domains& domains, std::size_t max_bytes)
    : crossings_(domains.slots().size()),
      allow_repeats_(domains.problem().allow_repeats),
      max_shared_(domains.problem().max_shared),
      max_bytes_(max_bytes) {
  const auto slots = domains.slots();
  const auto spare = static_cast<std::uint32_t>(slots.size());
  for (std::uint32_t slot = 0; slot < spare; ++slot) {
    crossings_[slot].assign(slots[slot].cells.size(), {spare, 0});
    shelves_.push_back(slots[slot].shelf);
    words_.push_back(domains.words(slot));
    for (std::uint32_t other = 0; other < slot; ++other) {
      const bool may_clash = max_shared_ || (!allow_repeats_ && shelves_[other] == shelves_[slot]);
      if (may_clash && slots[slot].is_whole && slots[other].is_whole)
        rivals_.emplace_back(other, slot);
    }
  }
  for (CellId id = 0; id < std::ssize(domains.cells()); ++id) {
    Cell cell{{{{spare, 0}, {spare, 0}}}, id};
    for (std::size_t side = 0; const auto& use : domains.uses(id)) {
      cell.sides[side++] = {static_cast<std::uint32_t>(use.slot),
                            static_cast<std::uint32_t>(use.place)};
    }
    cells_.push_back(cell);
    if (const auto [one, other] = cell.sides; other.slot != spare) {
      crossings_[one.slot][one.place] = other;
      crossings_[other.slot][other.place] = one;
    }
  }
  trail_.resize(2 * cells_.size() + 1);
  forget_patterns();
}

void Enumerator::forget_patterns() {
  patterns_ = {};
  roots_.clear();
  for (std::size_t slot = 0; slot < words_.size(); ++slot) {
    roots_.push_back(patterns_.intern(*shelves_[slot], words_[slot]));
  }
  roots_.push_back(&spare_.pattern);
}

// False if the piece proves to have no fill.
bool Enumerator::go_to(const Piece& piece) {
  current_ = roots_;
  trail_size_ = 0;
  return std::ranges::all_of(piece, [&](const auto& step) {
    const Cell& cell = cells_.at(step.first);
    return (letters(cell) & step.second) && assign(cell, step.second);
  });
}

// Places a letter that both slots allow, and then every letter that this forces. False if some
// crossing is left without one.
bool Enumerator::assign(const Cell& cell, Letters letter) {
  std::size_t next = trail_size_;
  if (!narrow(cell.sides[0], letter) || !narrow(cell.sides[1], letter)) return false;
  for (; next < trail_size_; ++next) {
    const std::uint32_t slot = trail_[next].slot;
    for (std::uint64_t forced = trail_[next].forced; forced; forced &= forced - 1) {
      const Side own{slot, static_cast<std::uint32_t>(std::countr_zero(forced))};
      const Side other = crossings_[slot][own.place];
      const Letters common = place(own).letters & place(other).letters;
      if (!narrow(other, common) || !narrow(own, common)) return false;
    }
  }
  return true;
}

bool Enumerator::narrow(Side side, Letters letter) {
  Pattern* before = current_[side.slot];
  if (before->places()[side.place].letters == letter || before == &spare_.pattern) return true;
  Pattern* after = patterns_.child(before, side.place, letter);
  bool is_dead = false;
  std::uint64_t forced = 0;
  const std::span<const Side> crossings = crossings_[side.slot];
  for (std::size_t at = 0; at < crossings.size(); ++at) {
    const Letters own = after->places()[at].letters, other = place(crossings[at]).letters;
    is_dead |= !(own & other);
    forced |= static_cast<std::uint64_t>(is_single(own & other) & (own != other)) << at;
  }
  if (is_dead) return false;
  for (std::uint64_t rest = forced; rest; rest &= rest - 1)
    prefetch(after->places()[std::countr_zero(rest)].children);
  trail_[trail_size_++] = {side.slot, before, forced & ~(std::uint64_t{1} << side.place)};
  current_[side.slot] = after;
  return true;
}

void Enumerator::undo(std::size_t trail_size) {
  while (trail_size_ > trail_size) {
    const Change& change = trail_[--trail_size_];
    current_[change.slot] = change.before;
  }
}

// Picks the cell to branch on among the first `branch.open`, and sets aside those that are decided.
bool Enumerator::choose(Branch& branch) {
  float least = std::numeric_limits<float>::infinity();
  std::size_t best = 0;
  for (std::size_t at = 0; at < branch.open;) {
    const Place &one = place(open_[at].sides[0]), &other = place(open_[at].sides[1]);
    const Letters common = one.letters & other.letters;
    if (is_single(common)) {
      std::swap(open_[at], open_[--branch.open]);
      continue;
    }
    // The pairs of crossing words, if they were spread evenly over the letters, weighted towards
    // few branches. That is quicker than the pairs alone, and than their exact number, which
    // takes more memory to look up.
    const auto n = static_cast<float>(std::popcount(common));
    const float pairs = (n - 1) * n * n * one.words_per_letter * other.words_per_letter;
    if (pairs < least) least = pairs, best = at;
    ++at;
  }
  if (!branch.open) return false;
  branch.cell = open_[best];
  branch.untried = letters(branch.cell);
  for (const Side side : branch.cell.sides)
    Patterns::prefetch_children(place(side), branch.untried);
  branch.trail_size = trail_size_;
  return true;
}

std::vector<Piece> Enumerator::split(std::size_t wanted, Deadline& deadline) {
  std::deque<Piece> growing{{}};
  std::vector<Piece> pieces;
  while (!growing.empty() && growing.size() + pieces.size() < wanted) {
    deadline.spend(kStepsPerNode * cells_.size());
    if (patterns_.bytes() > max_bytes_) forget_patterns();
    const Piece piece = std::move(growing.front());
    growing.pop_front();
    go_to(piece);
    open_ = cells_;
    Branch branch{};
    branch.open = open_.size();
    if (!choose(branch)) pieces.push_back(piece);
    for (Letters rest = branch.untried; rest; rest &= rest - 1) {
      go_to(piece);
      const Letters letter = only(std::countr_zero(rest));
      if (assign(branch.cell, letter))
        growing.emplace_back(piece).emplace_back(branch.cell.id, letter);
    }
  }
  pieces.insert(pieces.end(), growing.begin(), growing.end());
  return pieces;
}

std::pair<std::uint64_t, std::vector<Piece>> Enumerator::count(const Piece& piece,
                                                               std::uint64_t max_nodes,
                                                               Deadline& deadline) {
  if (!go_to(piece)) return {};
  open_ = cells_;
  branches_.clear();
  found_ = 0;
  try {
    vectorised([&](auto) { search(piece, max_nodes, deadline); });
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
      pieces.emplace_back(path).emplace_back(branch.cell.id, only(std::countr_zero(rest)));
    path.emplace_back(branch.cell.id, branch.letter);
  }
  if (!branches_.empty()) pieces.push_back(path);
  std::ranges::reverse(pieces);
  return pieces;
}

void Enumerator::search(const Piece& piece, std::uint64_t max_nodes, Deadline& deadline) {
  const auto open_a_branch = [&](std::size_t open) {
    if (max_shared_ && !obeys_rules()) return;  // Mere repeats are too rare to look for early.
    Branch branch{};
    branch.open = open;
    choose(branch) ? branches_.push_back(branch) : void(found_ += obeys_rules());
  };
  open_a_branch(open_.size());
  while (!branches_.empty()) {
    Branch& branch = branches_.back();
    if (!branch.untried) {
      branches_.pop_back();
      continue;
    }
    undo(branch.trail_size);
    branch.letter = branch.untried & (0 - branch.untried);
    branch.untried ^= branch.letter;
    if (!assign(branch.cell, branch.letter)) continue;
    deadline.spend(kStepsPerNode);
    deadline.count_state();
    if (!max_nodes--) return;
    if (patterns_.bytes() > max_bytes_) rebuild(piece);
    open_a_branch(branch.open);
  }
}

// Forgets every pattern, and makes again those on the way to where the search is.
void Enumerator::rebuild(const Piece& piece) {
  forget_patterns();
  go_to(piece);
  for (Branch& branch : branches_) {
    assign(branch.cell, branch.letter);
  }
  max_bytes_ = std::max(max_bytes_, 2 * patterns_.bytes());  // Or it would do nothing else.
}

// Among the slots that have one word by now.
bool Enumerator::obeys_rules() const {
  return std::ranges::none_of(rivals_, [&](const auto& rivals) {
    const Pattern &one = *current_[rivals.first], &other = *current_[rivals.second];
    if (one.words.size() > 1 || other.words.size() > 1) return false;
    if (!allow_repeats_ && &one == &other) return true;
    return max_shared_ && share_a_run(one.shelf->word(one.words[0]),
                                      other.shelf->word(other.words[0]), max_shared_ + 1);
  });
}

}  // namespace wordlace::crossword
