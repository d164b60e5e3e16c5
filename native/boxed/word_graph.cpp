#include "boxed/word_graph.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace wordlace::boxed {
namespace {

// For each word, finds its leader (the first member of its edge) by open-addressing hashing.
std::vector<WordId> find_leaders(std::span<const Word> words, std::span<const ItemSet> items,
                                 Deadline& deadline) {
  constexpr WordId kEmpty = UINT32_MAX;
  // A sparse table has few collisions, but a huge one is slow to clear.
  const int width = static_cast<int>(std::bit_width(words.size()));
  const int bits = width + (width > 20 ? 1 : 2);
  std::vector<WordId> table(std::size_t{1} << bits, kEmpty);
  const auto key = [&](WordId id) {
    return std::uint64_t{items[id]} << 16 | words[id].first << 8 | words[id].last;
  };
  std::vector<std::uint32_t> slots(words.size());
  for (WordId id = 0; id < words.size(); ++id) {
    deadline.spend(kStepsPerWord);
    std::size_t slot = key(id) * 0x9E3779B97F4A7C15 >> (64 - bits);
    while (table[slot] != kEmpty && key(table[slot]) != key(id)) slot = (slot + 1) % table.size();
    if (table[slot] == kEmpty || words[id].length < words[table[slot]].length) table[slot] = id;
    slots[id] = static_cast<std::uint32_t>(slot);
  }
  for (auto& slot : slots) {
    deadline.spend(kStepsPerWord);
    slot = table[slot];
  }
  return slots;
}

}  // namespace

WordGraph::WordGraph(int letter_count, std::vector<Word> words, Constraints constraints,
                     Deadline& deadline)
    : letter_count_(letter_count),
      words_(std::move(words)),
      constraints_(std::move(constraints)),
      goal_(all_letters()) {
  if (constraints_.required.size() > kMaxRequired)
    throw std::invalid_argument("too many required words");
  if (!constraints_.linked) {  // Every word then leads from one node to itself.
    for (Word& word : words_) word.first = word.last = 0;
  }
  std::vector<ItemSet> items(words_.size());
  std::ranges::transform(words_, items.begin(), &Word::letters);
  for (const std::string& text : constraints_.required) {
    const ItemSet item = goal_ + 1;
    items[find(text)] |= item;
    goal_ |= item;
  }
  deadline.spend(kStepsPerWord * words_.size());
  build_edges(items, deadline);
  for (const std::string& text : constraints_.opening) {
    const WordId id = find(text);
    const Word& word = words_[id];
    const auto begin = static_cast<std::uint32_t>(members_.size());
    opening_.push_back({items[id], word.first, word.last, word.length, begin, 1});
    members_.push_back(id);
  }
}

void WordGraph::build_edges(std::span<const ItemSet> items, Deadline& deadline) {
  const std::vector<WordId> leaders = find_leaders(words_, items, deadline);
  std::vector<std::uint32_t> cursor(words_.size());  // counting sort: sizes, then offsets
  for (const WordId leader : leaders) ++cursor[leader];

  edge_offsets_.assign(letter_count_ + 1, 0);
  edges_.reserve(words_.size());
  std::uint32_t begin = 0;
  for (WordId id = 0; id < words_.size(); ++id) {
    deadline.spend(kStepsPerWord);
    if (leaders[id] != id) continue;
    const Word& word = words_[id];
    edges_.push_back({items[id], word.first, word.last, word.length, begin, cursor[id]});
    begin += std::exchange(cursor[id], begin);
  }
  members_.resize(words_.size());
  for (WordId id = 0; id < words_.size(); ++id) members_[cursor[leaders[id]]++] = id;
  for (const Edge& edge : edges_) {
    deadline.spend(kStepsPerWord * edge.count);
    if (edge.count == 1) continue;
    std::ranges::sort(std::span(members_).subspan(edge.begin, edge.count), {},
                      [&](WordId id) { return std::pair(words_[id].length, id); });
  }
  for (const Edge& edge : edges_) ++edge_offsets_[edge.first + 1];
  std::partial_sum(edge_offsets_.begin(), edge_offsets_.end(), edge_offsets_.begin());
}

WordId WordGraph::find(const std::string& text) const {
  const auto found = std::ranges::lower_bound(words_, std::string_view(text), {}, &Word::text);
  if (found == words_.end() || found->text != text) throw std::invalid_argument("no word " + text);
  return static_cast<WordId>(found - words_.begin());
}

bool WordGraph::is_forced(const Word& word) const {
  return std::ranges::count(constraints_.opening, word.text) ||
         std::ranges::count(constraints_.required, word.text);
}

WordGraph WordGraph::at_least(Score min_score, Deadline& deadline) const {
  std::vector<Word> kept;
  kept.reserve(words_.size());
  for (const Word& word : words_) {
    deadline.spend(kStepsPerWord);
    if (word.score >= min_score || is_forced(word)) kept.push_back(word);
  }
  return {letter_count_, std::move(kept), constraints_, deadline};
}

WordGraph WordGraph::grouped(TextStore& texts, Deadline& deadline) const {
  std::vector<Word> labels;
  labels.reserve(edges_.size());
  for (const Edge& edge : edges_) {
    deadline.spend(kStepsPerWord * edge.count);
    std::vector<Word> group;
    for (const WordId id : members(edge)) {
      (is_forced(words_[id]) ? labels : group).push_back(words_[id]);
    }
    if (group.empty()) continue;
    std::ranges::stable_sort(group, std::greater{}, &Word::score);
    if (group.size() > 1) {
      std::string& label = texts.emplace_front(group.front().text);
      for (const Word& other : std::span(group).subspan(1)) (label += '/') += other.text;
      group.front().text = label;
    }
    labels.push_back(group.front());
  }
  std::ranges::sort(labels, [&](const Word& a, const Word& b) {
    deadline.spend(kStepsPerWord);
    return a.text < b.text;
  });
  return {letter_count_, std::move(labels), constraints_, deadline};
}

}  // namespace wordlace::boxed
