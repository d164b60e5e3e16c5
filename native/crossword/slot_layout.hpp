// Where the forward checker keeps each position of each slot: in a lane of some vector.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "crossword/domains.hpp"
#include "crossword/lanes.hpp"

namespace wordlace::crossword {

// Each slot has whole vectors to itself. Those of a few slots that hold every cell between them (in
// a grid, the Across ones) come first, so that variable ordering need scan no further.
struct SlotLayout {
  // What a lane is for.
  struct Place {
    std::uint32_t slot;
    CellId cell;
  };
  // A cell's lanes and sites. If it is in only one slot, the second lane is the spare one.
  struct Cell {
    std::array<LaneId, 2> lanes;
    std::array<Site, 2> sites;
    std::uint32_t slot_count;
  };

  // Whether the letters and slots fit the lanes, and, as in every grid, each cell has one place in
  // a slot or one in each of two.
  static bool is_applicable(const Domains& domains);

  explicit SlotLayout(const Domains& domains);

  LaneId crossing(std::size_t lane) const {
    return wirings[lane / kLanesPerVector].crossing[lane % kLanesPerVector];
  }

  std::vector<Wiring> wirings;     // by vector; the last are of a dummy slot
  std::vector<Place> places;       // by lane
  std::vector<LaneId> first_lane;  // by slot
  std::vector<Cell> cells;
  LaneId scanned = 0;  // how many lanes variable ordering scans, a multiple of 16

 private:
  void wire();
};

}  // namespace wordlace::crossword
