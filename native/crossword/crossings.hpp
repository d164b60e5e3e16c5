// A grid that is partly filled, under forward checking over remembered patterns.
//
// Arc consistency costs tens of microseconds a node, which a long search does not earn back. Here a
// letter is two look-ups and a few ANDs: each slot is at a pattern, and the two slots of every cell
// must have some letter in common there.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "crossword/domains.hpp"
#include "crossword/patterns.hpp"

namespace wordlace::crossword {

class Crossings {
 public:
  using Mark = std::size_t;

  // Where a cell is in a slot. A cell in only one is also in a spare slot, which allows anything.
  struct Side {
    std::uint32_t slot;
    std::uint32_t place;
  };
  // A slot's pattern before a letter changed it.
  struct Change {
    std::uint32_t slot;
    CellId cell;
    Pattern* before;
    std::uint64_t forced;  // the places, of at most 64, where the change left one letter
  };
  // The letter at `placed` set one of its slots at odds with `slot`: they have no letter in common
  // at `cell`, or else that is `placed` itself and their words break a rule.
  struct Clash {
    CellId placed;
    CellId cell;
    std::uint32_t slot;
  };

  // Whether each cell is in at most two slots, and twice in none. Every grid is so.
  static bool can_hold(const Domains& domains);

  // The domains must be consistent.
  Crossings(const Domains& domains, std::size_t max_bytes);
  Crossings(const Crossings&) = delete;

  CellId cell_count() const { return static_cast<CellId>(sides_.size()); }
  std::size_t slot_count() const { return slots_.size(); }
  const std::array<Side, 2>& sides(CellId cell) const { return sides_[cell]; }

  // The letters that both of a cell's slots allow there.
  Letters letters(CellId cell) const { return allowed(cell, 0) & allowed(cell, 1); }
  // What a slot's words would be worth with a letter that it allows.
  double worth_with(Side side, Letters letter) {
    return side.slot == spare_ ? 1 : child(side, letter)->worth;
  }

  // What it may cost to try each of an undecided cell's letters: the pairs of crossing words, if
  // they were spread evenly over the letters, weighted towards few branches. Searches are quicker
  // with that than with the pairs alone, or with their exact number, which is slow to look up.
  float cost(CellId cell) const {
    const auto words_per_letter = [&](std::size_t side) {
      return static_cast<float>(sizes_[sides_[cell][side].slot]) *
             kReciprocals[std::popcount(allowed(cell, side))];
    };
    const auto n = static_cast<float>(std::popcount(letters(cell)));
    return (n - 1) * n * n * words_per_letter(0) * words_per_letter(1);
  }

  // Asks ahead for the memory that trying each of the cell's letters will read.
  void prefetch_letters(CellId cell) const {
    for (const Side side : sides_[cell]) {
      if (side.slot != spare_)
        Patterns::prefetch_children(slots_[side.slot].pattern, side.place, letters(cell));
    }
  }

  // Whether a letter that both slots allow leaves every cell of theirs some letter.
  bool fits(CellId cell, Letters letter) {
    for (const Side side : sides_[cell]) {
      if (side.slot == spare_) continue;
      const Letters* own = child(side, letter)->letters();
      for (const std::uint32_t index : slots_[side.slot].indexes) {
        if (!(*own++ & allowed_[opposite(index)])) return emptied(cell, index);
      }
    }
    return true;
  }

  // Places a letter that both slots allow, and then every letter that this forces. False if some
  // cell is left without one, or a rule is broken. Then the only thing to do is `undo`.
  bool assign(CellId cell, Letters letter) {
    Mark next = mark();
    if (!place(cell, letter)) return false;
    for (; next < mark(); ++next) {
      const Slot& slot = slots_[trail_[next].slot];
      for (std::uint64_t forced = trail_[next].forced; forced; forced &= forced - 1) {
        const auto other = static_cast<CellId>(slot.indexes[std::countr_zero(forced)] / 2);
        if (other < cell_count() && !place(other, letters(other))) return false;
      }
    }
    return true;
  }
  // Why `fits` or `assign` last failed.
  Clash clash() const { return clash_; }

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
  void make_room() {
    if (patterns_.bytes() > max_bytes_) start_patterns_anew();
  }

 private:
  struct Slot {
    Pattern* pattern;
    const Shelf* shelf;
    std::vector<std::uint32_t> indexes;  // of its places in `allowed_`
    std::vector<WordId> words;           // at the start
    std::size_t group;                   // of the slots that the rules keep it apart from
  };

  static constexpr auto kReciprocals = [] {
    std::array<float, kMaxAlphabet + 1> table{};
    for (std::size_t n = 1; n < table.size(); ++n) table[n] = 1 / static_cast<float>(n);
    return table;
  }();

  // The index in `allowed_` of the same cell in its other slot.
  static std::uint32_t opposite(std::uint32_t index) { return index ^ 1; }
  Letters allowed(CellId cell, std::size_t side) const { return allowed_[2 * cell + side]; }

  // Notes a clash, and returns false.
  bool emptied(CellId placed, std::uint32_t index) {
    const auto cell = static_cast<CellId>(index / 2);
    clash_ = {placed, cell, sides_[cell][opposite(index) % 2].slot};
    return false;
  }

  // Whether a slot may have the one word of this pattern. If not, it notes a clash.
  bool obeys_rules(CellId placed, std::uint32_t slot, Pattern* word);
  void start_patterns_anew();

  Pattern* child(Side side, Letters letter) {
    const Slot& slot = slots_[side.slot];
    return patterns_.child(*slot.shelf, slot.pattern, side.place, letter);
  }

  bool place(CellId cell, Letters letter) {
    return narrow(cell, 0, letter) && narrow(cell, 1, letter);
  }

  bool narrow(CellId cell, std::size_t which, Letters letter) {
    const Side side = sides_[cell][which];
    if (allowed(cell, which) == letter || side.slot == spare_) return true;
    Slot& slot = slots_[side.slot];
    Pattern* after = child(side, letter);
    std::uint64_t forced = 0;
    for (std::size_t at = 0; at < slot.indexes.size(); ++at) {
      const Letters own = after->letters()[at], other = allowed_[opposite(slot.indexes[at])];
      if (!(own & other)) return emptied(cell, slot.indexes[at]);
      // One letter is left there, and one of the two slots has yet to hear of it.
      forced |= static_cast<std::uint64_t>(is_single(own & other) & (own != other)) << at;
    }
    if (after->size == 1 && !obeys_rules(cell, side.slot, after)) return false;
    forced &= ~(std::uint64_t{1} << side.place);
    for (std::uint64_t rest = forced; rest; rest &= rest - 1)
      prefetch(after->children()[std::countr_zero(rest)]);
    trail_[trail_size_++] = {side.slot, cell, slot.pattern, forced};
    move(side.slot, after);
    return true;
  }

  void move(std::uint32_t id, Pattern* pattern) {
    Slot& slot = slots_[id];
    slot.pattern = pattern;
    sizes_[id] = pattern->size;
    const Letters* own = pattern->letters();
    for (const std::uint32_t index : slot.indexes) allowed_[index] = *own++;
  }

  std::vector<Slot> slots_;
  std::uint32_t spare_;
  std::vector<std::array<Side, 2>> sides_;
  // The patterns' letters and sizes, copied to where a search can scan them. Each cell has two
  // neighbouring entries, and after those so has each place outside the region.
  std::vector<Letters> allowed_;
  std::vector<std::uint32_t> sizes_;
  std::vector<std::vector<std::uint32_t>> groups_;  // by length, or just [1] if any two may clash
  bool allow_repeats_;
  std::size_t max_shared_;
  std::size_t max_bytes_;
  Patterns patterns_;
  std::vector<Change> trail_;  // with room for every place to change
  std::size_t trail_size_ = 0;
  Clash clash_{};
};

}  // namespace wordlace::crossword
