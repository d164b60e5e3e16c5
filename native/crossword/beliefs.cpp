// The sum-product updates, one slot at a time, and the domains that they narrow.
#include "crossword/beliefs.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <stdexcept>
#include <utility>

namespace wordlace::crossword {
namespace {

// Further sweeps change little, or else lock on to one guess.
constexpr int kSweeps = 4;
// No letter is ruled out altogether. 64 of these multiply to a number that a double holds.
constexpr double kMinMessage = 1e-4;
constexpr std::uint64_t kStepsPerLetter = 3;

double weight_of(std::span<const Letter> word, const double* messages, std::size_t alphabet_size) {
  double weight = 1;
  for (const Letter letter : word) weight *= messages[letter], messages += alphabet_size;
  return weight;
}

}  // namespace

Beliefs::Beliefs(const Domains& domains, Deadline& deadline)
    : domains_(domains), alphabet_size_(domains.lexicon().alphabet_size()) {
  for (const Domains::Slot& slot : domains.slots())
    outgoing_.emplace_back(slot.cells.size() * alphabet_size_, 1);
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (SlotId id = 0; id < std::ssize(outgoing_); ++id) update(id, deadline);
  }
}

// What the other slots make of each letter of this one.
Beliefs::Messages Beliefs::incoming(SlotId id) const {
  Messages messages(outgoing_[id].size(), 1);
  for (std::size_t first = 0; const CellId cell : domains_.slots()[id].cells) {
    const auto own =
        std::span(messages).subspan(std::exchange(first, first + alphabet_size_), alphabet_size_);
    if (cell == kOutside) continue;
    for (const auto [other, position] : domains_.occurrences(cell)) {
      if (other == id) continue;
      for (std::size_t letter = 0; letter < alphabet_size_; ++letter)
        own[letter] = std::max(own[letter] * outgoing_[other][position * alphabet_size_ + letter],
                               kMinMessage);
    }
  }
  return messages;
}

void Beliefs::update(SlotId id, Deadline& deadline) {
  const Domains::Slot& slot = domains_.slots()[id];
  deadline.spend(kStepsPerLetter * slot.size * slot.cells.size());
  const Messages in = incoming(id);
  Messages& out = outgoing_[id];
  std::ranges::fill(out, 0);
  for (const WordId each : domains_.words(id)) {
    const auto word = slot.bucket->word(each);
    const double weight = weight_of(word, in.data(), alphabet_size_);
    for (std::size_t at = 0; at < word.size(); ++at) out[at * alphabet_size_ + word[at]] += weight;
  }
  // A message to a cell leaves out what came from it, and its largest value is 1.
  std::ranges::transform(out, in, out.begin(), std::divides());
  for (std::size_t first = 0; first < out.size(); first += alphabet_size_) {
    const auto message = std::span(out).subspan(first, alphabet_size_);
    for (const double largest = std::ranges::max(message); double& value : message)
      value /= largest;
  }
}

Domains Beliefs::likely_words(const std::vector<double>& ratios, Deadline& deadline) const {
  if (ratios.size() != outgoing_.size()) throw std::invalid_argument("not a ratio for each slot");
  return domains_.keeping(
      [&](SlotId id) {
        const Domains::Slot& slot = domains_.slots()[id];
        deadline.spend(kStepsPerLetter * slot.size * slot.cells.size());
        const Messages in = incoming(id);
        const std::vector<WordId> words = domains_.words(id);
        std::vector<double> weights;
        for (const WordId word : words)
          weights.push_back(weight_of(slot.bucket->word(word), in.data(), alphabet_size_));
        const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) /
                            static_cast<double>(words.size());
        const double least = std::min(ratios[id] * mean, std::ranges::max(weights));
        std::vector<Block> kept(slot.blocks.size());
        for (std::size_t at = 0; at < words.size(); ++at)
          kept[words[at] / 64] |= Block{weights[at] >= least} << words[at] % 64;
        return kept;
      },
      deadline);
}

}  // namespace wordlace::crossword
