// A partly filled grid under forward checking, with forced letters propagated.
//
// Arc consistency costs tens of microseconds a node, which a long search does not earn back. Here
// each slot is at a node of the pattern trie, so assigning a letter takes two look-ups and a few
// ANDs: the two slots of every cell must have some letter in common there.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "crossword/domains.hpp"
#include "crossword/pattern_trie.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

class ForwardChecker {
 public:
  using Mark = std::size_t;

  // Where a cell is in a slot. A cell in only one is also in a dummy slot, which allows anything.
  struct Occurrence {
    std::uint32_t slot;
    std::uint32_t position;
  };
  // A slot's pattern before a letter changed it.
  struct Change {
    std::uint32_t slot;
    CellId cell;
    Pattern* before;
    std::uint64_t forced;  // the positions, of at most 64, where the change left one letter
  };
  // The letter at `placed` put one of its slots in conflict with `slot`: they have no letter in
  // common at `cell`, or else that is `placed` itself and their words break a rule.
  struct Conflict {
    CellId placed;
    CellId cell;
    std::uint32_t slot;
  };

  // Whether each cell is in at most two slots, and twice in none. Every grid is so.
  static bool is_applicable(const Domains& domains);

  // The domains must be consistent, and outlive it.
  ForwardChecker(const Domains& domains, std::size_t max_bytes, Deadline& deadline);
  ForwardChecker(const ForwardChecker&) = delete;

  CellId cell_count() const { return static_cast<CellId>(occurrences_.size()); }
  std::size_t slot_count() const { return slots_.size(); }
  const std::array<Occurrence, 2>& occurrences(CellId cell) const { return occurrences_[cell]; }

  // The letters that both of a cell's slots allow there.
  LetterSet letters(CellId cell) const { return allowed(cell, 0) & allowed(cell, 1); }
  // The total weight of a slot's words that have a letter, which must be allowed there.
  double weight_with(Occurrence occurrence, LetterSet letter) {
    return occurrence.slot == dummy_ ? 1 : child(occurrence, letter)->weight;
  }

  // The estimated cost of branching on a cell, for variable ordering: its pairs of crossing words,
  // assuming an even spread over the letters, times a factor that favours few branches. That beats
  // the pairs alone, and their exact number is slow to look up.
  float cost(CellId cell) const {
    const auto words_per_letter = [&](std::size_t side) {
      return static_cast<float>(sizes_[occurrences_[cell][side].slot]) *
             kReciprocals[std::popcount(allowed(cell, side))];
    };
    const auto n = static_cast<float>(std::popcount(letters(cell)));
    return (n - 1) * n * n * words_per_letter(0) * words_per_letter(1);
  }

  // Prefetches the memory that trying each of the cell's letters will read.
  void prefetch_letters(CellId cell) const {
    for (const Occurrence occurrence : occurrences_[cell]) {
      if (occurrence.slot != dummy_)
        PatternTrie::prefetch_children(slots_[occurrence.slot].pattern, occurrence.position,
                                       letters(cell));
    }
  }

  // Whether a letter that both slots allow leaves every cell of theirs some letter.
  bool fits(CellId cell, LetterSet letter) {
    for (const Occurrence occurrence : occurrences_[cell]) {
      if (occurrence.slot == dummy_) continue;
      const LetterSet* own = child(occurrence, letter)->letters();
      for (const std::uint32_t index : slots_[occurrence.slot].indexes) {
        if (!(*own++ & allowed_[opposite(index)])) return record_wipeout(cell, index);
      }
    }
    return true;
  }

  // Assigns a letter that both slots allow, and then every letter that this forces. False if some
  // cell is left without one, or a rule is broken. Then the only thing to do is `undo`.
  bool assign(CellId cell, LetterSet letter) {
    Mark next = mark();
    if (!narrow_both(cell, letter)) return false;
    for (; next < mark(); ++next) {
      const Slot& slot = slots_[trail_[next].slot];
      for (std::uint64_t forced = trail_[next].forced; forced; forced &= forced - 1) {
        const auto other = static_cast<CellId>(slot.indexes[std::countr_zero(forced)] / 2);
        if (other < cell_count() && !narrow_both(other, letters(other))) return false;
      }
    }
    return true;
  }
  // Why `fits` or `assign` last failed.
  Conflict conflict() const { return conflict_; }

  Mark mark() const { return trail_size_; }
  const Change& change(Mark mark) const { return trail_[mark]; }
  void undo(Mark mark) {
    while (trail_size_ > mark) {
      const Change& change = trail_[--trail_size_];
      move(change.slot, change.before);
    }
  }

  // If the patterns have outgrown their memory, frees all but those on the trail. The last `assign`
  // must have succeeded.
  void collect_garbage() {
    if (trie_.bytes() > max_bytes_) rebuild_trie();
  }

 private:
  struct Slot {
    Pattern* pattern;
    const LengthBucket* bucket;
    std::vector<std::uint32_t> indexes;  // of its positions in `allowed_`
    std::size_t group;                   // of the slots that the rules compare it with
  };

  static constexpr auto kReciprocals = [] {
    std::array<float, kMaxAlphabet + 1> table{};
    for (std::size_t n = 1; n < table.size(); ++n) table[n] = 1 / static_cast<float>(n);
    return table;
  }();

  // The index in `allowed_` of the same cell in its other slot.
  static std::uint32_t opposite(std::uint32_t index) { return index ^ 1; }
  LetterSet allowed(CellId cell, std::size_t side) const { return allowed_[2 * cell + side]; }

  // Records that a cell's domain is wiped out, and returns false.
  bool record_wipeout(CellId placed, std::uint32_t index) {
    const auto cell = static_cast<CellId>(index / 2);
    conflict_ = {placed, cell, occurrences_[cell][opposite(index) % 2].slot};
    return false;
  }

  // Whether a slot may have the one word of this pattern. If not, it records a conflict.
  bool obeys_rules(CellId placed, std::uint32_t slot, Pattern* word);
  void intern_roots(Deadline& deadline);
  void rebuild_trie();

  Pattern* child(Occurrence occurrence, LetterSet letter) {
    const Slot& slot = slots_[occurrence.slot];
    return trie_.child(*slot.bucket, slot.pattern, occurrence.position, letter);
  }

  bool narrow_both(CellId cell, LetterSet letter) {
    return narrow(cell, 0, letter) && narrow(cell, 1, letter);
  }

  bool narrow(CellId cell, std::size_t side, LetterSet letter) {
    const Occurrence occurrence = occurrences_[cell][side];
    if (allowed(cell, side) == letter || occurrence.slot == dummy_) return true;
    Slot& slot = slots_[occurrence.slot];
    Pattern* after = child(occurrence, letter);
    std::uint64_t forced = 0;
    for (std::size_t at = 0; at < slot.indexes.size(); ++at) {
      const LetterSet own = after->letters()[at], other = allowed_[opposite(slot.indexes[at])];
      if (!(own & other)) return record_wipeout(cell, slot.indexes[at]);
      // One letter is left there, and one of the two slots is not yet narrowed to it.
      forced |= static_cast<std::uint64_t>(is_singleton(own & other) & (own != other)) << at;
    }
    if (after->size == 1 && !obeys_rules(cell, occurrence.slot, after)) return false;
    forced &= ~(std::uint64_t{1} << occurrence.position);
    for (std::uint64_t rest = forced; rest; rest &= rest - 1)
      prefetch(after->children()[std::countr_zero(rest)]);
    trail_[trail_size_++] = {occurrence.slot, cell, slot.pattern, forced};
    move(occurrence.slot, after);
    return true;
  }

  void move(std::uint32_t id, Pattern* pattern) {
    Slot& slot = slots_[id];
    slot.pattern = pattern;
    sizes_[id] = pattern->size;
    const LetterSet* own = pattern->letters();
    for (const std::uint32_t index : slot.indexes) allowed_[index] = *own++;
  }

  std::vector<Slot> slots_;
  std::uint32_t dummy_;
  std::vector<std::array<Occurrence, 2>> occurrences_;
  // The patterns' letters and sizes, copied to where a search can scan them. Each cell has two
  // neighbouring entries, and after those so has each position outside the region.
  std::vector<LetterSet> allowed_;
  std::vector<std::uint32_t> sizes_;
  std::vector<std::vector<std::uint32_t>>
      groups_;  // by length, or just [1] if any two may conflict
  const Domains& root_;
  const Problem& problem_;
  Families families_;
  std::size_t max_bytes_;
  PatternTrie trie_;
  std::vector<Change> trail_;  // with room for every position to change
  std::size_t trail_size_ = 0;
  Conflict conflict_{};
};

}  // namespace wordlace::crossword
