// The forward checker's slow paths: setting up, the rules on repeats, and garbage collection.
#include "crossword/forward_checker.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <tuple>

namespace wordlace::crossword {
namespace {

constexpr std::size_t kNoGroup = 0;  // a group that stays empty
constexpr std::uint64_t kStepsPerRootWord = 20;

bool share_a_run(std::span<const Letter> one, std::span<const Letter> other, std::size_t run) {
  for (std::size_t start = 0; start + run <= one.size(); ++start) {
    if (!std::ranges::search(other, one.subspan(start, run)).empty()) return true;
  }
  return false;
}

}  // namespace

bool ForwardChecker::is_applicable(const Domains& domains) {
  for (CellId cell = 0; cell < std::ssize(domains.cells()); ++cell) {
    const auto occurrences = domains.occurrences(cell);
    if (occurrences.size() > 2 ||
        (occurrences.size() == 2 && occurrences[0].slot == occurrences[1].slot))
      return false;
  }
  return true;
}

ForwardChecker::ForwardChecker(const Domains& domains, std::size_t max_bytes, Deadline& deadline)
    : dummy_(static_cast<std::uint32_t>(domains.slots().size())),
      occurrences_(domains.cells().size(), {{{dummy_, 0}, {dummy_, 0}}}),
      allowed_(2 * occurrences_.size(), ~LetterSet{0}),
      sizes_(dummy_ + 1, 1),
      groups_(1),
      root_(domains),
      problem_(domains.problem()),
      families_(domains.lexicon(), problem_.find_roots),
      max_bytes_(max_bytes),
      trail_(2 * occurrences_.size() + 1) {
  const auto slots = domains.slots();
  const bool compares_all = problem_.max_shared || !problem_.allow_related;
  for (std::uint32_t id = 0; id < dummy_; ++id) {
    Slot& slot = slots_.emplace_back(Slot{nullptr, slots[id].bucket, {}, kNoGroup});
    for (std::uint32_t position = 0; const CellId cell : slots[id].cells) {
      if (cell == kOutside) {
        slot.indexes.push_back(static_cast<std::uint32_t>(allowed_.size()));
        allowed_.resize(allowed_.size() + 2, ~LetterSet{0});
      } else {
        const bool side = occurrences_[cell][0].slot != dummy_;
        occurrences_[cell][side] = {id, position};
        slot.indexes.push_back(2 * cell + side);
      }
      ++position;
    }
    if (slots[id].is_inside && (compares_all || !problem_.allow_repeats)) {
      slot.group = compares_all ? 1 : slot.indexes.size();
      groups_.resize(std::max(groups_.size(), slot.group + 1));
      groups_[slot.group].push_back(id);
    }
  }
  intern_roots(deadline);
}

bool ForwardChecker::obeys_rules(CellId placed, std::uint32_t slot, Pattern* word) {
  const LengthBucket& bucket = *slots_[slot].bucket;
  const WordId own = word->words()[0];
  const bool avoids_relatives = !problem_.allow_related && slots_[slot].group != kNoGroup;
  const Family* family = avoids_relatives ? &families_.of(bucket, own) : nullptr;
  const auto conflict_with = [&](std::uint32_t id) {
    conflict_ = {placed, placed, id};
    return false;
  };
  if (family && problem_.is_related_to_placed(*family)) return conflict_with(slot);
  for (const std::uint32_t id : groups_[slots_[slot].group]) {
    if (sizes_[id] > 1) continue;
    const Slot& other = slots_[id];
    if (!problem_.allow_repeats && other.pattern == word) return conflict_with(id);
    if (!problem_.max_shared && !family) continue;
    const WordId theirs = other.pattern->words()[0];
    if ((problem_.max_shared &&
         share_a_run(bucket.word(own), other.bucket->word(theirs), problem_.max_shared + 1)) ||
        (family && family->is_related_to(families_.of(*other.bucket, theirs)))) {
      return conflict_with(id);
    }
  }
  return true;
}

// In a large problem many slots have the same words, and comparing bitsets finds that far sooner.
void ForwardChecker::intern_roots(Deadline& deadline) {
  const auto slots = root_.slots();
  const auto by_words = [&](SlotId one, SlotId other) {
    return std::tie(slots[one].bucket->length, slots[one].blocks) <
           std::tie(slots[other].bucket->length, slots[other].blocks);
  };
  std::map<SlotId, Pattern*, decltype(by_words)> patterns(by_words);
  for (SlotId id = 0; id < std::ssize(slots); ++id) {
    Pattern*& pattern = patterns[id];
    if (!pattern) {
      deadline.spend(kStepsPerRootWord * slots[id].size);
      pattern = trie_.intern(*slots[id].bucket, root_.words(id));
    }
    move(id, pattern);
  }
  max_bytes_ = std::max(max_bytes_, 2 * trie_.bytes());
}

void ForwardChecker::rebuild_trie() {
  Fill placed;
  for (Mark mark = 0; mark < trail_size_; ++mark) placed.push_back(letters(trail_[mark].cell));
  trie_ = {};
  Deadline never(std::numeric_limits<double>::infinity(), [] {});
  intern_roots(never);
  for (Mark mark = 0; mark < trail_size_; ++mark) {
    Change& change = trail_[mark];
    const auto [one, other] = occurrences_[change.cell];
    change.before = slots_[change.slot].pattern;
    move(change.slot, child(one.slot == change.slot ? one : other, placed[mark]));
  }
  max_bytes_ = std::max(max_bytes_, 2 * trie_.bytes());  // Or it would be rebuilt at every node.
}

}  // namespace wordlace::crossword
