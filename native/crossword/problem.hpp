// A crossword as a constraint problem: cells are the variables, and each slot must spell a word.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "crossword/families.hpp"
#include "crossword/lexicon.hpp"

namespace wordlace::crossword {

using CellId = int;
using SlotId = int;
using Spelling = std::vector<LetterSet>;  // a singleton at each position
using Fill = std::vector<LetterSet>;      // a singleton for each cell

enum class Outcome { kFilled, kExhausted, kUndecided };

// A cell beyond the region being filled. It gets no letter.
constexpr CellId kOutside = -1;

struct Problem {
  // A slot that runs outside needs only some word that fits, and is exempt from the rules below.
  bool is_inside(SlotId slot) const { return std::ranges::count(slots[slot], kOutside) == 0; }

  bool is_related_to_placed(const Family& family) const {
    return std::ranges::any_of(placed_families,
                               [&](const Family& other) { return family.is_related_to(other); });
  }

  std::vector<LetterSet> cells;  // the letters that each may have
  std::vector<std::vector<CellId>> slots;
  std::vector<Spelling> excluded;  // from every slot
  std::vector<Spelling> placed;    // entries that stand already, and count under the rules
  bool allow_repeats = false;
  std::size_t max_shared = 0;  // the longest run of letters that two entries may share; 0 is any
  bool allow_related = true;
  RootFinder find_roots;  // empty unless related entries are forbidden or avoided
  std::vector<Family> placed_families;
};

}  // namespace wordlace::crossword
