#include "word_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "simd.hpp"

namespace wordlace {
namespace {

constexpr std::size_t kColumnsPerPass = 5;

std::size_t blocks_for(std::size_t count) { return (count + 63) / 64; }

void require(bool condition) {
  if (!condition) throw std::invalid_argument("not a word table");
}

template <class T>
void append(std::string& buffer, std::span<const T> items) {
  buffer.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

template <class T>
std::span<const T> take(std::span<const std::uint8_t>& buffer, std::size_t count) {
  require(count <= buffer.size() / sizeof(T));
  require(reinterpret_cast<std::uintptr_t>(buffer.data()) % alignof(T) == 0);
  const std::span<const T> items(reinterpret_cast<const T*>(buffer.data()), count);
  buffer = buffer.subspan(items.size_bytes());
  return items;
}

}  // namespace

std::string WordTable::compile(std::string_view text, std::span<const Score> scores) {
  require(text.size() <= UINT32_MAX);
  const std::uint64_t count = scores.size();
  const std::size_t blocks = blocks_for(count);
  std::vector<std::uint64_t> columns(kClasses * blocks);
  std::vector<std::uint32_t> offsets{0};
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t index = offsets.size() - 1;
    require(index < count);
    if (const char32_t letter = take_letter(rest); letter == '\n') {
      offsets.push_back(static_cast<std::uint32_t>(text.size() - rest.size()));
    } else {
      columns[letter % kClasses * blocks + index / 64] |= std::uint64_t{1} << index % 64;
    }
  }
  require(offsets.size() == count + 1);

  std::string buffer;
  buffer.reserve(8 * (1 + columns.size()) + 4 * offsets.size() + count + text.size());
  append<std::uint64_t>(buffer, {&count, 1});
  append<std::uint64_t>(buffer, columns);
  append<std::uint32_t>(buffer, offsets);
  append<Score>(buffer, scores);
  append<char>(buffer, text);
  return buffer;
}

WordTable::WordTable(std::span<const std::uint8_t> buffer) {
  const std::uint64_t count = take<std::uint64_t>(buffer, 1)[0];
  require(count <= buffer.size());
  columns_ = take<std::uint64_t>(buffer, kClasses * blocks_for(count));
  offsets_ = take<std::uint32_t>(buffer, count + 1);
  scores_ = take<Score>(buffer, count);
  text_ = {reinterpret_cast<const char*>(buffer.data()), buffer.size()};
  unsigned out_of_order = 0;
  for (std::size_t i = 0; i < count; ++i) out_of_order |= offsets_[i] >= offsets_[i + 1];
  require(!out_of_order && offsets_.back() == text_.size());
  for (char32_t each = 0; each < kClasses; ++each) {
    frequencies_[each] = static_cast<std::uint32_t>(count_bits(column(each)));
  }
}

std::optional<Score> WordTable::score(std::string_view wanted) const {
  const auto starts = offsets_.first(size());
  const auto found = std::ranges::partition_point(
      starts, [&](const std::uint32_t& start) { return word(&start - starts.data()) < wanted; });
  const std::size_t index = found - starts.begin();
  if (index == size() || word(index) != wanted) return std::nullopt;
  return scores_[index];
}

Bitset WordTable::spelled_from(std::u32string_view letters) const {
  std::uint32_t unwanted = 0;
  for (char32_t each = 0; each < kClasses; ++each) unwanted |= (frequency(each) ? 1u : 0u) << each;
  for (const char32_t letter : letters) unwanted &= ~(1u << letter % kClasses);

  Bitset kept(blocks_for(size()), ~std::uint64_t{0});
  if (size() % 64) kept.back() >>= 64 - size() % 64;
  vectorised([&](auto) {
    while (unwanted) {
      // Taking several columns in a pass saves loads and stores. The last may be repeated.
      std::array<const std::uint64_t*, kColumnsPerPass> columns;
      for (std::size_t i = 0; i < kColumnsPerPass; ++i, unwanted &= unwanted - 1) {
        columns[i] = unwanted ? column(std::countr_zero(unwanted)).data() : columns[i - 1];
      }
      for (std::size_t block = 0; std::uint64_t& bits : kept) {
        for (const std::uint64_t* has_letter : columns) bits &= ~has_letter[block];
        ++block;
      }
    }
  });
  return kept;
}

}  // namespace wordlace
