// The forward checker's slow paths: setting up, recomputation, and the rules on repeats.
#include "crossword/forward_checker.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

namespace wordlace::crossword {
namespace {

constexpr std::uint64_t kStepsPerRootWord = 20;
// One checker's states may take this share of the memory. All those of a 21 by 21 take 3 MB.
constexpr std::size_t kBytesPerStateByte = 128;

bool share_a_run(std::span<const Letter> one, std::span<const Letter> other, std::size_t run) {
  for (std::size_t start = 0; start + run <= one.size(); ++start) {
    if (!std::ranges::search(other, one.subspan(start, run)).empty()) return true;
  }
  return false;
}

}  // namespace

template <class Lanes>
ForwardChecker<Lanes>::ForwardChecker(const Domains& domains, std::size_t max_bytes,
                                      Deadline& deadline)
    : ForwardChecker(share(domains, max_bytes, deadline)) {}

template <class Lanes>
ForwardChecker<Lanes>::ForwardChecker(std::shared_ptr<Shared> shared)
    : shared_(std::move(shared)),
      wirings_(layout().wirings.data()),
      lane_count_(layout().places.size()),
      state_size_(shared_->root_state.size()),
      decisions_(cell_count()),
      // A cell is queued once when it has one letter. The slot that fails may queue its cells
      // again.
      queue_(2 * (decisions_.size() + Site::kPositions + kLanesPerVector)),
      new_words_(queue_.size()) {
  const std::size_t affordable =
      shared_->max_bytes / kBytesPerStateByte / (state_size_ * sizeof(Lane));
  const std::size_t kept =
      std::min(std::bit_ceil(decisions_.size() + 1), std::bit_floor(affordable));
  level_mask_ = std::max<std::size_t>(kept, 2) - 1;
  // Left uninitialised, levels that are never reached cost nothing.
  memory_.reset(new Lane[(level_mask_ + 2) * state_size_]);
  states_ =
      memory_.get() + (0 - reinterpret_cast<std::uintptr_t>(memory_.get())) % 64 / sizeof(Lane);
  recompute(0);
}

template <class Lanes>
auto ForwardChecker<Lanes>::share(const Domains& domains, std::size_t max_bytes, Deadline& deadline)
    -> std::shared_ptr<Shared> {
  const Problem& problem = domains.problem();
  std::shared_ptr<Shared> shared(new Shared{domains,
                                            SlotLayout(domains),
                                            {domains.lexicon(), problem.find_roots},
                                            max_bytes,
                                            problem.max_shared || !problem.allow_related,
                                            PatternTrie<Lane>(max_bytes),
                                            {},
                                            {}});
  shared->factors.assign(shared->layout.places.size(), 1);
  intern_roots(*shared, deadline);
  return shared;
}

// In a large problem many slots have the same words, and comparing bitsets finds that far sooner.
template <class Lanes>
void ForwardChecker<Lanes>::intern_roots(Shared& shared, Deadline& deadline) {
  const auto slots = shared.root.slots();
  const SlotLayout& layout = shared.layout;
  AlignedVector<Lane>& state = shared.root_state;
  state.assign(layout.places.size() + (layout.wirings.size() + 15) / 16 * 16, 0);
  const auto by_words = [&](SlotId one, SlotId other) {
    return std::tie(slots[one].bucket->length, slots[one].blocks) <
           std::tie(slots[other].bucket->length, slots[other].blocks);
  };
  std::map<SlotId, PatternId, decltype(by_words)> patterns(by_words);
  for (SlotId id = 0; id < std::ssize(slots); ++id) {
    PatternId& root = patterns[id];
    if (!root) {
      deadline.spend(kStepsPerRootWord * slots[id].size);
      root = shared.trie.intern(*slots[id].bucket, shared.root.words(id));
    }
    state[layout.places.size() + layout.first_lane[id] / kLanesPerVector] = root;
    // The domains are arc consistent, so both slots of a cell have the same letters there.
    for (std::uint32_t position = 0; position < slots[id].cells.size(); ++position) {
      if (slots[id].cells[position] == kOutside) continue;
      const LaneId lane = layout.first_lane[id] + position;
      state[layout.crossing(lane)] = state[lane] =
          (state[lane] & ~kLetters) + shared.trie[root].lanes()[position];
    }
  }
  shared.max_bytes = std::max(shared.max_bytes, 2 * shared.trie.bytes());
}

template <class Lanes>
void ForwardChecker<Lanes>::recompute(std::size_t level) {
  level_ = oldest_kept_ = 0;
  copy_state(shared_->root_state.data(), 0);
  while (level_ < level) assign(decisions_[level_].first, decisions_[level_].second);
}

template <class Lanes>
void ForwardChecker<Lanes>::follow(const ForwardChecker& sibling, std::size_t level) {
  std::copy_n(sibling.decisions_.begin(), level, decisions_.begin());
  if (level < sibling.oldest_kept_) return recompute(level);
  level_ = oldest_kept_ = level;
  copy_state(sibling.state_at(level), level);
}

template <class Lanes>
void ForwardChecker<Lanes>::collect_garbage() {
  shared_->trie.clear();
  Deadline never;
  intern_roots(*shared_, never);
  recompute(level_);
  // Or it would be rebuilt at every node.
  shared_->max_bytes = std::max(shared_->max_bytes, 2 * shared_->trie.bytes());
}

template <class Lanes>
void ForwardChecker<Lanes>::split(Site site) {
  const LengthBucket& bucket = *shared_->root.slots()[place(site.lane()).slot].bucket;
  // The letters that the cell had before the last decision.
  const Lane likely = state_at(level_ - (level_ > oldest_kept_))[site.lane()] & kLetters;
  shared_->trie.split(bucket, static_cast<PatternId>(pattern_at(site.vector())), site.position(),
                      likely);
}

template <class Lanes>
bool ForwardChecker<Lanes>::has_rival(Site site) {
  const Problem& problem = shared_->root.problem();
  const auto slots = shared_->root.slots();
  const auto pattern_of = [&](std::uint32_t id) {
    return pattern_at(layout().first_lane[id] / kLanesPerVector);
  };
  const auto word_of = [&](std::uint32_t id) { return pattern(pattern_of(id)).words()[0]; };
  const auto family_of = [&](std::uint32_t id) -> const Family& {
    return shared_->families.of(*slots[id].bucket, word_of(id));
  };
  const auto conflict_with = [&](std::uint32_t id) {
    conflict_ = {place(site.lane()).cell, place(site.lane()).cell, id};
    return true;
  };
  const std::uint32_t own = place(site.lane()).slot;
  if (!slots[own].is_inside || (problem.allow_repeats && !shared_->compares_words)) return false;
  if (!problem.allow_related && problem.is_related_to_placed(family_of(own)))
    return conflict_with(own);
  for (std::uint32_t other = 0; other < slots.size(); ++other) {
    if (other == own || !slots[other].is_inside) continue;
    if (!problem.allow_repeats && pattern_of(other) == pattern_of(own)) return conflict_with(other);
    if (!shared_->compares_words || pattern(pattern_of(other)).size > 1) continue;
    if ((problem.max_shared &&
         share_a_run(slots[own].bucket->word(word_of(own)),
                     slots[other].bucket->word(word_of(other)), problem.max_shared + 1)) ||
        (!problem.allow_related && family_of(own).is_related_to(family_of(other)))) {
      return conflict_with(other);
    }
  }
  return false;
}

template class ForwardChecker<PortableLanes<std::uint32_t>>;
template class ForwardChecker<PortableLanes<std::uint64_t>>;
#ifdef WORDLACE_HAS_X86_PATHS
template class ForwardChecker<Avx2Lanes>;
template class ForwardChecker<Avx512Lanes>;
#endif

}  // namespace wordlace::crossword
