#include "boxed/enumeration.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace wordlace::boxed {
namespace {

// A pipe's capacity on Linux.
constexpr std::size_t kBytesPerRead = 1 << 16;
// About a tenth of a second, so that scarce solutions are shown as they are found.
constexpr std::uint64_t kStepsPerRead = 50'000'000;
constexpr std::uint64_t kStepsPerChain = 32;

using Chain = std::span<const WordId>;

void write_line(const WordGraph& graph, Chain chain, std::string& text) {
  for (const WordId id : chain) {
    text += graph.words()[id].text;
    text += ' ';
  }
  text.back() = '\n';
}

int characters(const WordGraph& graph, Chain chain) {
  int sum = 0;
  for (const WordId id : chain) sum += graph.words()[id].length;
  return sum;
}

Score familiarity(const WordGraph& graph, Chain chain) {
  Score least = UINT8_MAX;
  for (const WordId id : chain) least = std::min(least, graph.words()[id].score);
  return least;
}

// The top k chains by fewest characters, kept by branch and bound.
class ShortestChains {
 public:
  ShortestChains(const WordGraph& graph, std::size_t capacity, Score max_score)
      : graph_(graph), capacity_(capacity), max_score_(max_score) {}

  // Adds the current path's chains, and tightens the search's bound to the worst entry.
  void add_path(DepthFirstSearch& search, Deadline& deadline) {
    Entry entry;
    for (const Edge* edge : search.path()) {
      entry.characters += edge->shortest;
      entry.chain.push_back(graph_.members(*edge).front());
    }
    try_members(search.path(), 0, entry, deadline);
    if (entries_.size() < capacity_) return;
    // Paths come in alphabetical order, so once past the worst entry they cannot win a tie.
    const Entry& worst = *entries_.rbegin();
    search.limit_characters(worst.characters - (entry.chain >= worst.chain ? 1 : 0));
  }

  std::string lines() const {
    std::string text;
    for (const Entry& entry : entries_) write_line(graph_, entry.chain, text);
    return text;
  }

 private:
  struct Entry {
    int characters = 0;
    std::vector<WordId> chain;
    // libc++ 16 has no <=> for a vector.
    bool operator<(const Entry& other) const {
      return characters != other.characters ? characters < other.characters : chain < other.chain;
    }
  };

  // Tries each word at `position` and later. Those positions hold their edges' first members, so
  // `entry` is the best that this branch can give.
  void try_members(std::span<const Edge* const> path, std::size_t position, Entry entry,
                   Deadline& deadline) {
    deadline.spend(kStepsPerChain);
    if (position == path.size()) {
      if (familiarity(graph_, entry.chain) <= max_score_) entries_.insert(std::move(entry));
      if (entries_.size() > capacity_) entries_.erase(std::prev(entries_.end()));
      return;
    }
    for (const WordId id : graph_.members(*path[position])) {
      entry.chain[position] = id;
      entry.characters = characters(graph_, entry.chain);
      if (entries_.size() == capacity_ && !(entry < *entries_.rbegin())) return;
      try_members(path, position + 1, entry, deadline);
    }
  }

  const WordGraph& graph_;
  std::size_t capacity_;
  Score max_score_;
  std::set<Entry> entries_;
};

}  // namespace

bool ChainEnumerator::advance(Deadline& deadline) {
  deadline.spend(kStepsPerChain);
  const auto path = search_.path();
  std::size_t position = choices_.size();
  while (position > 0 && choices_[position - 1] + 1 == path[position - 1]->count) --position;
  if (position > 0) {
    ++choices_[--position];
    std::fill(choices_.begin() + position + 1, choices_.end(), 0);
  } else {
    choices_.clear();
    if (!search_.advance(deadline)) return false;
    choices_.resize(path.size());
    chain_.resize(path.size());
  }
  for (; position < path.size(); ++position)
    chain_[position] = graph().members(*path[position])[choices_[position]];
  return true;
}

std::string ChainEnumerator::read(std::size_t max_lines, Deadline& deadline) {
  const std::uint64_t step_limit = deadline.spent() + kStepsPerRead;
  std::string text;
  try {
    for (std::size_t lines = 0; lines < max_lines && advance(deadline); ++lines) {
      write_line(graph(), chain_, text);
      if (text.size() >= kBytesPerRead || deadline.spent() >= step_limit) break;
    }
  } catch (const OutOfTime&) {
    if (text.empty()) throw;  // Otherwise the next read throws.
  }
  return text;
}

std::optional<std::string> rank_all(DepthFirstSearch search, std::size_t max_lines,
                                    Deadline& deadline) {
  const WordGraph& graph = search.graph();
  const std::size_t length = search.path().size();
  struct Rank {
    int key;  // descending familiarity, then ascending characters
    std::uint32_t index;
  };
  std::vector<Rank> ranks;
  std::vector<WordId> chains;
  try {
    for (ChainEnumerator enumerator(std::move(search)); enumerator.advance(deadline);) {
      if (ranks.size() == max_lines) return std::nullopt;
      const Chain chain = enumerator.chain();
      ranks.push_back({characters(graph, chain) - (familiarity(graph, chain) << 20),
                       static_cast<std::uint32_t>(ranks.size())});
      chains.insert(chains.end(), chain.begin(), chain.end());
    }
  } catch (const OutOfTime&) {  // The caller checks Deadline::missed.
  }
  const auto chain_of = [&](Rank rank) {
    return Chain(chains).subspan(rank.index * length, length);
  };
  std::ranges::sort(ranks, [&](Rank a, Rank b) {
    if (a.key != b.key) return a.key < b.key;
    return std::ranges::lexicographical_compare(chain_of(a), chain_of(b));
  });
  std::string text;
  for (const Rank rank : ranks) write_line(graph, chain_of(rank), text);
  return text;
}

std::string rank_shortest(DepthFirstSearch search, std::size_t count, Score max_score,
                          Deadline& deadline) {
  ShortestChains shortest(search.graph(), count, max_score);
  try {
    while (count > 0 && search.advance(deadline)) shortest.add_path(search, deadline);
  } catch (const OutOfTime&) {  // The caller checks Deadline::missed.
  }
  return shortest.lines();
}

}  // namespace wordlace::boxed
