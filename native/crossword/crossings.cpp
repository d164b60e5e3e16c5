#include "crossword/crossings.hpp"

#include <algorithm>
#include <span>

namespace wordlace::crossword {
namespace {

constexpr std::size_t kNoRivals = 0;  // a group that stays empty

bool share_a_run(std::span<const Letter> one, std::span<const Letter> other, std::size_t run) {
  for (std::size_t start = 0; start + run <= one.size(); ++start) {
    if (!std::ranges::search(other, one.subspan(start, run)).empty()) return true;
  }
  return false;
}

}  // namespace

bool Crossings::can_hold(const Domains& domains) {
  for (CellId cell = 0; cell < std::ssize(domains.cells()); ++cell) {
    const auto uses = domains.uses(cell);
    if (uses.size() > 2 || (uses.size() == 2 && uses[0].slot == uses[1].slot)) return false;
  }
  return true;
}

Crossings::Crossings(const Domains& domains, std::size_t max_bytes)
    : spare_(static_cast<std::uint32_t>(domains.slots().size())),
      sides_(domains.cells().size(), {{{spare_, 0}, {spare_, 0}}}),
      allowed_(2 * sides_.size(), ~Letters{0}),
      sizes_(spare_ + 1, 1),
      groups_(1),
      allow_repeats_(domains.problem().allow_repeats),
      max_shared_(domains.problem().max_shared),
      max_bytes_(max_bytes),
      trail_(2 * sides_.size() + 1) {
  const auto slots = domains.slots();
  for (std::uint32_t id = 0; id < spare_; ++id) {
    Slot& slot =
        slots_.emplace_back(Slot{nullptr, slots[id].shelf, {}, domains.words(id), kNoRivals});
    for (std::uint32_t place = 0; const CellId cell : slots[id].cells) {
      if (cell == kOutside) {
        slot.indexes.push_back(static_cast<std::uint32_t>(allowed_.size()));
        allowed_.resize(allowed_.size() + 2, ~Letters{0});
      } else {
        const bool side = sides_[cell][0].slot != spare_;
        sides_[cell][side] = {id, place};
        slot.indexes.push_back(2 * cell + side);
      }
      ++place;
    }
    if (slots[id].is_whole && (max_shared_ || !allow_repeats_)) {
      slot.group = max_shared_ ? 1 : slot.indexes.size();
      groups_.resize(std::max(groups_.size(), slot.group + 1));
      groups_[slot.group].push_back(id);
    }
  }
  start_patterns_anew();
}

bool Crossings::obeys_rules(CellId placed, std::uint32_t slot, Pattern* word) {
  for (const std::uint32_t id : groups_[slots_[slot].group]) {
    if (sizes_[id] > 1) continue;
    const Slot& other = slots_[id];
    if ((!allow_repeats_ && other.pattern == word) ||
        (max_shared_ &&
         share_a_run(slots_[slot].shelf->word(word->words()[0]),
                     other.shelf->word(other.pattern->words()[0]), max_shared_ + 1))) {
      clash_ = {placed, placed, id};
      return false;
    }
  }
  return true;
}

void Crossings::start_patterns_anew() {
  Fill placed;
  for (Mark mark = 0; mark < trail_size_; ++mark) placed.push_back(letters(trail_[mark].cell));
  patterns_ = {};
  for (std::uint32_t id = 0; id < spare_; ++id) {
    move(id, patterns_.intern(*slots_[id].shelf, slots_[id].words));
  }
  for (Mark mark = 0; mark < trail_size_; ++mark) {
    Change& change = trail_[mark];
    const auto [one, other] = sides_[change.cell];
    change.before = slots_[change.slot].pattern;
    move(change.slot, child(one.slot == change.slot ? one : other, placed[mark]));
  }
  max_bytes_ = std::max(max_bytes_, 2 * patterns_.bytes());  // Or it would do nothing else.
}

}  // namespace wordlace::crossword
