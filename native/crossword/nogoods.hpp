// Sets of placed letters that are proved to be in no fill.
//
// Each is watched through one of its letters that is not in place, so most placings look at none.
#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "crossword/crossings.hpp"

namespace wordlace::crossword {

class Nogoods {
 public:
  struct Placing {
    CellId cell;
    Letters letter;
  };
  using Nogood = std::vector<Placing>;

  explicit Nogoods(CellId cells) : watching_(cells * kMaxAlphabet) {}

  // Its last letter must be undone before anything more is placed.
  void add(Nogood nogood) {
    placings_ += nogood.size();
    if (placings_ > kMaxPlacings) {
      for (auto& nogoods : watching_) nogoods = std::vector<Nogood>();
      placings_ = nogood.size();
    }
    watching(nogood.back()).push_back(std::move(nogood));
  }

  // A nogood that the letter just placed in `cell` completes, or else nothing.
  std::span<const Placing> completed_by(CellId cell, const Crossings& crossings) {
    auto& nogoods = watching({cell, crossings.letters(cell)});
    for (; !nogoods.empty(); nogoods.pop_back()) {
      const Placing* absent = nullptr;
      for (const Placing& placing : nogoods.back()) {
        const Letters letters = crossings.letters(placing.cell);
        if (letters != placing.letter) absent = &placing;
        if (!(letters & placing.letter)) break;  // This one cannot come until the search backs up.
      }
      if (!absent) return nogoods.back();
      watching(*absent).push_back(std::move(nogoods.back()));
    }
    return {};
  }

 private:
  // About 100 MB, and some minutes of search. Then all are forgotten.
  static constexpr std::size_t kMaxPlacings = 1 << 22;

  std::vector<Nogood>& watching(Placing placing) {
    return watching_[placing.cell * kMaxAlphabet + std::countr_zero(placing.letter)];
  }

  std::vector<std::vector<Nogood>> watching_;
  std::size_t placings_ = 0;
};

}  // namespace wordlace::crossword
