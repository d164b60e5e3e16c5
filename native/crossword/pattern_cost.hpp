// What a pattern of blocks costs: how an editor would see its shape, and how hard it is to fill.
#pragma once

#include <optional>
#include <vector>

#include "crossword/bitboard.hpp"
#include "crossword/slot_estimates.hpp"

namespace wordlace::crossword {

// The part of a design that stays the same while blocks move. Cells are in reading order.
struct Frame {
  int height, width;
  std::vector<std::vector<LetterSet>> letters;  // one set a cell, or several for a rebus
  std::vector<std::vector<LetterSet>> placed;   // entries that stand, whether or not they are words
  std::vector<float> block_costs;               // of a block in each cell
  std::vector<float> handicaps;                 // slack to take off each cell
};

// designing/american/taste.py explains each.
struct Taste {
  int max_words, max_blocks, longest_across, long_entries;
  float three_letter, cheater, clump, bottleneck, overlong, long_entry, difficulty;
};

struct PatternCost {
  float total() const { return shape + difficulty + faults; }

  float shape = 0, difficulty = 0;
  float faults = 0;  // for too many words or blocks, and for slots that no word fits
};

class PatternJudge {
 public:
  PatternJudge(const Frame& frame, const Taste& taste, SlotEstimates& estimates,
               Deadline& deadline);

  // Nothing if the open cells are not connected, or if they cost more than `limit`.
  std::optional<PatternCost> cost(const Bitboard& open, float limit);

 private:
  struct SlotCost {
    bool is_known = false, is_dead = false;
    float scarcity = 0, slack_per_cell = 0;
  };
  struct Tally {
    int words = 0, long_entries = 0;
    PatternCost cost;
  };

  const SlotCost& slot_cost(int first_cell, bool is_down, int length);
  void add_slot(int first_cell, bool is_down, int length, Tally& tally);
  void add_slots(const Bitboard& open, Tally& tally);
  void add_blocks(const Bitboard& open, Tally& tally) const;
  float crowding();
  int count_bottlenecks(const Bitboard& open) const;

  const Frame& frame_;
  const Taste& taste_;
  SlotEstimates& estimates_;
  Deadline& deadline_;
  std::vector<SlotCost> slot_costs_;
  std::vector<float> is_empty_, slack_, window_sums_;  // by cell
};

}  // namespace wordlace::crossword
