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
std::vector<WordId> find_leaders(std::span<const Word> words, std::span<const ItemSet> items) {
  constexpr WordId kEmpty = UINT32_MAX;
  const int bits = static_cast<int>(std::bit_width(words.size())) + 2;
  std::vector<WordId> table(std::size_t{1} << bits, kEmpty);
  const auto key = [&](WordId id) {
    return std::uint64_t{items[id]} << 16 | words[id].first << 8 | words[id].last;
  };
  std::vector<std::uint32_t> slots(words.size());
  for (WordId id = 0; id < words.size(); ++id) {
    std::size_t slot = key(id) * 0x9E3779B97F4A7C15 >> (64 - bits);
    while (table[slot] != kEmpty && key(table[slot]) != key(id)) slot = (slot + 1) % table.size();
    if (table[slot] == kEmpty || words[id].length < words[table[slot]].length) table[slot] = id;
    slots[id] = static_cast<std::uint32_t>(slot);
  }
  for (auto& slot : slots) slot = table[slot];
  return slots;
}

}  // namespace

WordGraph::WordGraph(int letter_count, std::vector<Word> words, Constraints constraints)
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
  build_edges(items);
  for (const std::string& text : constraints_.opening) {
    const WordId id = find(text);
    const Word& word = words_[id];
    const auto begin = static_cast<std::uint32_t>(members_.size());
    opening_.push_back({items[id], word.first, word.last, word.length, begin, 1});
    members_.push_back(id);
  }
}

void WordGraph::build_edges(std::span<const ItemSet> items) {
  const std::vector<WordId> leaders = find_leaders(words_, items);
  std::vector<std::uint32_t> cursor(words_.size());  // counting sort: sizes, then offsets
  for (const WordId leader : leaders) ++cursor[leader];

  edge_offsets_.assign(letter_count_ + 1, 0);
  edges_.reserve(words_.size());
  std::uint32_t begin = 0;
  for (WordId id = 0; id < words_.size(); ++id) {
    if (leaders[id] != id) continue;
    const Word& word = words_[id];
    edges_.push_back({items[id], word.first, word.last, word.length, begin, cursor[id]});
    begin += std::exchange(cursor[id], begin);
  }
  members_.resize(words_.size());
  for (WordId id = 0; id < words_.size(); ++id) members_[cursor[leaders[id]]++] = id;
  for (const Edge& edge : edges_) {
    if (edge.count == 1) continue;
    std::ranges::sort(std::span(members_).subspan(edge.begin, edge.count), {},
                      [&](WordId id) { return std::pair(words_[id].length, id); });
  }
  for (const Edge& edge : edges_) ++edge_offsets_[edge.first + 1];
  std::partial_sum(edge_offsets_.begin(), edge_offsets_.end(), edge_offsets_.begin());
}

WordId WordGraph::find(const std::string& text) const {
  const auto found = std::ranges::lower_bound(words_, text, {}, &Word::text);
  if (found == words_.end() || found->text != text) throw std::invalid_argument("no word " + text);
  return static_cast<WordId>(found - words_.begin());
}

bool WordGraph::is_forced(const Word& word) const {
  return std::ranges::count(constraints_.opening, word.text) ||
         std::ranges::count(constraints_.required, word.text);
}

WordGraph WordGraph::at_least(Score min_score) const {
  std::vector<Word> kept;
  for (const Word& word : words_) {
    if (word.score >= min_score || is_forced(word)) kept.push_back(word);
  }
  return {letter_count_, std::move(kept), constraints_};
}

WordGraph WordGraph::grouped() const {
  std::vector<Word> labels;
  for (const Edge& edge : edges_) {
    std::vector<Word> group;
    for (const WordId id : members(edge)) {
      (is_forced(words_[id]) ? labels : group).push_back(words_[id]);
    }
    if (group.empty()) continue;
    std::ranges::stable_sort(group, std::greater{}, &Word::score);
    for (const Word& other : std::span(group).subspan(1)) group.front().text += '/' + other.text;
    labels.push_back(std::move(group.front()));
  }
  std::ranges::sort(labels, {}, &Word::text);
  return {letter_count_, std::move(labels), constraints_};
}

}  // namespace wordlace::boxed
