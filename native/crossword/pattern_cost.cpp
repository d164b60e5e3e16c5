#include "crossword/pattern_cost.hpp"

#include <algorithm>
#include <cmath>

namespace wordlace::crossword {
namespace {

constexpr int kLongEntry = 8;
// Faults cost enough that annealing ends without any, yet can pass through them while it is hot.
constexpr float kExtraWordCost = 6, kExtraBlockCost = 4, kDeadSlotCost = 40;
// A slot is scarce if it has few more good words than this.
constexpr float kFewWords = 12, kScarcityCost = 2.5;
// A grid fills only if every part of it does, so slack is summed over each square window of this
// side. A window costs the square of its shortfall from a comfortable sum.
constexpr int kWindow = 5;
constexpr float kComfortableSlack = 14, kCrowdingCost = 0.004f;
// A corner or a nook with one way in is no bottleneck unless it has more cells than this.
constexpr int kMaxNook = 4;

}  // namespace

PatternJudge::PatternJudge(const Frame& frame, const Taste& taste, SlotEstimates& estimates,
                           Deadline& deadline)
    : frame_(frame),
      taste_(taste),
      estimates_(estimates),
      deadline_(deadline),
      slot_costs_(2 * frame.letters.size() * (kMaxDesignSide + 1)),
      slack_(frame.letters.size()),
      window_sums_(frame.letters.size()) {
  for (const auto& cell : frame.letters)
    is_empty_.push_back(cell[0] == estimates.lexicon().all_letters());
}

std::optional<PatternCost> PatternJudge::cost(const Bitboard& open, float limit) {
  deadline_.spend(10 * slack_.size());
  Tally tally;
  add_slots(open, tally);
  add_blocks(open, tally);
  PatternCost& cost = tally.cost;
  cost.shape += taste_.long_entry * float(std::max(0, taste_.long_entries - tally.long_entries));
  cost.faults += kExtraWordCost * float(std::max(0, tally.words - taste_.max_words));
  cost.difficulty = taste_.difficulty * (cost.difficulty + crowding());
  if (cost.total() > limit || !tally.words || open.first_region_size() < open.count()) return {};
  cost.shape += taste_.bottleneck * float(count_bottlenecks(open));
  return cost.total() > limit ? std::nullopt : std::optional(cost);
}

const PatternJudge::SlotCost& PatternJudge::slot_cost(int first_cell, bool is_down, int length) {
  SlotCost& slot = slot_costs_[(2 * first_cell + is_down) * (kMaxDesignSide + 1) + length];
  if (slot.is_known) return slot;
  std::vector<LetterSet> pattern;
  float empty_cells = 0;
  for (int index = 0; index < length; ++index) {
    const int cell = first_cell + index * (is_down ? frame_.width : 1);
    pattern.insert(pattern.end(), frame_.letters[cell].begin(), frame_.letters[cell].end());
    empty_cells += is_empty_[cell];
  }
  if (empty_cells == 0 && std::ranges::count(frame_.placed, pattern)) return slot = {true};
  const auto [words, slack] = estimates_.of(pattern, deadline_);
  if (words == 0) return slot = {true, true};
  const float wanted = empty_cells == 0 ? 0 : kFewWords;
  const float scarcity = kScarcityCost * std::log((wanted + 1) / words + (empty_cells != 0));
  return slot = {true, false, std::max(scarcity, 0.f), slack / std::max(empty_cells, 1.f)};
}

void PatternJudge::add_slot(int first_cell, bool is_down, int length, Tally& tally) {
  const SlotCost& slot = slot_cost(first_cell, is_down, length);
  const int step = is_down ? frame_.width : 1;
  float empty_cells = 0;
  for (int index = 0, cell = first_cell; index < length; ++index, cell += step) {
    slack_[cell] += is_empty_[cell] * slot.slack_per_cell;
    empty_cells += is_empty_[cell];
  }
  const bool is_fill = empty_cells > 0;
  const bool is_overlong = is_fill && !is_down && length > taste_.longest_across;
  ++tally.words;
  tally.long_entries += is_fill && length >= kLongEntry && !is_overlong;
  tally.cost.shape += taste_.three_letter * (length == 3) + taste_.overlong * is_overlong;
  tally.cost.difficulty += slot.scarcity;
  tally.cost.faults += slot.is_dead ? kDeadSlotCost + float(length) : 0;
}

void PatternJudge::add_slots(const Bitboard& open, Tally& tally) {
  std::ranges::transform(frame_.handicaps, slack_.begin(), std::negate());
  for (int row = 0; row < frame_.height; ++row) {
    const Bitboard::Row cells = open[row];
    for (auto starts = cells & ~(cells << 1); starts; starts &= starts - 1) {
      const int column = std::countr_zero(starts);
      add_slot(row * frame_.width + column, false, std::countr_one(cells >> column), tally);
    }
    for (auto starts = cells & ~open[row - 1]; starts; starts &= starts - 1) {
      const int column = std::countr_zero(starts);
      int length = 1;
      while (open.has(row + length, column)) ++length;
      add_slot(row * frame_.width + column, true, length, tally);
    }
  }
}

void PatternJudge::add_blocks(const Bitboard& open, Tally& tally) const {
  const Bitboard::Row whole_row = ~Bitboard::Row{0} >> (kMaxDesignSide - frame_.width);
  Bitboard closed(frame_.height);
  for (int row = 0; row < frame_.height; ++row) closed[row] = ~open[row] & whole_row;
  int blocks = 0;
  for (int row = 0; row < frame_.height; ++row) {
    tally.cost.shape += taste_.clump * float(closed.count_clumps(row));
    tally.cost.shape += taste_.cheater * float(std::popcount(open.cheaters(row) & whole_row));
    for (auto rest = closed[row]; rest; rest &= rest - 1, ++blocks)
      tally.cost.shape += frame_.block_costs[row * frame_.width + std::countr_zero(rest)];
  }
  tally.cost.faults += kExtraBlockCost * float(std::max(0, blocks - taste_.max_blocks));
}

float PatternJudge::crowding() {
  const int width = frame_.width, cells = frame_.height * width;
  const int tall = std::min(kWindow, frame_.height), wide = std::min(kWindow, width);
  const int tops = cells - (tall - 1) * width;
  std::fill_n(window_sums_.begin(), tops, 0.f);
  for (int down = 0; down < tall; ++down) {
    for (int cell = 0; cell < tops; ++cell) window_sums_[cell] += slack_[cell + down * width];
  }
  float cost = 0;
  for (int first = 0; first < tops; first += width) {
    for (int left = first; left + wide <= first + width; ++left) {
      float shortfall = kComfortableSlack;
      for (int across = 0; across < wide; ++across) shortfall -= window_sums_[left + across];
      // Fewer windows cover the edges, so those that do count for more.
      const int edges = (1 + (first == 0 || first + width == tops)) *
                        (1 + (left == first || left + wide == first + width));
      if (shortfall > 0) cost += shortfall * shortfall * float(edges * edges);
    }
  }
  return kCrowdingCost * cost;
}

// The open cells that are the only way between two regions: the graph's articulation points.
int PatternJudge::count_bottlenecks(const Bitboard& open) const {
  const int others = open.count() - 1;
  int bottlenecks = 0;
  for (int row = 0; row < frame_.height; ++row) {
    for (auto gaps = open.gaps(row); gaps; gaps &= gaps - 1) {
      Bitboard without = open;
      without.set(row, std::countr_zero(gaps), false);
      const int reached = without.first_region_size();
      bottlenecks += std::min(reached, others - reached) > kMaxNook;
    }
  }
  return bottlenecks;
}

}  // namespace wordlace::crossword
