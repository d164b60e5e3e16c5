#include "boxed/depth_first_search.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

namespace wordlace::boxed {

DepthFirstSearch::DepthFirstSearch(const WordGraph& graph, PatternDatabase& database,
                                   std::size_t length, bool bridges)
    : graph_(graph),
      database_(database),
      length_(length),
      bridges_(bridges),
      path_(std::min(length, kMaxChainLength)) {
  if (length == 0 || length > kMaxChainLength) throw std::invalid_argument("bad chain length");
  frames_.reserve(length);
  if (length >= graph.opening_size()) frames_.push_back({0, 0, 0, graph.moves(0, 0), 0});
}

bool DepthFirstSearch::advance(Deadline& deadline) {
  if (frames_.empty()) return false;
  database_.prepare(length_ - std::max<std::size_t>(graph_.opening_size(), 1), deadline);
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    const std::size_t untried = frame.moves.size();
    const bool is_last = frames_.size() == length_;
    deadline.spend(std::exchange(pending_steps_, 0));  // It is safe to throw at this point.
    const bool moved = is_last ? try_last_word(frame) : descend(frame);
    pending_steps_ = 8 + untried - frame.moves.size();
    if (moved && !is_last) deadline.count_state();
    if (!moved) backtrack();
    if (moved && is_last && (graph_.allows_padding() || !is_padded())) return true;
  }
  return false;
}

// Finds the frame's next move that completes the board.
bool DepthFirstSearch::try_last_word(Frame& frame) {
  const ItemSet missing = graph_.goal() & ~frame.items;
  const int budget = budget_after(frame.characters);
  const auto found = std::ranges::find_if(frame.moves, [&](const Edge& edge) {
    return (missing & ~edge.items) == 0 && edge.shortest <= budget;
  });
  if (found == frame.moves.end()) {
    frame.moves = {};
    return false;
  }
  frame.moves = {found + 1, frame.moves.end()};
  path_.back() = &*found;
  ++found_;
  return true;
}

// Pushes a frame for the next move that may lead to a solution.
bool DepthFirstSearch::descend(Frame& frame) {
  const std::size_t played = frames_.size();
  const std::size_t left = length_ - played;
  const bool may_bridge = bridges_ || played <= graph_.opening_size();
  while (!frame.moves.empty()) {
    const Edge& edge = frame.moves.front();
    frame.moves = frame.moves.subspan(1);
    const ItemSet items = frame.items | edge.items;
    if (items == frame.items && !may_bridge) continue;
    if (!database_.may_finish(graph_.goal() & ~items, edge.last, left)) continue;
    const LetterSet missing = graph_.all_letters() & ~items;
    if (!missing) continue;  // A solution ends with the word that completes the board.
    const int characters = frame.characters + edge.shortest;
    const int budget = budget_after(characters);
    // Each further word repeats the last letter of the one before.
    const int repeats = graph_.is_linked() ? static_cast<int>(left) : 0;
    if (std::popcount(missing) + repeats > budget) continue;
    if (table_.is_dead_end(TranspositionTable::key(items, edge.last, left), budget)) continue;
    path_[played - 1] = &edge;
    frames_.push_back({items, edge.last, characters, graph_.moves(played, edge.last), found_});
    return true;
  }
  return false;
}

void DepthFirstSearch::backtrack() {
  const Frame frame = frames_.back();
  frames_.pop_back();
  const int budget = budget_after(frame.characters);
  // Chains of two words seldom reach a state twice.
  if (frame.found_before != found_ || budget < 0 || length_ < 3) return;
  table_.add(TranspositionTable::key(frame.items, frame.last, length_ - frames_.size()), budget);
}

// Whether the path is still a solution without one of its words. The rest must still link, so only
// the first word or a self-loop can be dropped. The last word is always needed.
bool DepthFirstSearch::is_padded() const {
  for (std::size_t skipped = graph_.opening_size(); skipped + 1 < length_; ++skipped) {
    if (skipped > 0 && path_[skipped]->first != path_[skipped]->last) continue;
    ItemSet rest = 0;
    for (std::size_t i = 0; i < length_; ++i) rest |= i == skipped ? 0 : path_[i]->items;
    if (rest == graph_.goal()) return true;
  }
  return false;
}

int DepthFirstSearch::budget_after(int characters) const {
  return max_characters_ == kNoCharacterLimit ? kNoCharacterLimit : max_characters_ - characters;
}

}  // namespace wordlace::boxed
