// A store of nogoods: sets of assignments that are proved to be in no fill.
//
// As with watched literals in SAT solvers, each nogood is watched through one assignment that does
// not hold yet, so most assignments visit no nogood.
#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "crossword/problem.hpp"

namespace wordlace::crossword {

class Nogoods {
 public:
  struct Assignment {
    CellId cell;
    LetterSet letter;
  };
  using Nogood = std::vector<Assignment>;

  // All are forgotten whenever they pass `max_bytes`.
  Nogoods(CellId cells, std::size_t max_bytes)
      : watching_(cells * kMaxAlphabet), max_bytes_(max_bytes) {}

  // Its last letter must be undone before anything more is placed.
  void add(Nogood nogood) {
    if (bytes_ > max_bytes_) {
      for (auto& nogoods : watching_) nogoods = std::vector<Nogood>();
      bytes_ = 0;
    }
    bytes_ += sizeof(Nogood) + nogood.capacity() * sizeof(Assignment);
    watching(nogood.back()).push_back(std::move(nogood));
  }

  // A nogood that the letter just placed in `cell` completes, or else nothing.
  std::span<const Assignment> completed_by(CellId cell, const auto& checker) {
    auto& nogoods = watching({cell, checker.letters(cell)});
    for (; !nogoods.empty(); nogoods.pop_back()) {
      const Assignment* absent = nullptr;
      for (const Assignment& assignment : nogoods.back()) {
        const LetterSet letters = checker.letters(assignment.cell);
        if (letters != assignment.letter) absent = &assignment;
        if (!(letters & assignment.letter)) break;  // It cannot hold before a backtrack.
      }
      if (!absent) return nogoods.back();
      watching(*absent).push_back(std::move(nogoods.back()));
    }
    return {};
  }

 private:
  std::vector<Nogood>& watching(Assignment assignment) {
    return watching_[assignment.cell * kMaxAlphabet + std::countr_zero(assignment.letter)];
  }

  std::vector<std::vector<Nogood>> watching_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
};

}  // namespace wordlace::crossword
