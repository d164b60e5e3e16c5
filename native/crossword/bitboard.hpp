// A set of a grid's cells, as a word of bits for each row, and the geometry of American patterns.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace wordlace::crossword {

constexpr int kMaxDesignSide = 32;

class Bitboard {
 public:
  using Row = std::uint32_t;

  explicit Bitboard(int height = 0) : height_(height) {}
  bool operator==(const Bitboard&) const = default;

  // The two rows beyond each edge can be read, and are empty.
  Row operator[](int row) const { return rows_[row + kMargin]; }
  Row& operator[](int row) { return rows_[row + kMargin]; }
  bool has(int row, int column) const { return (*this)[row] >> column & 1; }
  void set(int row, int column, bool value) {
    (*this)[row] = ((*this)[row] & ~(Row{1} << column)) | Row{value} << column;
  }

  int count() const {
    int cells = 0;
    for (int row = 0; row < height_; ++row) cells += std::popcount((*this)[row]);
    return cells;
  }

  bool contains(const Bitboard& other) const {
    for (int row = 0; row < height_; ++row) {
      if (other[row] & ~(*this)[row]) return false;
    }
    return true;
  }

  // Removes cells until each is in a run of three or more both ways: a morphological opening.
  void remove_short_runs() {
    Bitboard& open = *this;
    for (bool changed = true; changed;) {
      changed = false;
      for (int row = 0; row < height_; ++row) {
        const Row cells = open[row], middles = cells & cells << 1 & cells >> 1;
        const Row above = open[row - 1], below = open[row + 1];
        open[row] = (middles | middles << 1 | middles >> 1) &
                    ((above & open[row - 2]) | (above & below) | (below & open[row + 2]));
        changed |= open[row] != cells;
      }
    }
  }

  // The number of cells that can be reached from the first, by flood fill.
  int first_region_size() const {
    Bitboard reached(height_);
    int top = 0;
    while (top < height_ && !(*this)[top]) ++top;
    reached[top] = (*this)[top] & (~(*this)[top] + 1);
    for (bool grew = true; grew;) {
      grew = false;
      for (int row = top; row < height_; ++row) grew |= spread(reached, row);
      for (int row = height_ - 1; row >= top; --row) grew |= spread(reached, row);
    }
    return reached.count();
  }

  // Of the cells of a row that are not in the set, those that end no word that would otherwise go
  // on: cheater squares.
  Row cheaters(int row) const {
    const Row open = (*this)[row];
    return ~(open | (open << 1 & open >> 1) | ((*this)[row - 1] & (*this)[row + 1]));
  }

  // The lines and squares of four cells of the set that are anchored in a row.
  int count_clumps(int row) const {
    const Row cells = (*this)[row], pairs = cells & cells >> 1, stacked = cells & (*this)[row + 1];
    return std::popcount(pairs & pairs >> 2) + std::popcount(stacked & stacked >> 1) +
           std::popcount(stacked & (*this)[row - 1] & (*this)[row + 2]);
  }

  // The cells of a row that lie in a gap one cell wide, and so may be all that joins two regions.
  Row gaps(int row) const {
    const Row above = (*this)[row - 1], open = (*this)[row], below = (*this)[row + 1];
    const auto corner_is_cut = [&](Row beside, Row vertical, Row diagonal) {
      return ~(beside & vertical & diagonal);
    };
    const Row left = open << 1, right = open >> 1;
    const Row upper_left = corner_is_cut(left, above, above << 1);
    const Row upper_right = corner_is_cut(right, above, above >> 1);
    const Row lower_left = corner_is_cut(left, below, below << 1);
    const Row lower_right = corner_is_cut(right, below, below >> 1);
    const Row sideways = left & right & (upper_left | upper_right) & (lower_left | lower_right);
    const Row upright = above & below & (upper_left | lower_left) & (upper_right | lower_right);
    return open & (sideways | upright);
  }

 private:
  static constexpr int kMargin = 2;

  bool spread(Bitboard& reached, int row) const {
    const Row open = (*this)[row], before = reached[row];
    Row cells = (before | reached[row - 1] | reached[row + 1]) & open;
    for (Row last = before; cells != last;) {
      last = cells;
      cells |= (cells << 1 | cells >> 1) & open;
    }
    reached[row] = cells;
    return cells != before;
  }

  int height_;
  std::array<Row, kMaxDesignSide + 2 * kMargin> rows_{};
};

}  // namespace wordlace::crossword
