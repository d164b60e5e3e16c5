// Arc consistency over the slots' words, by Compact-Table filtering with residual supports.
#include "crossword/domains.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "simd.hpp"

namespace wordlace::crossword {
namespace {

// Up to this many words, scanning them all is quicker than seeking a support for each letter.
constexpr std::uint64_t kMaxWordsToScan = 48;
// A slot with more words than this is slow to revise, and seldom fails. So a search leaves it alone
// when it loses one word, or when a cell that changes keeps more letters than this.
constexpr std::uint64_t kMaxEagerWords = 100;
constexpr int kMaxEagerLetters = 6;

Domains::Slot full_slot(const Lexicon& lexicon, const Problem& problem, SlotId id) {
  Domains::Slot slot;
  slot.cells = problem.slots[id];
  slot.bucket = &lexicon.bucket(slot.cells.size());
  slot.is_inside = problem.is_inside(id);
  slot.size = slot.bucket->size();
  slot.live_blocks = slot.bucket->blocks;
  slot.blocks.assign(slot.live_blocks, ~Block{0});
  if (slot.size % 64) slot.blocks.back() >>= 64 - slot.size % 64;
  for (std::uint32_t block = 0; block < slot.live_blocks; ++block) slot.order.push_back(block);
  slot.applied.assign(slot.cells.size(), lexicon.all_letters());
  slot.residues.resize(slot.cells.size() * slot.bucket->alphabet_size);
  return slot;
}

}  // namespace

Domains::Domains(const Lexicon& lexicon, Problem problem, Deadline& deadline)
    : lexicon_(&lexicon),
      problem_(std::make_shared<const Problem>(std::move(problem))),
      families_(lexicon, problem_->find_roots),
      cells_(problem_->cells),
      occurrences_(cells_.size()) {
  // Slots of one kind lose the same words to the rules, so that is worked out once.
  std::map<std::pair<std::size_t, bool>, SlotId> first_of_kind;
  const auto slot_count = static_cast<SlotId>(problem_->slots.size());
  slots_.reserve(slot_count);
  for (SlotId id = 0; id < slot_count; ++id) {
    const auto [first, is_new] =
        first_of_kind.try_emplace({problem_->slots[id].size(), problem_->is_inside(id)}, id);
    slots_.push_back(is_new ? full_slot(lexicon, *problem_, id) : slots_[first->second]);
    slots_[id].cells = problem_->slots[id];
    slots_[id].lost_words = slots_[id].is_queued = true;
    queue_.push_back(id);
    if (is_new) drop_forbidden_words(id, deadline);
  }
  for (SlotId id = 0; id < slot_count; ++id) {
    for (std::size_t position = 0; position < slots_[id].cells.size(); ++position) {
      const CellId cell = slots_[id].cells[position];
      if (cell != kOutside) occurrences_[cell].push_back({id, position});
    }
    equate_positions(slots_[id]);
    trail_.clear();
  }
  propagate_at_root(deadline);
}

// Those that are excluded, or too like a placed entry.
void Domains::drop_forbidden_words(SlotId id, Deadline& deadline) {
  const std::size_t length = slots_[id].cells.size();
  for (const Spelling& word : problem_->excluded) {
    if (word.size() == length) drop_matching(id, word, 0);
    charge(deadline);
  }
  if (!slots_[id].is_inside) return;
  for (const Spelling& entry : problem_->placed) {
    if (!problem_->allow_repeats && entry.size() == length) drop_matching(id, entry, 0);
    drop_sharing_a_run(id, entry);
    charge(deadline);
  }
}

Domains Domains::assuming(std::span<const Assumption> assumptions) const {
  Domains copy = *this;
  if (!is_consistent_) return copy;
  for (const auto& [cell, letters] : assumptions) copy.restrict(cell, letters);
  Deadline never;
  copy.propagate_at_root(never);
  return copy;
}

Domains Domains::at_least(int min_score) const {
  Domains copy = *this;
  if (!is_consistent_) return copy;
  for (SlotId id = 0; id < std::ssize(slots_); ++id) {
    if (slots_[id].is_inside) copy.require_score(id, std::min(min_score, best_score(id)));
    copy.trail_.clear();
  }
  Deadline never;
  copy.propagate_at_root(never);
  return copy;
}

Domains Domains::keeping(const std::function<std::vector<Block>(SlotId)>& words,
                         Deadline& deadline) const {
  Domains copy = *this;
  for (SlotId id = 0; id < std::ssize(slots_); ++id) {
    const std::vector<Block> kept = words(id);
    copy.keep(id, [&](std::uint32_t block) { return kept[block]; });
    copy.trail_.clear();
  }
  copy.propagate_at_root(deadline);
  return copy;
}

std::uint64_t Domains::word_count() const {
  std::uint64_t words = 0;
  for (const Slot& slot : slots_) words += slot.size;
  return words;
}

void Domains::propagate_at_root(Deadline& deadline) {
  vectorised([&](auto) {
    // Nothing is undone at the root, so the trail need not grow.
    for (; is_consistent_ && !queue_.empty(); trail_.clear()) {
      charge(deadline);
      is_consistent_ = revise(dequeue(), deadline);
    }
  });
}

// Keeps the words in keep(block), and returns whether any was removed.
template <class Keep>
bool Domains::filter(Slot& slot, Keep keep) {
  const std::uint64_t was_live = slot.live_blocks;
  std::uint64_t live = 0, lost = 0;
  steps_ += 2 * was_live;
  std::uint32_t* const order = slot.order.data();
  Block* const blocks = slot.blocks.data();
  // No branch here could be predicted, so there is none.
  Trail::Entry* end = trail_.make_room(was_live);
  for (std::size_t at = 0; at < was_live; ++at) {
    const std::uint32_t block = order[at];
    const Block was = blocks[block], is = blocks[block] = was & keep(block);
    *end = {&blocks[block], was};
    end += is != was;
    lost += std::popcount(was ^ is);
    order[at] = std::exchange(order[live], block);
    live += is != 0;
  }
  trail_.end_at(end);
  if (live != slot.live_blocks) trail_.set(slot.live_blocks, live);
  if (lost) trail_.set(slot.size, slot.size - lost);
  return lost != 0;
}

// The same for a reason other than the slot's cells, to be propagated to them.
template <class Keep>
void Domains::keep(SlotId id, Keep words) {
  if (!filter(slots_[id], words)) return;
  slots_[id].lost_words = true;
  enqueue(id);
}

// Unites the bitsets of the letters that stay or of those that go, whichever are fewer.
bool Domains::filter_position(Slot& slot, std::size_t position, LetterSet letters) {
  const LetterSet gone = slot.applied[position] & ~letters;
  const bool by_gone = std::popcount(gone) < std::popcount(letters);
  std::array<const Block*, kMaxAlphabet> rows;
  std::size_t count = 0;
  for (LetterSet rest = by_gone ? gone : letters; rest; rest &= rest - 1) {
    rows[count++] = slot.bucket->supports(position, std::countr_zero(rest));
  }
  trail_.set(slot.applied[position], letters);
  const Block flip = by_gone ? ~Block{0} : 0;
  if (count == 1)
    return filter(slot, [=, row = rows[0]](std::uint32_t block) { return row[block] ^ flip; });
  return filter(slot, [&](std::uint32_t block) {
    Block words = 0;
    for (std::size_t row = 0; row < count; ++row) words |= rows[row][block];
    return words ^ flip;
  });
}

// Drops the slot's words that have `run` from the position `from` on.
void Domains::drop_matching(SlotId id, std::span<const LetterSet> run, std::size_t from) {
  Slot& slot = slots_[id];
  for (std::size_t at = 0; at < run.size(); ++at) {
    if (!(run[at] & slot.applied[from + at])) return;
  }
  keep(id, [&](std::uint32_t block) {
    Block words = slot.blocks[block];
    for (std::size_t at = 0; at < run.size() && words; ++at) {
      words &= slot.bucket->supports(from + at, std::countr_zero(run[at]))[block];
    }
    return ~words;
  });
}

void Domains::drop_word(SlotId id, WordId word) {
  Slot& slot = slots_[id];
  Block& block = slot.blocks[word / 64];
  const Block bit = Block{1} << word % 64;
  if (!(block & bit)) return;
  trail_.set(block, block ^ bit);
  trail_.set(slot.size, slot.size - 1);
  if (!block) {
    trail_.set(slot.live_blocks, slot.live_blocks - 1);
    std::swap(*std::ranges::find(slot.order, word / 64), slot.order[slot.live_blocks]);
  }
  if (can_wait(id)) return;
  slot.lost_words = true;
  enqueue(id);
}

void Domains::drop_sharing_a_run(SlotId id, std::span<const LetterSet> entry) {
  if (!problem_->max_shared) return;
  const std::size_t run = problem_->max_shared + 1;
  for (std::size_t start = 0; start + run <= entry.size(); ++start) {
    for (std::size_t from = 0; from + run <= slots_[id].cells.size(); ++from)
      drop_matching(id, entry.subspan(start, run), from);
  }
}

// Applies the rules on repeats and shared letters to the other slots, now that this has one word.
void Domains::forbid_entry(SlotId owner, Deadline& deadline) {
  const Slot& own = slots_[owner];
  const WordId word = best_word(owner);
  for (SlotId id = 0; id < std::ssize(slots_); ++id) {
    if (id == owner || !slots_[id].is_inside) continue;
    if (!problem_->allow_repeats && slots_[id].bucket == own.bucket) drop_word(id, word);
    drop_sharing_a_run(id, own.applied);
    ++steps_;
    charge(deadline);
  }
}

// Whether the slot's one word is related to a placed entry, or to the word of an assigned slot.
bool Domains::has_relative(SlotId id) {
  const Family& own = family(id);
  for (SlotId other = 0; other < std::ssize(slots_); ++other) {
    if (slots_[other].is_assigned && slots_[other].size && own.is_related_to(family(other)))
      return true;
  }
  return problem_->is_related_to_placed(own);
}

// A slot that passes through a cell twice needs one letter at both positions.
void Domains::equate_positions(Slot& slot) {
  for (std::size_t position = 0; position < slot.cells.size(); ++position) {
    const std::size_t first =
        std::ranges::find(slot.cells, slot.cells[position]) - slot.cells.begin();
    if (first == position || slot.cells[position] == kOutside) continue;
    filter(slot, [&](std::uint32_t block) {
      Block words = 0;
      for (int letter = 0; letter < static_cast<int>(slot.bucket->alphabet_size); ++letter) {
        words |= slot.bucket->supports(first, letter)[block] &
                 slot.bucket->supports(position, letter)[block];
      }
      return words;
    });
  }
}

void Domains::restrict(CellId cell, LetterSet letters) {
  if (!(cells_[cell] & ~letters)) return;
  trail_.set(cells_[cell], cells_[cell] & letters);
  const bool is_slight = std::popcount(cells_[cell]) > kMaxEagerLetters;
  for (const Occurrence& occurrence : occurrences_[cell]) {
    if (!is_slight || !can_wait(occurrence.slot)) enqueue(occurrence.slot);
  }
}

bool Domains::can_wait(SlotId id) const { return is_lazy_ && slots_[id].size > kMaxEagerWords; }

void Domains::require_score(SlotId id, int min_score) {
  Slot& slot = slots_[id];
  const auto& scores = slot.bucket->scores;
  const std::size_t end =
      std::ranges::partition_point(scores, [=](Score score) { return score >= min_score; }) -
      scores.begin();
  keep(id, [=](std::uint32_t block) {
    return block < end / 64 ? ~Block{0} : block > end / 64 ? 0 : (Block{1} << end % 64) - 1;
  });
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
  steps_ += queue_.size();
  queue_.pop_back();
  return id;
}

bool Domains::propagate(Deadline& deadline) {
  bool is_consistent = true;
  is_lazy_ = true;
  vectorised([&](auto) {
    while (is_consistent && !queue_.empty()) {
      charge(deadline);
      is_consistent = revise(dequeue(), deadline);
    }
  });
  is_lazy_ = false;
  return is_consistent;
}

bool Domains::revise(SlotId id, Deadline& deadline) {
  Slot& slot = slots_[id];
  bool lost = std::exchange(slot.lost_words, false);
  changed_cells_.clear();
  for (std::size_t position = 0; position < slot.cells.size() && slot.size; ++position) {
    const CellId cell = slot.cells[position];
    if (cell == kOutside || slot.applied[position] == cells_[cell]) continue;
    changed_cells_.push_back(cell);
    lost |= filter_position(slot, position, cells_[cell]);
  }
  if (!slot.size) {
    slot.is_queued = false;
    failed_slot_ = id;
    return false;
  }
  if (lost) {
    slot.size <= kMaxWordsToScan ? find_support_by_word(slot) : find_support_by_letter(slot);
    for (std::size_t position = 0; position < slot.cells.size(); ++position) {
      if (slot.cells[position] == kOutside || support_[position] == slot.applied[position])
        continue;
      trail_.set(slot.applied[position], support_[position]);
      restrict(slot.cells[position], support_[position]);
    }
    steps_ += 40 * slot.cells.size();
  }
  slot.is_queued = false;  // Cleared last, so that its own changes do not queue it again.
  if (slot.size == 1 && slot.is_inside && !slot.is_assigned) {
    if (!problem_->allow_related && has_relative(id)) {
      failed_slot_ = id;
      return false;
    }
    trail_.set(slot.is_assigned, 1);
    forbid_entry(id, deadline);
  }
  return true;
}

void Domains::find_support_by_word(const Slot& slot) {
  support_.assign(slot.cells.size(), 0);
  for (const std::uint32_t block : slot.live()) {
    for (Block rest = slot.blocks[block]; rest; rest &= rest - 1) {
      const auto word = slot.bucket->word(64 * block + std::countr_zero(rest));
      for (std::size_t position = 0; position < word.size(); ++position)
        support_[position] |= singleton(word[position]);
    }
  }
}

void Domains::find_support_by_letter(Slot& slot) {
  support_ = slot.applied;
  for (std::size_t position = 0; position < slot.cells.size(); ++position) {
    if (slot.cells[position] == kOutside || is_singleton(support_[position])) continue;
    for (LetterSet rest = support_[position]; rest; rest &= rest - 1) {
      const int letter = std::countr_zero(rest);
      const Block* supports = slot.bucket->supports(position, letter);
      const auto has_support = [&](std::uint32_t block) {
        return slot.blocks[block] & supports[block];
      };
      std::uint32_t& residue = slot.residues[position * slot.bucket->alphabet_size + letter];
      if (has_support(residue)) continue;
      const auto live = slot.live();
      if (const auto found = std::ranges::find_if(live, has_support); found != live.end()) {
        residue = *found;
      } else {
        support_[position] &= ~singleton(letter);
      }
    }
  }
}

void Domains::undo(Mark mark) {
  trail_.undo(mark);
  for (const SlotId id : queue_) slots_[id].is_queued = slots_[id].lost_words = false;
  queue_.clear();
}

WordId Domains::best_word(SlotId id) const {
  const Slot& slot = slots_[id];
  const std::uint32_t block = std::ranges::min(slot.live());
  return 64 * block + std::countr_zero(slot.blocks[block]);
}

}  // namespace wordlace::crossword
