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

  // All are forgotten whenever they pass `max_bytes`.
  Nogoods(CellId cells, std::size_t max_bytes)
      : watching_(cells * kMaxAlphabet), max_bytes_(max_bytes) {}

  // Its last letter must be undone before anything more is placed.
  void add(Nogood nogood) {
    if (bytes_ > max_bytes_) {
      for (auto& nogoods : watching_) nogoods = std::vector<Nogood>();
      bytes_ = 0;
    }
    bytes_ += sizeof(Nogood) + nogood.capacity() * sizeof(Placing);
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
  std::vector<Nogood>& watching(Placing placing) {
    return watching_[placing.cell * kMaxAlphabet + std::countr_zero(placing.letter)];
  }

  std::vector<std::vector<Nogood>> watching_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
};

}  // namespace wordlace::crossword
