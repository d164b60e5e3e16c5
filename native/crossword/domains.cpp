#include "crossword/domains.hpp"

#include <algorithm>
#include <array>

#include "simd.hpp"

namespace wordlace::crossword {
namespace {

// Up to this many words, reading them all is quicker than seeking one for each letter.
constexpr std::uint64_t kFewWords = 48;

Domains::Slot full_slot(const Lexicon& lexicon, const Problem& problem, SlotId id) {
  Domains::Slot slot;
  slot.cells = problem.slots[id];
  slot.shelf = &lexicon.shelf(slot.cells.size());
  slot.is_whole = problem.is_whole(id);
  slot.size = slot.shelf->size();
  slot.live_blocks = slot.shelf->blocks;
  slot.blocks.assign(slot.live_blocks, ~Block{0});
  if (slot.size % 64) slot.blocks.back() >>= 64 - slot.size % 64;
  for (std::uint32_t block = 0; block < slot.live_blocks; ++block) slot.order.push_back(block);
  slot.applied.assign(slot.cells.size(), lexicon.all_letters());
  slot.residues.resize(slot.cells.size() * slot.shelf->alphabet_size);
  return slot;
}

}  // namespace

Domains::Domains(const Lexicon& lexicon, Problem problem)
    : problem_(std::move(problem)), cells_(problem_.cells), uses_(cells_.size()) {
  const auto slot_count = static_cast<SlotId>(problem_.slots.size());
  for (SlotId id = 0; id < slot_count; ++id) slots_.push_back(full_slot(lexicon, problem_, id));
  for (SlotId id = 0; id < slot_count; ++id) {
    Slot& slot = slots_[id];
    for (std::size_t place = 0; place < slot.cells.size(); ++place) {
      if (slot.cells[place] != kOutside) uses_[slot.cells[place]].push_back({id, place});
    }
    equate_places(slot);
    for (const Spelling& word : problem_.excluded) {
      if (word.size() == slot.cells.size()) drop_matching(id, word, 0);
    }
    slot.lost_words = true;
    enqueue(id);
  }
  for (const Spelling& entry : problem_.placed) forbid_entry(entry, -1);
}

// Keeps the words in keep(block), and says whether any went.
template <class Keep>
bool Domains::filter(Slot& slot, Keep keep) {
  std::uint64_t live = slot.live_blocks, lost = 0;
  steps_ += 2 * live;
  for (std::size_t at = live; at-- > 0;) {
    const std::uint32_t block = slot.order[at];
    const Block gone = slot.blocks[block] & ~keep(block);
    if (!gone) continue;
    lost += std::popcount(gone);
    set(slot.blocks[block], slot.blocks[block] ^ gone);
    if (!slot.blocks[block]) std::swap(slot.order[at], slot.order[--live]);
  }
  if (live != slot.live_blocks) set(slot.live_blocks, live);
  if (lost) set(slot.size, slot.size - lost);
  return lost != 0;
}

// Unites the bitsets of the letters that stay or of those that go, whichever are fewer.
bool Domains::filter_place(Slot& slot, std::size_t place, Letters letters) {
  const Letters gone = slot.applied[place] & ~letters;
  const bool by_gone = std::popcount(gone) < std::popcount(letters);
  std::array<const Block*, kMaxAlphabet> rows;
  std::size_t count = 0;
  for (Letters rest = by_gone ? gone : letters; rest; rest &= rest - 1) {
    rows[count++] = slot.shelf->having(place, std::countr_zero(rest));
  }
  set(slot.applied[place], letters);
  const Block flip = by_gone ? ~Block{0} : 0;
  return filter(slot, [&](std::uint32_t block) {
    Block words = 0;
    for (std::size_t row = 0; row < count; ++row) words |= rows[row][block];
    return words ^ flip;
  });
}

// Drops the slot's words that have `run` from the place `from` on.
void Domains::drop_matching(SlotId id, std::span<const Letters> run, std::size_t from) {
  Slot& slot = slots_[id];
  for (std::size_t at = 0; at < run.size(); ++at) {
    if (!(run[at] & slot.applied[from + at])) return;
  }
  const bool lost = filter(slot, [&](std::uint32_t block) {
    Block words = slot.blocks[block];
    for (std::size_t at = 0; at < run.size() && words; ++at) {
      words &= slot.shelf->having(from + at, std::countr_zero(run[at]))[block];
    }
    return ~words;
  });
  if (!lost) return;
  slot.lost_words = true;
  enqueue(id);
}

// Applies the rules on repeats and shared letters to every slot but the entry's own.
void Domains::forbid_entry(std::span<const Letters> entry, SlotId owner) {
  const std::size_t run = problem_.max_shared ? problem_.max_shared + 1 : entry.size() + 1;
  for (SlotId id = 0; id < std::ssize(slots_); ++id) {
    const std::size_t length = slots_[id].cells.size();
    if (id == owner || !slots_[id].is_whole) continue;
    if (!problem_.allow_repeats && length == entry.size()) drop_matching(id, entry, 0);
    for (std::size_t start = 0; start + run <= entry.size(); ++start) {
      for (std::size_t from = 0; from + run <= length; ++from) {
        drop_matching(id, entry.subspan(start, run), from);
      }
    }
  }
}

// A slot that passes through a cell twice needs one letter at both places.
void Domains::equate_places(Slot& slot) {
  for (std::size_t place = 0; place < slot.cells.size(); ++place) {
    const std::size_t first = std::ranges::find(slot.cells, slot.cells[place]) - slot.cells.begin();
    if (first == place || slot.cells[place] == kOutside) continue;
    filter(slot, [&](std::uint32_t block) {
      Block words = 0;
      for (int letter = 0; letter < static_cast<int>(slot.shelf->alphabet_size); ++letter) {
        words |=
            slot.shelf->having(first, letter)[block] & slot.shelf->having(place, letter)[block];
      }
      return words;
    });
  }
}

void Domains::restrict(CellId cell, Letters letters) {
  if (!(cells_[cell] & ~letters)) return;
  set(cells_[cell], cells_[cell] & letters);
  for (const Use& use : uses_[cell]) enqueue(use.slot);
}

void Domains::require_score(SlotId id, int min_score) {
  Slot& slot = slots_[id];
  const auto& scores = slot.shelf->scores;
  const std::size_t end =
      std::ranges::partition_point(scores, [=](Score score) { return score >= min_score; }) -
      scores.begin();
  const bool lost = filter(slot, [=](std::uint32_t block) {
    return block < end / 64 ? ~Block{0} : block > end / 64 ? 0 : (Block{1} << end % 64) - 1;
  });
  if (!lost) return;
  slot.lost_words = true;
  enqueue(id);
}

void Domains::enqueue(SlotId slot) {
  if (!std::exchange(slots_[slot].is_queued, true)) queue_.push_back(slot);
}

// The slot with the fewest words goes first: it is the quickest to revise, and the likeliest to
// fail.
SlotId Domains::dequeue() {
  const auto best =
      std::ranges::min_element(queue_, {}, [&](SlotId id) { return slots_[id].size; });
  const SlotId id = std::exchange(*best, queue_.back());
  queue_.pop_back();
  return id;
}

bool Domains::propagate() {
  bool is_consistent = true;
  vectorised([&](auto) {
    while (is_consistent && !queue_.empty()) is_consistent = revise(dequeue());
  });
  return is_consistent;
}

bool Domains::revise(SlotId id) {
  Slot& slot = slots_[id];
  bool lost = std::exchange(slot.lost_words, false);
  changed_cells_.clear();
  for (std::size_t place = 0; place < slot.cells.size() && slot.size; ++place) {
    const CellId cell = slot.cells[place];
    if (cell == kOutside || slot.applied[place] == cells_[cell]) continue;
    changed_cells_.push_back(cell);
    lost |= filter_place(slot, place, cells_[cell]);
  }
  if (!slot.size) {
    slot.is_queued = false;
    failed_slot_ = id;
    return false;
  }
  if (lost) {
    slot.size <= kFewWords ? find_support_by_word(slot) : find_support_by_letter(slot);
    for (std::size_t place = 0; place < slot.cells.size(); ++place) {
      if (slot.cells[place] == kOutside || support_[place] == slot.applied[place]) continue;
      set(slot.applied[place], support_[place]);
      restrict(slot.cells[place], support_[place]);
    }
    steps_ += 40 * slot.cells.size();
  }
  slot.is_queued = false;  // Only now, since its own changes need no second look.
  if (slot.size == 1 && slot.is_whole && !slot.is_settled) {
    set(slot.is_settled, 1);
    forbid_entry(slot.applied, id);
  }
  return true;
}

void Domains::find_support_by_word(const Slot& slot) {
  support_.assign(slot.cells.size(), 0);
  for (const std::uint32_t block : slot.live()) {
    for (Block rest = slot.blocks[block]; rest; rest &= rest - 1) {
      const auto word = slot.shelf->word(64 * block + std::countr_zero(rest));
      for (std::size_t place = 0; place < word.size(); ++place)
        support_[place] |= only(word[place]);
    }
  }
}

void Domains::find_support_by_letter(Slot& slot) {
  support_ = slot.applied;
  for (std::size_t place = 0; place < slot.cells.size(); ++place) {
    if (slot.cells[place] == kOutside || is_single(support_[place])) continue;
    for (Letters rest = support_[place]; rest; rest &= rest - 1) {
      const int letter = std::countr_zero(rest);
      const Block* having = slot.shelf->having(place, letter);
      const auto supports = [&](std::uint32_t block) { return slot.blocks[block] & having[block]; };
      std::uint32_t& residue = slot.residues[place * slot.shelf->alphabet_size + letter];
      if (supports(residue)) continue;
      const auto live = slot.live();
      if (const auto found = std::ranges::find_if(live, supports); found != live.end()) {
        residue = *found;
      } else {
        support_[place] &= ~only(letter);
      }
    }
  }
}

void Domains::undo(Mark mark) {
  for (; trail_.size() > mark; trail_.pop_back()) *trail_.back().first = trail_.back().second;
  for (const SlotId id : queue_) slots_[id].is_queued = slots_[id].lost_words = false;
  queue_.clear();
}

WordId Domains::best_word(SlotId id) const {
  const Slot& slot = slots_[id];
  const std::uint32_t block = std::ranges::min(slot.live());
  return 64 * block + std::countr_zero(slot.blocks[block]);
}

std::vector<WordId> Domains::words(SlotId id) const {
  std::vector<WordId> ids;
  for (WordId first = 0; const Block block : slots_[id].blocks) {
    for (Block rest = block; rest; rest &= rest - 1) ids.push_back(first + std::countr_zero(rest));
    first += 64;
  }
  return ids;
}

}  // namespace wordlace::crossword
