// The enumerator's depth-first count, and its breadth-first split into subproblems.
//
// One search would wait for memory at most steps. So several take turns on the one thread, a step
// each, and what one has prefetched arrives while the others work (as in asynchronous memory access
// chaining). They share the tree by work stealing.
#include "crossword/enumerator.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <span>

#include "crossword/forward_checker.hpp"

namespace wordlace::crossword {
namespace {

// Enough to cover a read from main memory. More would crowd each other out of the caches.
constexpr std::size_t kInterleaved = 16;
// The rounds between thefts, so that a tiny subproblem is over before it is shared.
constexpr std::uint64_t kRoundsPerTheft = 8;
// A deadline's steps: for one search to narrow one slot, and for each cell of a subproblem to
// split.
constexpr std::uint64_t kStepsPerTurn = 20, kStepsPerSplitCell = 400;
// In all the subproblems that one call leaves, about. Many more would be slow to hand over.
constexpr std::size_t kMaxAssignmentsLeft = 100'000;

// The stack of one depth-first search, whose propagation the enumerator drives.
template <class Lanes>
class Search {
 public:
  explicit Search(ForwardChecker<Lanes> own)
      : checker(std::move(own)), branches_(checker.cell_count() + 1) {}

  // Goes to a subproblem's root. False if it proves to have no fill.
  bool enter(const Subproblem& subproblem) {
    checker.backtrack(0);
    if (checker.is_out_of_memory()) checker.collect_garbage();
    return std::ranges::all_of(subproblem, [&](const auto& assignment) {
      const auto [cell, letter] = assignment;
      const LetterSet letters = checker.letters(cell);
      return (letters & letter) && (letters == letter || checker.assign(cell, letter));
    });
  }

  // Branches at the node that it has reached, or counts it if it is a fill.
  void open_node() {
    const CellId cell = checker.choose_cell();
    if (cell == kOutside) return void(++found_);
    branches_[depth_++] = {cell, static_cast<std::uint32_t>(checker.level()), checker.letters(cell),
                           0};
  }

  bool has_untried() const { return depth_ != 0; }

  void start_next_letter() {
    Branch& branch = branches_[depth_ - 1];
    const LetterSet letter = branch.take_letter();
    branch.found_before = found_;
    depth_ -= !branch.untried;
    checker.backtrack(branch.level);
    checker.start(branch.cell, letter);
  }

  // The level of the shallowest untried letter, which likely has the most work below it.
  std::size_t level_to_steal() const { return depth_ ? branches_[0].level : SIZE_MAX; }

  // Takes over that letter.
  void steal_from(Search& victim) {
    Branch& branch = victim.branches_[0];
    checker.follow(victim.checker, branch.level);
    checker.start(branch.cell, branch.take_letter());
    if (!branch.untried) std::shift_left(&branch, &branch + victim.depth_--, 1);
  }

  // Ends it midway, and adds what is left: the untried letters, and the one that it is trying.
  //
  // That grows with the square of the depth. So once there are too many `assignments`, it goes back
  // to a shallower letter, and leaves that to be counted again from its start. No part of that
  // was stolen, since a thief takes only from the shallowest branch.
  void stop(std::vector<Subproblem>& rest, std::size_t& assignments) {
    auto path = checker.decisions();
    for (Branch& branch : std::span(branches_).first(std::exchange(depth_, 0))) {
      assignments += std::popcount(branch.untried) * (branch.level + std::size_t{1});
      while (branch.untried)
        rest.emplace_back(path.begin(), path.begin() + branch.level)
            .emplace_back(branch.cell, branch.take_letter());
      if (assignments <= kMaxAssignmentsLeft) continue;
      found_ = branch.found_before;
      path = path.first(branch.level + 1);
      break;
    }
    rest.emplace_back(path.begin(), path.end());
  }

  std::uint64_t found() const { return found_; }
  void reset() { depth_ = 0, found_ = 0; }

  ForwardChecker<Lanes> checker;

 private:
  // A node that has letters left to try.
  struct Branch {
    LetterSet take_letter() {
      const LetterSet letter = lowest(untried);
      untried ^= letter;
      return letter;
    }

    CellId cell;
    std::uint32_t level;
    LetterSet untried;
    std::uint64_t found_before;  // the fills that were counted before its current letter
  };

  std::vector<Branch> branches_;
  std::size_t depth_ = 0;
  std::uint64_t found_ = 0;
};

template <class Lanes>
class EnumeratorWith final : public Enumerator {
 public:
  EnumeratorWith(const Domains& domains, std::size_t max_bytes, Deadline& deadline)
      : root_(domains) {
    // An eighth of the memory is for the searches' states.
    searches_.emplace_back(ForwardChecker<Lanes>(domains, max_bytes - max_bytes / 8, deadline));
    while (searches_.size() < kInterleaved) searches_.emplace_back(searches_[0].checker.sibling());
  }

  const Domains& domains() const override { return root_; }

  std::vector<Subproblem> split(std::size_t wanted, Deadline& deadline) override {
    ForwardChecker<Lanes>& checker = searches_[0].checker;
    std::deque<Subproblem> growing{{}};
    std::vector<Subproblem> subproblems;
    while (!growing.empty() && growing.size() + subproblems.size() < wanted) {
      deadline.spend(kStepsPerSplitCell * checker.cell_count());
      const Subproblem subproblem = std::move(growing.front());
      growing.pop_front();
      searches_[0].enter(subproblem);
      const CellId cell = checker.choose_cell();
      if (cell == kOutside) {
        subproblems.push_back(subproblem);
        continue;
      }
      const std::size_t level = checker.level();
      for (LetterSet rest = checker.letters(cell); rest;
           rest &= rest - 1, checker.backtrack(level)) {
        const LetterSet letter = lowest(rest);
        if (checker.assign(cell, letter))
          growing.emplace_back(subproblem).emplace_back(cell, letter);
      }
    }
    subproblems.insert(subproblems.end(), growing.begin(), growing.end());
    return subproblems;
  }

  Slice count(const Subproblem& subproblem, std::uint64_t max_nodes, Deadline& deadline) override {
    Slice slice;
    for (auto& search : searches_) search.reset();  // The last count may have been interrupted.
    if (!searches_[0].enter(subproblem)) return slice;
    searches_[0].open_node();
    SearchSet active = searches_[0].has_untried();
    if (active) searches_[0].start_next_letter();
    try {
      Lanes::run([&] { run(active, slice.nodes, max_nodes, deadline); });
    } catch (const OutOfTime&) {  // The caller can tell from the deadline.
    }
    std::size_t assignments = 0;
    for_each(active,
             [&](Search<Lanes>& search, SearchSet) { search.stop(slice.rest, assignments); });
    for (auto& search : searches_) slice.fills += search.found();
    std::ranges::stable_sort(slice.rest, std::greater(), &Subproblem::size);
    return slice;
  }

 private:
  using SearchSet = std::uint32_t;  // a bit for each
  static constexpr SearchSet kEverySearch = (SearchSet{1} << kInterleaved) - 1;

  // Calls `visit` with each search of a set, and its bit.
  void for_each(SearchSet set, auto visit) {
    Search<Lanes>* searches = searches_.data();
    for (; set; set &= set - 1) visit(searches[std::countr_zero(set)], lowest(set));
  }

  void run(SearchSet& active, std::uint64_t& nodes, std::uint64_t max_nodes, Deadline& deadline) {
    const ForwardChecker<Lanes>& checker = searches_[0].checker;
    for (; active; share_work(active)) {
      std::uint64_t reached = 0;
      for (std::uint64_t round = 0; round < kRoundsPerTheft; ++round) reached += advance(active);
      deadline.spend(kStepsPerTurn * kInterleaved * kRoundsPerTheft +
                     reached * checker.steps_per_node());
      nodes += reached;
      if (nodes > max_nodes || (nodes && checker.is_out_of_memory())) return;
    }
  }

  // Narrows one slot in each search, and returns how many reached a new node. Each phase is a loop
  // with no branch that is hard to predict, so the processor overlaps the searches' cache misses.
  int advance(SearchSet& active) {
    for_each(active, [](Search<Lanes>& search, SearchSet) { search.checker.look_up(); });
    SearchSet failed = 0, settled = 0, idle = 0;
    for_each(active, [&](Search<Lanes>& search, SearchSet bit) {
      failed |= bit * !search.checker.narrow();
      settled |= bit * !search.checker.is_pending();
    });
    for_each(settled & ~failed, [](Search<Lanes>& search, SearchSet) {
      if (search.checker.obeys_rules()) search.open_node();
    });
    for_each(settled | failed, [&](Search<Lanes>& search, SearchSet bit) {
      search.has_untried() ? search.start_next_letter() : void(idle |= bit);
    });
    active &= ~idle;
    return std::popcount(settled & ~failed);
  }

  // Each idle search steals the shallowest untried letter.
  void share_work(SearchSet& active) {
    for_each(kEverySearch & ~active, [&](Search<Lanes>& thief, SearchSet bit) {
      auto& victim = *std::ranges::min_element(searches_, {}, &Search<Lanes>::level_to_steal);
      if (!victim.has_untried()) return;
      thief.steal_from(victim);
      active |= bit;
    });
  }

  const Domains& root_;
  std::vector<Search<Lanes>> searches_;
};

}  // namespace

std::unique_ptr<Enumerator> Enumerator::make(const Domains& domains, std::size_t max_bytes,
                                             Deadline& deadline) {
  return with_lanes(domains.lexicon().alphabet_size(),
                    [&]<class Lanes>(Lanes) -> std::unique_ptr<Enumerator> {
                      return std::make_unique<EnumeratorWith<Lanes>>(domains, max_bytes, deadline);
                    });
}

}  // namespace wordlace::crossword
