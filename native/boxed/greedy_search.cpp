// A greedy depth-first search over (items covered, last letter). It avoids dead ends with the word
// graph's strongly connected components. Within a component, a chain can play every word and stop
// at any letter, so only the choice of exits matters.
#include "boxed/greedy_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

#include "boxed/transposition_table.hpp"
#include "simd.hpp"

namespace wordlace::boxed {
namespace {

constexpr std::uint64_t kStepsPerState = 100;
// Above any move's gain: one for each new item, and a bonus of kMaxLetters for a required word.
constexpr int kMaxGain = 2 * 32;

// A set of states that may forget some, which costs only time.
class StateSet {
 public:
  bool contains(ItemSet items, int letter) const {
    return table_.is_dead_end(key(items, letter), 0);
  }
  void add(ItemSet items, int letter) { table_.add(key(items, letter), 0); }

 private:
  static TranspositionTable::Key key(ItemSet items, int letter) {
    return TranspositionTable::key(items, static_cast<Letter>(letter));
  }

  TranspositionTable table_;
};

class Components {
 public:
  explicit Components(const WordGraph& graph) : goal_(graph.goal()) {
    const int letters = graph.letter_count();
    std::array<LetterSet, kMaxLetters> reaches{};
    for (int letter = 0; letter < letters; ++letter) reaches[letter] = 1u << letter;
    for (const Edge& edge : graph.edges()) reaches[edge.first] |= 1u << edge.last;
    for (int via = 0; via < letters; ++via) {  // Warshall's transitive closure
      for (LetterSet& reached : reaches) reached |= reached >> via & 1 ? reaches[via] : 0;
    }
    for (int letter = 0; letter < letters; ++letter) {
      component_of_[letter] =
          static_cast<int>(std::ranges::find(reaches, reaches[letter]) - reaches.begin());
    }
    std::array<ItemSet, kMaxLetters> from{};
    for (const Edge& edge : graph.edges()) {
      from[edge.first] |= edge.items;
      Component& source = components_[component_of_[edge.first]];
      if (component_of_[edge.first] == component_of_[edge.last]) {
        source.internal |= edge.items;
      } else {
        source.exits.push_back(&edge);
      }
    }
    for (int letter = 0; letter < letters; ++letter) {
      for (LetterSet rest = reaches[letter]; rest; rest &= rest - 1) {
        components_[component_of_[letter]].reachable |= from[std::countr_zero(rest)];
      }
    }
  }

  // Whether some chain from `letter` covers every item that is not in `items`.
  bool can_finish(ItemSet items, Letter letter, Deadline& deadline) {
    const Component& here = components_[component_of_[letter]];
    items |= here.internal;
    if (items == goal_) return true;
    if ((items | here.reachable) != goal_ || dead_ends_.contains(items, component_of_[letter]))
      return false;
    deadline.spend(kStepsPerState + here.exits.size());
    for (const Edge* exit : here.exits) {
      if (can_finish(items | exit->items, exit->last, deadline)) return true;
    }
    dead_ends_.add(items, component_of_[letter]);
    return false;
  }

 private:
  struct Component {
    ItemSet internal = 0;   // the items on its own edges
    ItemSet reachable = 0;  // the items on all edges that are reachable from it
    std::vector<const Edge*> exits;
  };

  ItemSet goal_;
  std::array<int, kMaxLetters> component_of_{};
  std::array<Component, kMaxLetters> components_;
  StateSet dead_ends_;
};

class GreedySearch {
 public:
  GreedySearch(const WordGraph& graph, Deadline& deadline)
      : graph_(graph), deadline_(deadline), components_(graph) {}

  // `bridged_from` has the letters that the chain has left since it last gained an item. It
  // stops a cycle of bridges even if visited_ has forgotten them.
  bool extend(ItemSet items, Letter last, LetterSet bridged_from = 0) {
    if ((items & graph_.all_letters()) == graph_.all_letters()) return items == graph_.goal();
    if (chain_.size() >= graph_.opening_size()) {
      if ((bridged_from >> last & 1) || visited_.contains(items, last)) return false;
      visited_.add(items, last);
      bridged_from |= 1u << last;
    }
    deadline_.count_state();
    for (const Edge* edge : order_by_gain(graph_.moves(chain_.size(), last), items)) {
      if (!components_.can_finish(items | edge->items, edge->last, deadline_)) continue;
      chain_.push_back(graph_.members(*edge).front());
      const bool gains = edge->items & ~items;
      if (extend(items | edge->items, edge->last, gains ? 0 : bridged_from)) return true;
      chain_.pop_back();
    }
    return false;
  }

  const std::vector<WordId>& chain() const { return chain_; }

 private:
  // Required words come first, because completing the board without them ends the chain.
  std::vector<const Edge*> order_by_gain(std::span<const Edge> moves, ItemSet items) {
    deadline_.spend(kStepsPerState * (1 + moves.size()));
    const auto rank = [&](const Edge& edge) {
      const ItemSet gain = edge.items & ~items;
      return kMaxGain - std::popcount(gain) - (gain > graph_.all_letters() ? kMaxLetters : 0);
    };
    std::vector<const Edge*> order(moves.size());
    vectorised([&](auto) {  // a stable counting sort, with the instruction that counts bits
      std::array<std::size_t, kMaxGain + 2> starts{};
      for (const Edge& edge : moves) ++starts[rank(edge) + 1];
      std::partial_sum(starts.begin(), starts.end(), starts.begin());
      for (const Edge& edge : moves) order[starts[rank(edge)]++] = &edge;
    });
    return order;
  }

  const WordGraph& graph_;
  Deadline& deadline_;
  Components components_;
  StateSet visited_;
  std::vector<WordId> chain_;
};

}  // namespace

std::optional<std::vector<WordId>> any_chain(const WordGraph& graph, Deadline& deadline) {
  GreedySearch search(graph, deadline);
  if (!search.extend(0, 0)) return std::nullopt;
  return search.chain();
}

}  // namespace wordlace::boxed
