#include "boxed/character_search.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <stdexcept>
#include <utility>

namespace wordlace::boxed {
namespace {

// Far more than the rounding errors of the prices, and far less than a character.
constexpr double kTolerance = 1e-3;
// Reaching an item takes at most a longest word to each letter on the way.
constexpr double kMaxPrice = (kMaxLetters + 1) * UINT8_MAX;
// Weighted IDA* allows this much slack at the root, and the rest as the letters are gained.
constexpr double kRootSlack = 1;
constexpr std::uint64_t kStepsPerState = 50;

}  // namespace

CharacterSearch::CharacterSearch(const WordGraph& graph, Deadline& deadline)
    : graph_(graph), opened_{graph.goal(), kStart, 0} {
  if (!graph.is_linked()) throw std::invalid_argument("the words must be linked");
  for (std::size_t played = 0; played < graph.opening_size(); ++played) {
    const Edge& edge = graph.moves(played, 0).front();
    opening_.push_back(graph.members(edge).front());
    opened_ = {opened_.missing & ~edge.items, edge.last, opened_.budget - edge.shortest};
  }
  const std::vector<Move> moves = all_moves(deadline);
  const DualPrices prices = dual_prices(moves, opened_.missing, opened_.last, kMaxPrice, deadline);
  price_.emplace(32, [&](int item) { return prices.items[item]; });
  potentials_ = prices.potentials;
  for (const Move& move : moves) {
    deadline.spend(10);
    const double price = (*price_)(move.gains) + potentials_[move.last] - potentials_[move.first];
    const float rounded_down = std::nextafter(static_cast<float>(move.cost - price), -1.0f);
    moves_from_[move.first].push_back({rounded_down, move});
    longest_move_ = std::max<int>(longest_move_, move.cost);
  }
  for (auto& from_one_letter : moves_from_) {
    deadline.spend(100 * from_one_letter.size());
    std::ranges::stable_sort(from_one_letter, {}, &PricedMove::reduced_cost);
  }
}

std::vector<Move> CharacterSearch::all_moves(Deadline& deadline) const {
  std::vector<Move> moves;
  moves.reserve(graph_.edges().size() + kMaxLetters);
  for (std::uint32_t index = 0; const Edge& edge : graph_.edges()) {
    deadline.spend(2);
    const ItemSet gains = edge.items & opened_.missing & ~(1u << edge.first);
    moves.push_back({gains, index++, edge.first, edge.last, edge.shortest});
  }
  for (Letter first = 0; first < graph_.letter_count() && opening_.empty(); ++first) {
    moves.push_back({1u << first, 0, kStart, first, 0});
  }
  return moves;
}

CharacterSearch::State CharacterSearch::root(int characters) const {
  return {opened_.missing, opened_.last, opened_.budget + std::min(characters, kNoCharacterLimit)};
}

int CharacterSearch::lower_bound() const {
  return static_cast<int>(std::ceil(bound(opened_) - kTolerance)) - opened_.budget;
}

auto CharacterSearch::find(int characters, Deadline& deadline) -> std::optional<Chain> {
  return chain_of(finish(root(characters), 1, dead_ends_, deadline));
}

auto CharacterSearch::guess(int characters, Deadline& deadline) const -> std::optional<Chain> {
  const State start = root(characters);
  const double weight = std::max(1.0, (start.budget - kRootSlack) / std::max(1.0, bound(start)));
  TranspositionTable given_up;
  return chain_of(finish(start, weight, given_up, deadline));
}

auto CharacterSearch::chain_of(const std::optional<std::vector<Move>>& moves) const
    -> std::optional<Chain> {
  if (!moves) return std::nullopt;
  Chain chain = opening_;
  for (const Move& move : *moves) {
    if (move.first != kStart) chain.push_back(graph_.members(graph_.edges()[move.edge]).front());
  }
  return chain;
}

// Returns the moves of some way to finish within the budget, by a depth-first search that prunes
// with `weight` times the bound. Only a weight of 1 is admissible, and so proves its dead ends.
// The stack is explicit, since a large budget allows thousands of bridges.
std::optional<std::vector<Move>> CharacterSearch::finish(State start, double weight,
                                                         TranspositionTable& dead_ends,
                                                         Deadline& deadline) const {
  const auto may_finish = [&](State state) {
    if (weight * bound(state) > state.budget + kTolerance || state.budget < 0) return false;
    if (is_final(state)) return !state.missing;
    return !dead_ends.is_dead_end(TranspositionTable::key(state.missing, state.last), state.budget);
  };
  struct Frame {
    State state;
    std::size_t tried;
  };
  if (!may_finish(start)) return std::nullopt;
  std::vector<Frame> frames{{start, 0}};
  while (!is_final(frames.back().state)) {
    const auto [state, tried] = frames.back();
    const std::span<const PricedMove> moves = moves_from_[state.last];
    const double slack = state.budget + kTolerance - bound(state);
    const auto is_affordable = [&](std::size_t i) {
      return i < moves.size() && moves[i].reduced_cost <= slack;
    };
    std::size_t next = tried;
    while (is_affordable(next) && !may_finish(state.after(moves[next].move))) ++next;
    deadline.spend(kStepsPerState + 2 * (next - tried));
    if (is_affordable(next)) {
      deadline.count_state();
      frames.back().tried = next + 1;
      frames.push_back({state.after(moves[next].move), 0});
    } else {
      dead_ends.add(TranspositionTable::key(state.missing, state.last), state.budget);
      frames.pop_back();
      if (frames.empty()) return std::nullopt;
    }
  }
  frames.pop_back();
  std::vector<Move> path;
  for (const auto& [state, tried] : frames) path.push_back(moves_from_[state.last][tried - 1].move);
  return path;
}

// A second depth-first search, in alphabetical order. It asks the first whether each state has a
// finish at all, and so enters only states that lie on a chain of the fewest characters.
class CharacterSearch::TieBreaker {
 public:
  TieBreaker(CharacterSearch& search, Score min_score, Deadline& deadline)
      : search_(search), min_score_(min_score), deadline_(deadline), chain_(search.opening_) {}

  const Chain& chain() const { return chain_; }

  bool extend(State state, std::size_t words_left) {
    if (search_.is_final(state)) return !state.missing && state.budget >= 0;
    const auto key = TranspositionTable::key(state.missing, state.last, words_left);
    if (state.budget > static_cast<int>(words_left) * search_.longest_move_) return false;
    if (state.budget <= 0 || dead_ends_.is_dead_end(key, state.budget)) return false;
    if (!search_.finish(state, 1, search_.dead_ends_, deadline_)) return false;
    const bool plays_word = state.last != kStart;
    for (const auto& [word, next] : options(state)) {
      if (plays_word) chain_.push_back(word);
      if (extend(next, words_left - plays_word)) return true;
      if (plays_word) chain_.pop_back();
    }
    dead_ends_.add(key, state.budget);
    return false;
  }

 private:
  struct Option {
    WordId word;  // or, from kStart, a letter
    State next;
  };

  std::vector<Option> options(State state) const {
    const WordGraph& graph = search_.graph_;
    const double slack = state.budget + kTolerance - search_.bound(state);
    std::vector<Option> found;
    for (const auto& [reduced_cost, move] : search_.moves_from_[state.last]) {
      if (reduced_cost > slack) break;
      deadline_.spend(kStepsPerState);
      const State next = state.after(move);
      if (search_.bound(next) > next.budget + kTolerance) continue;
      if (move.first == kStart) {
        found.push_back({move.last, next});
        continue;
      }
      const auto members = graph.members(graph.edges()[move.edge]);
      const auto word = std::ranges::find_if(
          members, [&](WordId id) { return graph.words()[id].score >= min_score_; });
      if (word != members.end() && graph.words()[*word].length == move.cost) {
        found.push_back({*word, next});
      }
    }
    std::ranges::sort(found, {}, &Option::word);
    return found;
  }

  CharacterSearch& search_;
  Score min_score_;
  Deadline& deadline_;
  Chain chain_;
  TranspositionTable dead_ends_;
};

auto CharacterSearch::earliest(int characters, std::size_t words, Score min_score,
                               Deadline& deadline) -> std::optional<Chain> {
  if (words < opening_.size()) return std::nullopt;
  TieBreaker search(*this, min_score, deadline);
  const std::size_t words_left = std::min(words - opening_.size(), kMaxChainLength);
  if (!search.extend(root(characters), words_left)) return std::nullopt;
  return search.chain();
}

}  // namespace wordlace::boxed
