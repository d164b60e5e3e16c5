// The words that each slot can still have and the letters that each cell can, kept arc consistent.
//
// A slot's words are a sparse bitset, as in Compact-Table (Demeulenaere and others, 2016): only the
// blocks that still hold a word are visited. Every change goes on a trail, to be undone.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "crossword/problem.hpp"
#include "crossword/trail.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

class Domains {
 public:
  using Mark = std::size_t;
  using Assumption = std::pair<CellId, LetterSet>;

  struct Occurrence {
    SlotId slot;
    std::size_t position;
  };

  struct Slot {
    std::span<const std::uint32_t> live() const { return {order.data(), live_blocks}; }

    const LengthBucket* bucket;
    std::vector<CellId> cells;
    bool is_inside;
    std::vector<Block> blocks;
    std::vector<std::uint32_t> order;  // of the blocks, with the live ones first
    std::uint64_t live_blocks = 0;
    std::uint64_t size = 0;
    std::uint64_t is_assigned = 0;  // it has one word, already forbidden in the other slots
    std::vector<LetterSet>
        applied;  // at each position, the letters that its words were filtered to
    std::vector<std::uint32_t> residues;  // by position and letter, a block that last had support
    bool is_queued = false;
    bool lost_words = false;  // other than through its cells
  };

  // Establishes arc consistency. The lexicon must outlive the domains and their copies.
  Domains(const Lexicon& lexicon, Problem problem, Deadline& deadline);

  // A copy in which each of these cells keeps only these letters, propagated in turn. It is far
  // cheaper than new domains, so one problem can be searched under many assumptions.
  Domains assuming(std::span<const Assumption> assumptions) const;
  // A copy in which each slot keeps its words that score at least this, or else its best ones.
  Domains at_least(int min_score) const;

  // A copy in which each slot keeps only the words of the bitset `words(slot)`.
  Domains keeping(const std::function<std::vector<Block>(SlotId)>& words, Deadline& deadline) const;

  // False if that propagation left some slot without a word. Then only the failure may be read.
  bool is_consistent() const { return is_consistent_; }

  // These take effect at the next `propagate`.
  void restrict(CellId cell, LetterSet letters);
  void require_score(SlotId slot, int min_score);

  // False if some slot is left without a word. Then the only thing to do is `undo`. Unlike new
  // domains, these may stop short of arc consistency: a slight change to a large slot waits until a
  // greater one, at the latest until one of its cells has a single letter.
  // If the deadline passes, the cells still allow every fill, but nothing else may be relied on.
  bool propagate(Deadline& deadline);

  Mark mark() const { return trail_.size(); }
  void undo(Mark mark);

  const Lexicon& lexicon() const { return *lexicon_; }
  const Problem& problem() const { return *problem_; }
  std::span<const LetterSet> cells() const { return cells_; }
  std::span<const Slot> slots() const { return slots_; }
  std::span<const Occurrence> occurrences(CellId cell) const { return occurrences_[cell]; }
  // Summed over the slots. A search's memory starts at up to a few bytes for each.
  std::uint64_t word_count() const;
  WordId best_word(SlotId slot) const;
  int best_score(SlotId slot) const { return slots_[slot].bucket->scores[best_word(slot)]; }
  // The floors for `at_least` that `fill` does not reach, rising. Each is some word's score.
  std::vector<int> floors_above(const Fill& fill) const;
  std::vector<WordId> words(SlotId slot) const;
  // For each of those words, the logarithm of how many combinations of crossing words it leaves.
  std::vector<double> room(SlotId slot) const;
  // The family of the slot's best word.
  const Family& family(SlotId slot) { return families_.of(*slots_[slot].bucket, best_word(slot)); }

  // The slot that the last failure wiped out, and the cells whose changes did it.
  SlotId failed_slot() const { return failed_slot_; }
  std::span<const CellId> failed_cells() const { return changed_cells_; }

 private:
  void charge(Deadline& deadline) { deadline.spend(std::exchange(steps_, 0)); }
  void drop_forbidden_words(SlotId id, Deadline& deadline);
  void propagate_at_root(Deadline& deadline);
  template <class Keep>
  bool filter(Slot& slot, Keep keep);
  template <class Keep>
  void keep(SlotId id, Keep words);
  bool filter_position(Slot& slot, std::size_t position, LetterSet letters);
  void drop_matching(SlotId id, std::span<const LetterSet> run, std::size_t from);
  void drop_word(SlotId id, WordId word);
  void drop_sharing_a_run(SlotId id, std::span<const LetterSet> entry);
  void forbid_entry(SlotId owner, Deadline& deadline);
  bool has_relative(SlotId id);
  void equate_positions(Slot& slot);
  bool can_wait(SlotId id) const;
  void enqueue(SlotId slot);
  SlotId dequeue();
  bool revise(SlotId id, Deadline& deadline);
  void find_support_by_word(const Slot& slot);
  void find_support_by_letter(Slot& slot);

  const Lexicon* lexicon_;
  std::shared_ptr<const Problem> problem_;
  Families families_;
  std::vector<LetterSet> cells_;
  std::vector<Slot> slots_;
  std::vector<std::vector<Occurrence>> occurrences_;
  Trail trail_;
  std::vector<SlotId> queue_;
  std::vector<LetterSet> support_;
  std::vector<CellId> changed_cells_;
  SlotId failed_slot_ = -1;
  std::uint64_t steps_ = 0;  // not yet charged to a deadline
  bool is_consistent_ = true;
  bool is_lazy_ = false;  // during `propagate`
};

}  // namespace wordlace::crossword
