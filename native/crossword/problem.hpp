// A crossword as the engine sees it: slots, each a sequence of cells, which cross where they share
// one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "crossword/lexicon.hpp"

namespace wordlace::crossword {

using CellId = int;
using SlotId = int;
using Spelling = std::vector<Letters>;  // one letter at each place
using Fill = std::vector<Letters>;      // one letter for each cell

enum class Outcome { kFilled, kExhausted, kUndecided };

// A place beyond the region being filled. It gets no letter.
constexpr CellId kOutside = -1;

struct Problem {
  // A slot that runs outside needs only some word that fits, and is exempt from the rules below.
  bool is_whole(SlotId slot) const { return std::ranges::count(slots[slot], kOutside) == 0; }

  std::vector<Letters> cells;  // the letters that each may have
  std::vector<std::vector<CellId>> slots;
  std::vector<Spelling> excluded;  // from every slot
  std::vector<Spelling> placed;    // entries that stand already, and count under the two rules
  bool allow_repeats = false;
  std::size_t max_shared = 0;  // the longest run of letters that two entries may share; 0 is any
};

}  // namespace wordlace::crossword
