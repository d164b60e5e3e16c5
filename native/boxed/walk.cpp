#include "boxed/walk.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <stdexcept>
#include <utility>

namespace wordlace::boxed {

// Short chains seldom meet a state twice. The largest table takes 32 MB.
DeadEnds::DeadEnds(int mark_count, std::size_t length)
    : bits_(length < 3 ? 1 : std::min(mark_count + static_cast<int>(length) - 2, 22)),
      entries_(static_cast<std::uint64_t*>(
          std::calloc(std::size_t{1} << bits_, sizeof(std::uint64_t)))) {
  if (!entries_) throw std::bad_alloc();
}

Walk::Walk(const WordGraph& graph, Coverage& coverage, std::size_t length, bool bridges)
    : graph_(graph),
      coverage_(coverage),
      length_(length),
      bridges_(bridges),
      path_(std::min(length, kMaxChainLength)),
      dead_ends_(std::popcount(graph.goal()), path_.size()) {
  if (length == 0 || length > kMaxChainLength) throw std::invalid_argument("bad chain length");
  frames_.reserve(length);
  if (length >= graph.opening_size()) frames_.push_back({0, 0, 0, graph.moves(0, 0), 0});
}

bool Walk::advance(Deadline& deadline) {
  if (frames_.empty()) return false;
  coverage_.prepare(length_ - std::max<std::size_t>(graph_.opening_size(), 1), deadline);
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    const std::size_t untried = frame.moves.size();
    const bool is_last = frames_.size() == length_;
    deadline.spend(std::exchange(unreported_, 0));  // Stopping here leaves the walk whole.
    const bool moved = is_last ? finish(frame) : descend(frame);
    unreported_ = 8 + untried - frame.moves.size();
    if (moved && !is_last) deadline.count_state();
    if (!moved) retreat();
    if (moved && is_last && (graph_.allows_padding() || !is_padded())) return true;
  }
  return false;
}

// Finds the frame's next move that completes the board.
bool Walk::finish(Frame& frame) {
  const Marks missing = graph_.goal() & ~frame.marks;
  const int budget = budget_after(frame.characters);
  const auto found = std::ranges::find_if(frame.moves, [&](const Edge& edge) {
    return (missing & ~edge.marks) == 0 && edge.shortest <= budget;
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

// Opens a frame for the next move that may lead to a solution.
bool Walk::descend(Frame& frame) {
  const std::size_t played = frames_.size();
  const std::size_t left = length_ - played;
  const bool may_bridge = bridges_ || played <= graph_.opening_size();
  while (!frame.moves.empty()) {
    const Edge& edge = frame.moves.front();
    frame.moves = frame.moves.subspan(1);
    const Marks marks = frame.marks | edge.marks;
    if (marks == frame.marks && !may_bridge) continue;
    if (!coverage_.may_finish(graph_.goal() & ~marks, edge.last, left)) continue;
    const LetterSet missing = graph_.all_letters() & ~marks;
    if (!missing) continue;  // A solution ends with the word that completes the board.
    const int characters = frame.characters + edge.shortest;
    const int budget = budget_after(characters);
    const int repeats =
        graph_.is_linked() ? static_cast<int>(left) : 0;  // each word's first letter
    if (std::popcount(missing) + repeats > budget) continue;
    if (dead_ends_.holds(DeadEnds::state(marks, edge.last, left), budget)) continue;
    path_[played - 1] = &edge;
    frames_.push_back({marks, edge.last, characters, graph_.moves(played, edge.last), found_});
    return true;
  }
  return false;
}

void Walk::retreat() {
  const Frame frame = frames_.back();
  frames_.pop_back();
  const int budget = budget_after(frame.characters);
  if (frame.found_before != found_ || budget < 0) return;
  dead_ends_.add(DeadEnds::state(frame.marks, frame.last, length_ - frames_.size()), budget);
}

// Whether the path is still a solution without one of its words. The rest must link, so that is the
// first word, or one that ends as it begins. The last completes the board, and so is needed.
bool Walk::is_padded() const {
  for (std::size_t spare = graph_.opening_size(); spare + 1 < length_; ++spare) {
    if (spare > 0 && path_[spare]->first != path_[spare]->last) continue;
    Marks rest = 0;
    for (std::size_t at = 0; at < length_; ++at) rest |= at == spare ? 0 : path_[at]->marks;
    if (rest == graph_.goal()) return true;
  }
  return false;
}

int Walk::budget_after(int characters) const {
  return max_characters_ == kAnyCharacters ? kAnyCharacters : max_characters_ - characters;
}

}  // namespace wordlace::boxed
