// A partly filled grid under forward checking, with forced letters propagated.
//
// Arc consistency costs tens of microseconds a node, which a long search does not earn back. Here
// each slot is at a node of the pattern trie, so narrowing it to a letter takes one look-up and a
// few vector operations: the two slots of every cell must have some letter in common there.
//
// The state is so small that copying it for each decision is cheaper than a trail. A huge grid
// keeps only its latest copies, and recomputes the others from the decisions (Schulte, 1999).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "crossword/domains.hpp"
#include "crossword/pattern_trie.hpp"
#include "crossword/slot_layout.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

template <class Lanes>
class ForwardChecker {
 public:
  using Lane = typename Lanes::Lane;
  using Decision = std::pair<CellId, LetterSet>;

  // The letter at `placed` put one of its slots in conflict with `slot`: they have no letter in
  // common at `cell`, or else that is `placed` itself and their words break a rule.
  struct Conflict {
    CellId placed;
    CellId cell;
    std::uint32_t slot;
  };

  // The domains must be consistent, suit a SlotLayout, and outlive it.
  ForwardChecker(const Domains& domains, std::size_t max_bytes, Deadline& deadline);
  // A checker at level 0 that shares this one's trie and factors, and so its thread.
  ForwardChecker sibling() const { return ForwardChecker(shared_); }

  CellId cell_count() const { return static_cast<CellId>(layout().cells.size()); }
  std::size_t slot_count() const { return layout().first_lane.size(); }
  const SlotLayout::Place& place(std::size_t lane) const { return layout().places[lane]; }
  // A cell in only one slot is also in a dummy one, whose number is `slot_count`.
  std::array<std::uint32_t, 2> slots_of(CellId cell) const {
    const auto [one, other] = layout().cells[cell].lanes;
    return {place(one).slot, place(other).slot};
  }

  // The letters that both of a cell's slots allow there.
  LetterSet letters(CellId cell) const { return state_[layout().cells[cell].lanes[0]] & kLetters; }

  // Variable ordering: the undecided cell that is cheapest to branch on, or kOutside if none is
  // left.
  CellId choose_cell() const {
    const std::uint32_t best = Lanes::cheapest(state_, shared_->factors.data(), layout().scanned);
    return best >= kNoCandidate ? kOutside : place(best & kLaneIndexMask).cell;
  }
  // Multiplies a cell's cost in that ordering by a factor, which must be within 1e-35 to 1e20.
  void set_factor(CellId cell, float factor) {
    for (const LaneId lane : layout().cells[cell].lanes) shared_->factors[lane] = factor;
  }
  // The work of choosing a cell and copying the state, in a deadline's steps.
  std::uint64_t steps_per_node() const { return state_size_ / 2; }

  // The product of the weights of the words that a letter leaves in an undecided cell's slots. It
  // is 0, with a conflict, if that leaves some cell of theirs without a letter.
  float promise(CellId cell, LetterSet letter) {
    float product = 1;
    const SlotLayout::Cell& own = layout().cells[cell];
    for (const Site site : std::span(own.sites).first(own.slot_count)) {
      Pattern<Lane>& after = pattern(child(site, static_cast<Lane>(letter)));
      const Lane* lanes = after.lanes();
      for (std::size_t vector = site.vector();; ++vector, lanes += kLanesPerVector) {
        const std::size_t first = vector * kLanesPerVector;
        const std::uint32_t emptied =
            Lanes::disjoint(lanes, state_ + first) & wirings_[vector].cells;
        if (emptied) return record_wipeout(site, first + std::countr_zero(emptied)), 0.0f;
        if (wirings_[vector].is_last) break;
      }
      product *= after.weight;
    }
    return product;
  }

  // Goes one level deeper, by assigning an undecided cell one of its letters, and then every letter
  // that this forces. False if some cell is left without one, or a rule is broken. Then the only
  // thing to do is `backtrack`.
  bool assign(CellId cell, LetterSet letter) {
    start(cell, letter);
    changes_end_ = queue_.data();
    while (is_pending()) {
      const Site site = *next_;
      if (is_narrowed(site)) {
        ++next_;
        continue;
      }
      pending_ = child(site, state_[site.lane()] & kLetters);
      if (!narrow()) return explain_wipeout(site), false;
      *changes_end_++ = site;
    }
    return obeys_rules();
  }

  // The steps of `assign`, for a caller that interleaves several checkers. After `start`, it calls
  // `look_up` and `narrow` in turn while any slot is pending, and then `obeys_rules`. The first
  // prefetches what the second reads, and neither has a branch that depends on the letters.
  void start(CellId cell, LetterSet letter) {
    const SlotLayout::Cell& own = layout().cells[cell];
    decisions_[level_] = {cell, letter};
    const Lane decided = (state_[own.lanes[0]] & ~kLetters) | static_cast<Lane>(letter);
    copy_state(state_, ++level_);
    state_[own.lanes[0]] = state_[own.lanes[1]] = decided;
    std::ranges::copy(own.sites, next_ = queue_.data());
    queue_end_ = next_ + own.slot_count;
    words_end_ = new_words_.data();
  }
  void look_up() {
    shared_->trie.prefetch_pattern(pending_ = child(*next_, state_[next_->lane()] & kLetters));
  }
  // Moves the next slot to its new pattern, and queues what that forces. False on a wipeout.
  bool narrow() {
    const Site site = *next_++;
    const PatternId id = pending_;
    const Lane* before = pattern(std::exchange(pattern_at(site.vector()), id)).lanes();
    Pattern<Lane>& after = pattern(id);
    *words_end_ = site;
    words_end_ += after.size == 1;
    Lane *const cells = state_, *own = cells + site.vector() * kLanesPerVector;
    const Wiring* wiring = wirings_ + site.vector();
    Site* end = queue_end_;
    const auto narrow_vector = [&](std::size_t at) {
      const std::uint32_t emptied =
          Lanes::narrow(own + at, *wiring, before + at, after.lanes() + at, end);
      for (std::uint32_t each = 0; each < kLanesPerVector; ++each)
        cells[wiring->crossing[each]] = own[at + each];
      return emptied;
    };
    std::uint32_t emptied = narrow_vector(0);
    for (std::size_t at = 0; !wiring++->is_last;) emptied |= narrow_vector(at += kLanesPerVector);
    queue_end_ = end;
    return !emptied;
  }
  bool is_pending() const { return next_ != queue_end_; }
  // Checks each slot that has come down to one word. Most need only be unlike all the others.
  bool obeys_rules() {
    for (const Site site : std::span(new_words_.data(), words_end_)) {
      const std::size_t uses =
          Lanes::count(&pattern_at(0), state_size_ - lane_count_, pattern_at(site.vector()));
      if ((uses > 1 || shared_->compares_words) && has_rival(site)) [[unlikely]]
        return false;
    }
    return true;
  }

  // Why `promise` or `assign` last failed.
  Conflict conflict() const { return conflict_; }
  // In order, the sites at which the last `assign` narrowed a slot to a cell's letter.
  std::span<const Site> changes() const { return {queue_.data(), changes_end_}; }

  // The number of decisions.
  std::size_t level() const { return level_; }
  std::span<const Decision> decisions() const { return std::span(decisions_).first(level_); }
  void backtrack(std::size_t level) {
    if (level < oldest_kept_) [[unlikely]]
      return recompute(level);
    state_ = state_at(level_ = level);
  }
  // Goes to where a sibling was at one of its levels.
  void follow(const ForwardChecker& sibling, std::size_t level);

  bool is_out_of_memory() const { return shared_->trie.bytes() > shared_->max_bytes; }
  // Frees all patterns but those on the way here. The last `assign` must have succeeded. Siblings
  // can then only `follow`.
  void collect_garbage();

 private:
  static constexpr Lane kLetters = kLetterMask<Lane>;

  struct Shared {
    const Domains& root;
    SlotLayout layout;
    Families families;
    std::size_t max_bytes;
    bool compares_words;  // beyond being equal
    PatternTrie<Lane> trie;
    AlignedVector<float> factors;  // by lane
    AlignedVector<Lane> root_state;
  };

  explicit ForwardChecker(std::shared_ptr<Shared> shared);
  static std::shared_ptr<Shared> share(const Domains& domains, std::size_t max_bytes,
                                       Deadline& deadline);
  static void intern_roots(Shared& shared, Deadline& deadline);

  const SlotLayout& layout() const { return shared_->layout; }
  Pattern<Lane>& pattern(Lane id) const { return shared_->trie[static_cast<PatternId>(id)]; }
  // A state has the cells' lanes, and then each slot's pattern, by its first vector.
  Lane& pattern_at(std::size_t vector) const { return state_[lane_count_ + vector]; }
  Lane* state_at(std::size_t level) const { return states_ + (level & level_mask_) * state_size_; }

  void copy_state(const Lane* from, std::size_t level) {
    constexpr std::size_t kRun = 16;
    Lane* to = state_ = state_at(level);
    for (std::size_t at = 0, size = state_size_; at < size; at += kRun)
      std::memcpy(to + at, from + at, kRun * sizeof(Lane));
    if (level > oldest_kept_ + level_mask_) oldest_kept_ = level - level_mask_;
  }
  void recompute(std::size_t level);

  PatternId child(Site site, Lane letter) {
    const auto parent = static_cast<PatternId>(pattern_at(site.vector()));
    const Arena::Offset edge = parent + pattern(parent).edge(site.position(), letter);
    const PatternId known = shared_->trie.child(edge);
    if (known) [[likely]]
      return known;
    split(site);
    return shared_->trie.child(edge);
  }
  void split(Site site);

  // Whether a forced site's slot has only that letter there already.
  bool is_narrowed(Site site) const {
    return !((pattern(pattern_at(site.vector())).lanes()[site.position()] ^ state_[site.lane()]) &
             kLetters);
  }

  void record_wipeout(Site placed, std::size_t wiped) {
    conflict_ = {place(placed.lane()).cell, place(wiped).cell,
                 place(layout().crossing(wiped)).slot};
  }
  void explain_wipeout(Site placed) {
    for (std::size_t vector = placed.vector();; ++vector) {
      const Lane* own = state_ + vector * kLanesPerVector;
      const std::uint32_t emptied = Lanes::disjoint(own, own) & wirings_[vector].cells;
      if (emptied)
        return record_wipeout(placed, vector * kLanesPerVector + std::countr_zero(emptied));
    }
  }

  // Whether some other word forbids that of the site's slot. If so, it records a conflict.
  bool has_rival(Site site);

  std::shared_ptr<Shared> shared_;
  const Wiring* wirings_;
  std::size_t lane_count_, state_size_;

  std::unique_ptr<Lane[]> memory_;
  Lane* states_;  // a ring in that memory, by level
  std::size_t level_mask_;
  std::size_t level_ = 0, oldest_kept_ = 0;
  Lane* state_ = nullptr;
  std::vector<Decision> decisions_;

  // The sites that one `assign` forces. Those that changed a slot are gathered at the front.
  std::vector<Site> queue_;
  Site *changes_end_ = nullptr, *next_ = nullptr, *queue_end_ = nullptr;
  PatternId pending_ = 0;        // for the next site's slot
  std::vector<Site> new_words_;  // where a slot came down to one
  Site* words_end_ = nullptr;
  Conflict conflict_{};
};

}  // namespace wordlace::crossword
