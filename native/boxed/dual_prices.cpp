// The method is the revised simplex with an explicit inverse, since there are under 60 rows. There
// is a column for every move, so it sifts: it solves over a few columns, adds those that the prices
// then favour, and repeats (Bixby and others, 1992).
#include "boxed/dual_prices.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include "subsets.hpp"

namespace wordlace::boxed {
namespace {

constexpr int kItemRows = 32;  // then a row for each node
constexpr int kRows = kItemRows + kNodes;
constexpr double kTolerance = 1e-7;
// Real boards take a few hundred. Stopping early weakens the bound, but leaves it valid.
constexpr int kMaxPivots = 5'000;

using Column = std::array<double, kRows>;

// A move's cost less its price.
class ReducedCosts {
 public:
  explicit ReducedCosts(const Column& duals)
      : duals_(duals), prices_(kItemRows, [&](int item) { return duals[item]; }) {}

  double operator()(const Move& move) const {
    return move.cost - prices_(move.gains) - duals_[kItemRows + move.last] +
           duals_[kItemRows + move.first];
  }

 private:
  const Column& duals_;
  SubsetSums<double> prices_;
};

// Minimises cost, where each row's sum is at least its right-hand side. Only the duals are wanted,
// so it does not record which columns are basic.
class Simplex {
 public:
  // The first basis buys each missing item at `max_price`, and has a surplus variable elsewhere.
  Simplex(ItemSet missing, Letter origin, double max_price) {
    for (int row = 0; row < kRows; ++row) {
      const bool is_missing = row < kItemRows && (missing >> row & 1);
      // Unequal right-hand sides keep the many degenerate pivots from cycling.
      const double perturbation = 1e-4 * (1 + std::fmod(row * std::sqrt(2.0), 1.0));
      inverse_[row][row] = is_missing ? 1 : -1;
      values_[row] = (is_missing || row == kItemRows + origin) + perturbation;
      duals_[row] = is_missing ? max_price : 0;
    }
  }

  const Column& duals() const { return duals_; }

  // Brings in the column with the least reduced cost (Dantzig's rule). False if none is negative.
  bool improve(std::span<const Move> moves) {
    const ReducedCosts reduced_cost(duals_);
    const auto row = static_cast<int>(std::ranges::min_element(duals_) - duals_.begin());
    double least = duals_[row];  // that of the row's surplus variable
    const Move* best = nullptr;
    for (const Move& move : moves) {
      if (const double cost = reduced_cost(move); cost < least) least = cost, best = &move;
    }
    if (least > -kTolerance) return false;
    Column direction{};
    const auto add = [&](int nonzero_row, double sign) {
      for (int i = 0; i < kRows; ++i) direction[i] += sign * inverse_[nonzero_row][i];
    };
    add(best ? kItemRows + best->first : row, -1);
    if (best) add(kItemRows + best->last, 1);
    for (ItemSet rest = best ? best->gains : 0; rest; rest &= rest - 1) {
      add(std::countr_zero(rest), 1);
    }
    return pivot(direction, least);
  }

 private:
  bool pivot(Column direction, double reduced_cost) {
    int leaving = -1;
    double step = std::numeric_limits<double>::infinity();
    for (int i = 0; i < kRows; ++i) {
      if (direction[i] > kTolerance && values_[i] < step * direction[i]) {
        leaving = i, step = values_[i] / direction[i];
      }
    }
    if (leaving < 0) return false;
    const double divisor = direction[leaving];
    direction[leaving] -= 1;
    const auto eliminate = [&](Column& column) {
      const double factor = column[leaving] / divisor;
      for (int i = 0; i < kRows && factor != 0; ++i) column[i] -= factor * direction[i];
      return factor;
    };
    eliminate(values_);
    for (int row = 0; row < kRows; ++row) duals_[row] += reduced_cost * eliminate(inverse_[row]);
    return true;
  }

  std::array<Column, kRows> inverse_{};  // of the basis, by columns
  Column values_;                        // of the basic variables
  Column duals_;
};

// For each pair of ends, appends the move with the most negative reduced cost, if any.
void sift(std::span<const Move> moves, const Column& duals, std::vector<Move>& columns) {
  struct Best {
    double cost = -kTolerance;
    const Move* move = nullptr;
  };
  std::array<Best, kNodes * kNodes> by_ends;
  const ReducedCosts reduced_cost(duals);
  for (const Move& move : moves) {
    Best& best = by_ends[move.first * kNodes + move.last];
    if (const double cost = reduced_cost(move); cost < best.cost) best = {cost, &move};
  }
  for (const Best& best : by_ends) {
    if (best.move) columns.push_back(*best.move);
  }
}

// Scales the duals down until no move is underpriced, whatever the simplex method left.
DualPrices make_feasible(std::span<const Move> moves, Column duals) {
  for (double& dual : duals) dual = std::max(dual, 0.0);
  const ReducedCosts reduced_cost(duals);
  double scale = 1;
  for (const Move& move : moves) {
    const double cost = reduced_cost(move);
    if (cost < 0 && move.first != kStart) scale = std::min(scale, move.cost / (move.cost - cost));
  }
  for (const Move& move : moves) {
    if (move.first == kStart) duals[kItemRows + kStart] -= std::min(reduced_cost(move), 0.0);
  }
  DualPrices prices;
  for (int row = 0; row < kRows; ++row) {
    (row < kItemRows ? prices.items[row] : prices.potentials[row - kItemRows]) = scale * duals[row];
  }
  return prices;
}

}  // namespace

DualPrices dual_prices(std::span<const Move> moves, ItemSet missing, Letter origin,
                       double max_price, Deadline& deadline) {
  Simplex simplex(missing, origin, max_price);
  std::vector<Move> columns;
  for (int pivots = 0, before = -1; pivots > before && pivots < kMaxPivots;) {
    deadline.spend(2 * moves.size());
    sift(moves, simplex.duals(), columns);
    for (before = pivots; pivots < kMaxPivots && simplex.improve(columns); ++pivots) {
      deadline.spend(2 * columns.size() + kRows * kRows);
    }
  }
  return make_feasible(moves, simplex.duals());
}

}  // namespace wordlace::boxed
