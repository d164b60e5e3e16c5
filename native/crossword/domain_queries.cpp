// Reads the domains without changing them: a slot's words, the room that they leave, and floors.
#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <stdexcept>

#include "crossword/domains.hpp"

namespace wordlace::crossword {
namespace {

int score_in(const Fill& fill, const Domains::Slot& slot) {
  for (const std::uint32_t block : slot.live()) {
    Block words = slot.blocks[block];
    for (std::size_t at = 0; at < slot.cells.size() && words; ++at)
      words &= slot.bucket->supports(at, std::countr_zero(fill[slot.cells[at]]))[block];
    if (words) return slot.bucket->scores[64 * block + std::countr_zero(words)];
  }
  throw std::invalid_argument("no fill of these domains");
}

}  // namespace

std::vector<int> Domains::floors_above(const Fill& fill) const {
  int floor = 100;
  std::set<int> scores;
  for (SlotId id = 0; id < std::ssize(slots_); ++id) {
    if (!slots_[id].is_inside) continue;
    const int score = score_in(fill, slots_[id]);
    if (score < best_score(id)) floor = std::min(floor, score);
    const auto& all = slots_[id].bucket->scores;
    for (auto at = all.begin() + best_word(id); at != all.end();
         at = std::upper_bound(at, all.end(), *at, std::greater()))
      scores.insert(*at);
  }
  return {scores.upper_bound(floor), scores.end()};
}

std::vector<WordId> Domains::words(SlotId id) const {
  std::vector<WordId> ids;
  for (WordId first = 0; const Block block : slots_[id].blocks) {
    for (Block rest = block; rest; rest &= rest - 1) ids.push_back(first + std::countr_zero(rest));
    first += 64;
  }
  return ids;
}

std::vector<double> Domains::room(SlotId id) const {
  const Slot& slot = slots_[id];
  const std::vector<WordId> ids = words(id);
  std::vector<double> room(ids.size());
  for (std::size_t position = 0; position < slot.cells.size(); ++position) {
    if (slot.cells[position] == kOutside) continue;
    for (const Occurrence& crossing : occurrences_[slot.cells[position]]) {
      if (crossing.slot == id) continue;
      std::array<double, kMaxAlphabet> supports{};
      for (const WordId word : words(crossing.slot))
        ++supports[slots_[crossing.slot].bucket->word(word)[crossing.position]];
      for (std::size_t at = 0; at < ids.size(); ++at)
        room[at] += std::log(supports[slot.bucket->word(ids[at])[position]]);
    }
  }
  return room;
}

}  // namespace wordlace::crossword
