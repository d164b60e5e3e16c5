// Lays the slots out in lanes, starting with a greedy cover of the cells.
#include "crossword/slot_layout.hpp"

#include <algorithm>
#include <bit>

namespace wordlace::crossword {
namespace {

constexpr LaneId kNoLane = ~LaneId{0};
constexpr std::size_t kMaxDummyLanes = 24;

std::size_t rounded_up(std::size_t lanes) { return (lanes + 15) / 16 * 16; }

std::size_t vectors_for(const Domains::Slot& slot) {
  return (slot.cells.size() + kLanesPerVector - 1) / kLanesPerVector;
}

}  // namespace

bool SlotLayout::is_applicable(const Domains& domains) {
  for (CellId cell = 0; cell < std::ssize(domains.cells()); ++cell) {
    const auto at = domains.occurrences(cell);
    if (at.size() != 1 && (at.size() != 2 || at[0].slot == at[1].slot)) return false;
  }
  std::size_t vectors = 0;
  for (const Domains::Slot& slot : domains.slots()) {
    if (slot.cells.size() > Site::kPositions) return false;
    vectors += vectors_for(slot);
  }
  return vectors * kLanesPerVector + kMaxDummyLanes <= kLaneIndexMask &&
         domains.lexicon().alphabet_size() <= kLetterBits<std::uint64_t>;
}

SlotLayout::SlotLayout(const Domains& domains)
    : first_lane(domains.slots().size(), kNoLane), cells(domains.cells().size()) {
  const auto slots = domains.slots();
  const auto add = [&](std::uint32_t id) {
    first_lane[id] = static_cast<LaneId>(places.size());
    for (std::uint32_t position = 0; const CellId cell : slots[id].cells) {
      const Site site(first_lane[id], position++);
      places.push_back({id, cell});
      if (cell == kOutside) continue;
      cells[cell].lanes[cells[cell].slot_count] = static_cast<LaneId>(site.lane());
      cells[cell].sites[cells[cell].slot_count++] = site;
    }
    places.resize(first_lane[id] + vectors_for(slots[id]) * kLanesPerVector, {id, kOutside});
  };
  const auto is_new = [&](CellId cell) { return cell != kOutside && !cells[cell].slot_count; };
  const auto dummy = static_cast<std::uint32_t>(slots.size());
  for (std::uint32_t id = 0; id < dummy; ++id) {
    if (std::ranges::any_of(slots[id].cells, is_new)) add(id);
  }
  scanned = static_cast<LaneId>(rounded_up(places.size()));
  for (std::uint32_t id = 0; id < dummy; ++id) {
    if (first_lane[id] == kNoLane) add(id);
  }
  // The last lane is the spare one. It holds rubbish, and so must never be scanned.
  places.resize(rounded_up(std::max<std::size_t>(places.size(), scanned) + 1), {dummy, kOutside});
  wire();
}

void SlotLayout::wire() {
  const auto spare = static_cast<LaneId>(places.size() - 1);
  wirings.resize(places.size() / kLanesPerVector);
  for (std::size_t at = 0; at < wirings.size(); ++at) {
    const std::size_t first = at * kLanesPerVector, next = first + kLanesPerVector;
    wirings[at].crossing.fill(spare);
    wirings[at].is_last = next == places.size() || places[next].slot != places[first].slot;
  }
  for (Cell& cell : cells) {
    if (cell.slot_count == 1) cell.lanes[1] = spare;
    for (std::uint32_t side = 0; side < cell.slot_count; ++side) {
      Wiring& wiring = wirings[cell.lanes[side] / kLanesPerVector];
      const std::uint32_t at = cell.lanes[side] % kLanesPerVector;
      wiring.sites[at] = cell.sites[side];
      wiring.sites[kLanesPerVector + at] = cell.sites[1 - side];
      wiring.crossing[at] = cell.lanes[1 - side];
      wiring.used |= static_cast<std::uint16_t>((cell.slot_count == 2 ? 0x101 : 1) << at);
      wiring.cells = static_cast<std::uint8_t>(wiring.used);
    }
  }
}

}  // namespace wordlace::crossword
