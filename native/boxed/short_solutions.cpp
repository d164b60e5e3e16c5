#include "boxed/short_solutions.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "simd.hpp"

namespace wordlace::boxed {
namespace {

// Pairing takes quadratic time. A board of 12 letters has a few hundred candidates.
constexpr std::size_t kMaxCandidates = 30'000;
// The index is asked for this many of an anchor's missing letters. More would rule out more words,
// but anchors would less often ask for the same.
constexpr std::size_t kLettersPerQuery = 3;
// Queries take this many blocks at a time, which fit in registers.
constexpr std::size_t kTile = 16;
// A scan tests this many words at once, and looks closer only if one of them matches.
constexpr std::uint32_t kBatch = 32;

// Chooses the words that may be in a short solution, by operations on the table's columns.
class Prefilter {
 public:
  Prefilter(const Board& board, const WordTable& table)
      : board_(board),
        table_(table),
        on_board_(table.spelled_from(board.letters())),
        by_rarity_(board.size()) {
    std::iota(by_rarity_.begin(), by_rarity_.end(), Letter{0});
    std::ranges::sort(by_rarity_, {}, [&](Letter letter) {
      return std::pair(table.frequency(board.letters()[letter]), letter);
    });
  }

  Bitset anchors() const {
    Bitset found = on_board_;
    const std::uint64_t* const has_rarest = column(by_rarity_.front());
    vectorised([&](auto) {
      for (std::size_t block = 0; std::uint64_t& bits : found) bits &= has_rarest[block++];
    });
    return found;
  }

  // The other words that have the rarest few of some anchor's missing letters.
  Bitset partners(std::span<const Word> anchors) const {
    const std::vector<Query> queries = queries_for(anchors);
    const std::uint64_t* const has_rarest = column(by_rarity_.front());
    Bitset found = on_board_;
    const auto filter = [&](std::size_t start, auto length) {
      std::array<std::uint64_t, decltype(length)::value> matches{};
      for (const Query& query : queries) {
        for (std::size_t i = 0; i < length; ++i) {
          std::uint64_t has_all = ~std::uint64_t{0};
          for (const std::uint64_t* has_letter : query) has_all &= has_letter[start + i];
          matches[i] |= has_all;
        }
      }
      for (std::size_t i = 0; i < length; ++i) matches[i] &= ~has_rarest[start + i];
      for (std::size_t i = 0; i < length; ++i) found[start + i] &= matches[i];
    };
    vectorised([&](auto) {
      std::size_t start = 0;
      for (; start + kTile <= found.size(); start += kTile) filter(start, Constant<kTile>{});
      for (; start < found.size(); ++start) filter(start, Constant<1>{});
    });
    return found;
  }

 private:
  using Query = std::array<const std::uint64_t*, kLettersPerQuery>;  // columns to intersect
  template <std::size_t kValue>
  using Constant = std::integral_constant<std::size_t, kValue>;

  const std::uint64_t* column(Letter letter) const {
    return table_.column(board_.letters()[letter]).data();
  }

  // A query for each anchor, except where a query for fewer letters finds the same words.
  std::vector<Query> queries_for(std::span<const Word> anchors) const {
    std::vector<LetterSet> minimal;
    for (const Word& anchor : anchors) {
      LetterSet asked = 0;
      std::size_t count = 0;
      for (const Letter letter : by_rarity_) {
        const LetterSet is_asked = ~anchor.letters >> letter & LetterSet{count < kLettersPerQuery};
        asked |= is_asked << letter;
        count += is_asked;
      }
      if (std::ranges::any_of(minimal, [&](LetterSet set) { return !(set & ~asked); })) continue;
      std::erase_if(minimal, [&](LetterSet set) { return !(asked & ~set); });
      minimal.push_back(asked);
    }
    std::vector<Query> queries;
    for (LetterSet rest : minimal) {
      for (const std::uint64_t*& each : queries.emplace_back()) {
        each = rest ? column(static_cast<Letter>(std::countr_zero(rest))) : on_board_.data();
        rest &= rest - 1;
      }
    }
    return queries;
  }

  const Board& board_;
  const WordTable& table_;
  Bitset on_board_;
  std::vector<Letter> by_rarity_;
};

// Words in order of the letter at one of their ends.
class WordsByEnd {
 public:
  WordsByEnd(std::span<const Word> words, Letter Word::* end)
      : letters_(words.size() + kBatch), words_(words.size()) {
    for (const Word& word : words) ++starts_[word.*end];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Word& word : words) {  // a counting sort
      const std::uint32_t position = --starts_[word.*end];
      letters_[position] = word.letters;
      words_[position] = &word;
    }
  }

  // Visits each word that has `end` at its end, and all the `needed` letters.
  template <class Visit>
  void for_each_with(Letter end, LetterSet needed, Visit visit) const {
    const std::uint32_t stop = starts_[end + 1];
    for (std::uint32_t start = starts_[end]; start < stop; start += kBatch) {
      const LetterSet* const batch = &letters_[start];
      LetterSet least_lacking = ~LetterSet{0};
      for (std::size_t i = 0; i < kBatch; ++i) {
        least_lacking = std::min(least_lacking, needed & ~batch[i]);
      }
      if (least_lacking) continue;
      for (std::uint32_t i = start; i < std::min(start + kBatch, stop); ++i) {
        if (!(needed & ~letters_[i])) visit(*words_[i]);
      }
    }
  }

 private:
  std::array<std::uint32_t, kMaxLetters + 1> starts_{};
  std::vector<LetterSet> letters_;
  std::vector<const Word*> words_;
};

// The solutions of one length. One of a single word is stored as that word twice.
class Ranking {
 public:
  std::size_t size() const { return entries_.size(); }

  void add(const Word& first, const Word& second) { entries_.push_back({&first, &second}); }

  std::string lines() {
    std::ranges::sort(entries_, {}, [](Entry entry) {
      const Word &a = *entry.first, &b = *entry.second;
      // The table is in alphabetical order, so the texts' addresses are too.
      return std::tuple(-std::min(a.score, b.score), a.length + b.length, a.text.data(),
                        b.text.data());
    });
    std::string text;
    for (const auto& [first, second] : entries_) {
      if (first != second) (text += first->text) += ' ';
      (text += second->text) += '\n';
    }
    return text;
  }

 private:
  using Entry = std::pair<const Word*, const Word*>;

  std::vector<Entry> entries_;
};

}  // namespace

std::optional<std::array<std::string, 2>> rank_short_solutions(const Board& board,
                                                               const WordTable& table,
                                                               Score min_score,
                                                               std::size_t max_lines) {
  const Prefilter prefilter(board, table);
  std::vector<Word> words;
  const auto add_playable = [&](const Bitset& chosen) {
    auto candidates = list_bits(chosen, 0, chosen.size());
    if (words.size() + candidates.size() > kMaxCandidates) return false;
    board.add_playable(table, min_score, std::move(candidates), words);
    return true;
  };
  if (!add_playable(prefilter.anchors())) return std::nullopt;
  const std::size_t anchor_count = words.size();
  if (!add_playable(prefilter.partners(words))) return std::nullopt;
  const std::span<const Word> partners = std::span(words).subspan(anchor_count);

  // A pair of anchors is found once, from its first word.
  const WordsByEnd seconds(words, &Word::first), firsts(partners, &Word::last);
  Ranking singles, pairs;
  const auto are_too_many = [&] { return singles.size() + pairs.size() > max_lines; };
  vectorised([&](auto) {
    for (const Word& anchor : std::span(words).first(anchor_count)) {
      const LetterSet missing = ((1u << board.size()) - 1) & ~anchor.letters;
      if (missing) {
        seconds.for_each_with(anchor.last, missing, [&](auto& word) { pairs.add(anchor, word); });
      } else {
        singles.add(anchor, anchor);
      }
      firsts.for_each_with(anchor.first, missing, [&](auto& word) { pairs.add(word, anchor); });
      if (are_too_many()) return;
    }
  });
  if (are_too_many()) return std::nullopt;
  return std::array{singles.lines(), pairs.lines()};
}

}  // namespace wordlace::boxed
