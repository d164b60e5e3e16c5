// Counts every fill, by forward checking over remembered patterns.
//
// Arc consistency costs microseconds a node, which an exhaustive search does not earn back. Here a
// node is two look-ups and a few ANDs. It branches on the cell with about the fewest pairs of
// crossing words, as Orca does. The search splits into pieces, for threads or machines to share.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "crossword/domains.hpp"
#include "crossword/patterns.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

// Letters for some cells. The pieces of one split have no fill in common.
using Piece = std::vector<std::pair<CellId, Letters>>;

class Enumerator {
 public:
  // Whether each cell is in at most two slots, and twice in none. Every grid is so.
  static bool can_count(const Domains& domains);

  // The domains must be consistent. Patterns are forgotten whenever they pass `max_bytes`.
  Enumerator(const Domains& domains, std::size_t max_bytes);
  Enumerator(const Enumerator&) = delete;

  // At least `wanted` pieces, unless the search is smaller than that.
  std::vector<Piece> split(std::size_t wanted, Deadline& deadline);

  // Searches a piece until it ends, `max_nodes` are visited or the deadline passes. Returns the
  // fills met, and the pieces that hold all the others, the deepest first.
  std::pair<std::uint64_t, std::vector<Piece>> count(const Piece& piece, std::uint64_t max_nodes,
                                                     Deadline& deadline);

 private:
  // Where a cell is in a slot. A cell in only one has a spare slot, which allows anything.
  struct Side {
    std::uint32_t slot;
    std::uint32_t place;
  };
  struct Cell {
    std::array<Side, 2> sides;
    CellId id;
  };
  struct Branch {
    Cell cell;
    Letters untried;
    Letters letter;
    std::size_t trail_size;
    std::size_t open;
  };
  // A slot's pattern before it changed, and the places where the change left one letter.
  struct Change {
    std::uint32_t slot;
    Pattern* before;
    std::uint64_t forced;
  };

  Place& place(Side side) const { return current_[side.slot]->places()[side.place]; }
  Letters letters(const Cell& cell) const {
    return place(cell.sides[0]).letters & place(cell.sides[1]).letters;
  }

  void forget_patterns();
  bool go_to(const Piece& piece);
  bool assign(const Cell& cell, Letters letter);
  bool narrow(Side side, Letters letter);
  void undo(std::size_t trail_size);
  bool choose(Branch& branch);
  void search(const Piece& piece, std::uint64_t max_nodes, Deadline& deadline);
  std::vector<Piece> unsearched(Piece path) const;
  void rebuild(const Piece& piece);
  bool obeys_rules() const;

  std::vector<const Shelf*> shelves_;
  std::vector<std::vector<WordId>> words_;
  std::vector<std::vector<Side>> crossings_;                     // by slot and place
  std::vector<std::pair<std::uint32_t, std::uint32_t>> rivals_;  // slots that the rules keep apart
  std::vector<Cell> cells_;
  std::vector<Cell> open_;  // the cells, with those still undecided first
  bool allow_repeats_;
  std::size_t max_shared_;
  std::size_t max_bytes_;
  struct Spare {
    Pattern pattern;
    Place place;
  } spare_{{nullptr, {}}, {~Letters{0}, nullptr, 1}};
  Patterns patterns_;
  std::vector<Pattern*> roots_;
  std::vector<Pattern*> current_;
  std::vector<Branch> branches_;
  std::vector<Change> trail_;  // with room for every place to change
  std::size_t trail_size_ = 0;
  std::uint64_t found_ = 0;
};

}  // namespace wordlace::crossword
