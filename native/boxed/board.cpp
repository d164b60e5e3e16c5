#include "boxed/board.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "boxed/vector_tracer.hpp"
#include "simd.hpp"

namespace wordlace::boxed {
namespace {

// A long list is traced in parts, which fit the cache, with a look at the clock between them.
constexpr std::size_t kBlocksPerBatch = 1024;

// Keeps the indexes that pass a test. It makes all the tests first, and never branches on one, so
// that their cache misses overlap.
template <class Test>
void keep(std::vector<std::uint32_t>& indexes, Test test) {
  std::vector<std::uint16_t> passed(indexes.size());  // Stores to bytes would alias everything.
  std::ranges::transform(indexes, passed.begin(), test);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < passed.size(); ++i) {
    indexes[kept] = indexes[i];
    kept += passed[i];
  }
  indexes.resize(kept);
}

}  // namespace

Board::Board(const std::vector<std::string>& sides, bool doubles, int min_length)
    : min_length_(min_length) {
  for (std::string_view side : sides) {
    while (!side.empty()) letters_.push_back(take_letter(side));
  }
  if (size() > kMaxLetters) throw std::invalid_argument("too many letters");
  std::ranges::sort(letters_);
  ascii_positions_.fill(kOffBoard);
  for (Letter i = 0; i < size(); ++i) {
    if (letters_[i] < ascii_positions_.size()) ascii_positions_[letters_[i]] = i;
  }
  for (std::string_view side : sides) {
    LetterSet same_side = 0;
    while (!side.empty()) same_side |= 1u << position(take_letter(side));
    const LetterSet other_sides = ((1u << size()) - 1) & ~same_side;
    for (Letter i = 0; i < size(); ++i) {
      if (same_side >> i & 1) successors_[i] = other_sides | (doubles ? 1u << i : 0);
    }
  }
}

Letter Board::position(char32_t letter) const {
  if (letter < ascii_positions_.size()) return ascii_positions_[letter];
  const auto i = letters_.find(letter);
  return i == letters_.npos ? kOffBoard : static_cast<Letter>(i);
}

std::optional<Word> Board::trace(std::string_view text, Score score) const {
  if (text.empty()) return std::nullopt;
  std::string_view rest = text;
  const Letter first = position(take_letter(rest));
  Letter last = first;
  LetterSet letters = 1u << first;
  int length = 1;
  for (; !rest.empty(); ++length) {
    const Letter next = position(take_letter(rest));
    if (!(successors_[last] >> next & 1)) return std::nullopt;
    letters |= 1u << next;
    last = next;
  }
  if (first == kOffBoard || length < min_length_ || length > UINT8_MAX) return std::nullopt;
  return Word{text, letters, first, last, static_cast<std::uint8_t>(length), score};
}

std::vector<Word> Board::playable(const WordTable& table, Score min_score,
                                  Deadline& deadline) const {
  const Bitset on_board = table.spelled_from(letters_);
  std::vector<Word> words;
  words.reserve(count_bits(on_board));
  for (std::size_t start = 0; start < on_board.size(); start += kBlocksPerBatch) {
    auto candidates =
        list_bits(on_board, start, std::min(start + kBlocksPerBatch, on_board.size()));
    deadline.spend(kStepsPerWord * candidates.size());
    add_playable(table, min_score, std::move(candidates), words);
  }
  return words;
}

void Board::add_playable(const WordTable& table, Score min_score,
                         std::vector<std::uint32_t> candidates, std::vector<Word>& words) const {
  if (min_score > 0) {
    keep(candidates, [&](std::uint32_t index) { return table.scores()[index] >= min_score; });
  }
  for (const std::uint32_t index : candidates) prefetch(table.word(index).data());
  if (trace_with_vectors(table, candidates, words)) return;
  for (const std::uint32_t index : candidates) {
    if (const auto word = trace(table.word(index), table.scores()[index])) words.push_back(*word);
  }
}

#ifdef WORDLACE_HAS_X86_PATHS

bool Board::trace_with_vectors(const WordTable& words_table, std::vector<std::uint32_t>& candidates,
                               std::vector<Word>& words) const {
  const bool is_plain = !letters_.empty() && letters_.front() >= 'A' && letters_.back() <= 'Z';
  if (!is_plain || instruction_set() == InstructionSet::kPortable) return false;
  run_with_avx2([&](auto) {
    // Local copies stay in registers.
    const WordTable table = words_table;
    const VectorTracer tracer(letters_, successors_);
    const std::size_t min_length = std::max(min_length_, 1);
    const auto fits = [end = table.text().data() + table.text().size()](std::string_view text) {
      return text.size() <= VectorTracer::kBytes &&
             static_cast<std::size_t>(end - text.data()) >= VectorTracer::kBytes;
    };
    keep(candidates, [&](std::uint32_t index) -> bool {
      const std::string_view text = table.word(index);
      if (!fits(text)) return trace(text, 0).has_value();
      return text.size() >= min_length && tracer.follows_the_sides(text);
    });
    words.resize(words.size() + candidates.size());
    std::ranges::transform(candidates, words.end() - std::ssize(candidates),
                           [&](std::uint32_t index) {
                             const std::string_view text = table.word(index);
                             if (!fits(text)) return *trace(text, table.scores()[index]);
                             return Word{text,
                                         tracer.letters_of(text),
                                         ascii_positions_[text.front()],
                                         ascii_positions_[text.back()],
                                         static_cast<std::uint8_t>(text.size()),
                                         table.scores()[index]};
                           });
  });
  return true;
}

#else

bool Board::trace_with_vectors(const WordTable&, std::vector<std::uint32_t>&,
                               std::vector<Word>&) const {
  return false;
}

#endif

}  // namespace wordlace::boxed
