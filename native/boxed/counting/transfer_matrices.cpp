#include "boxed/counting/transfer_matrices.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <span>

namespace wordlace::boxed {

// Builds a chunk's matrices one entry (first, last) at a time, by a subset-sum transform of the
// words with those ends. Entries come in row-major order, so each block's terms are appended in
// order.
template <class Vector>
class TransferMatrices::Builder {
 public:
  Builder(const Workload& workload, Subcube chunk, std::span<Shape> shapes)
      : workload_(workload),
        chunk_(chunk),
        shapes_(shapes.subspan(chunk.fixed, chunk.free + 1)),
        within_(chunk.free + 1) {
    const std::size_t bytes = (std::bit_width(workload.most_words_between()) + 7) / 8;
    std::uint32_t capacity = 0;
    chunk.for_each([&](Block block) {
      shapes_[block & chunk.free] = {capacity, 1, {}};
      ends_[block & chunk.free] = capacity;
      capacity += static_cast<std::uint32_t>(bytes * row_count(block) * row_count(block) + 1);
    });
    weights_.reset(new Weights[capacity]);
    columns_.reset(new std::uint8_t[capacity]);
  }

  Terms build() {
    const LetterSet letters = letters_of(chunk_.fixed | chunk_.free);
    for (Letter first = 0; first < workload_.letter_count(); ++first) {
      for (Letter last = 0; last < workload_.letter_count(); ++last) {
        const LetterSet ends = 1u << first | 1u << last;
        if ((ends & ~letters) || !place_words(first, last, letters)) continue;
        const Subcube sets{block_of(ends) & chunk_.free, chunk_.free & ~block_of(ends)};
        sum_subsets(sets);
        sets.for_each([&](Block set) { take_entry(set, first, last); });
      }
    }
    return close_gaps();
  }

 private:
  // Puts each word that lies within `letters` at its own set. False if there is none.
  bool place_words(Letter first, Letter last, LetterSet letters) {
    bool has_any = false;
    for (const WordGroup& group : workload_.groups_between(first, last)) {
      if (group.letters & ~letters) continue;
      Row& row = within_[block_of(group.letters) & chunk_.free];
      add_to_supersets<Vector>(row, lane_of(group.letters), group.words);
      has_any = true;
    }
    return has_any;
  }

  void sum_subsets(Subcube sets) {
    Row* const within = within_.data();
    const auto add = [](const Vector& smaller, Vector& larger) { larger = larger + smaller; };
    for (Block rest = sets.free; rest;) {
      const Block a = rest & (0 - rest), b = (rest ^ a) & (0 - (rest ^ a));
      rest ^= a | b;
      Subcube{sets.fixed, sets.free & ~(a | b)}.for_each([&](Block set) {
        Row* const at = within + set;
        b ? butterflies<Vector>(std::array{at, at + a, at + b, at + a + b}, 1, add)
          : butterflies<Vector>(std::array{at, at + a}, 1, add);
      });
    }
  }

  // Moves an entry from within_ to the terms of its block.
  void take_entry(Block set, Letter first, Letter last) {
    const Block block = chunk_.fixed | set;
    const Row entry = std::exchange(within_[set], Row{});
    const std::uint32_t largest = entry.lanes.back(), begin = ends_[set];
    const std::size_t column = row_of(last, block);
    Shape& shape = shapes_[set];
    put_term(begin, entry, 0, column);  // A branch on whether it is zero would be mispredicted.
    std::uint32_t end = begin + (largest != 0);
    for (std::uint8_t byte = 1; byte < kMaxBytes && largest >> 8 * byte; ++byte) {
      put_term(end++, entry, byte, byte * row_count(block) + column);
      shape.bytes = std::max<std::uint8_t>(shape.bytes, byte + 1);
    }
    shape.row_sizes[row_of(first, block)] += static_cast<std::uint8_t>(end - begin);
    ends_[set] = end;
  }

  void put_term(std::size_t index, const Row& entry, int byte, std::size_t column) {
    Vector128 packed{};
    for (int i = 0; i < 4; ++i) {
      packed = packed | ((as_vectors<Vector128>(&entry)[i] >> 8 * byte) & 255) << 8 * i;
    }
    weights_[index].bytes = packed;
    columns_[index] = static_cast<std::uint8_t>(column);
  }

  Terms close_gaps() {
    std::size_t count = 0;
    for (Block set = 0; set <= chunk_.free; ++set) count += ends_[set] - shapes_[set].first_term;
    Terms terms;
    terms.weights.reserve(count);
    terms.columns.reserve(count);
    for (Block set = 0; set <= chunk_.free; ++set) {
      const auto placed = static_cast<std::uint32_t>(terms.columns.size());
      const std::uint32_t begin = std::exchange(shapes_[set].first_term, placed), end = ends_[set];
      terms.weights.insert(terms.weights.end(), &weights_[begin], &weights_[end]);
      terms.columns.insert(terms.columns.end(), &columns_[begin], &columns_[end]);
    }
    return terms;
  }

  const Workload& workload_;
  Subcube chunk_;
  // These are indexed by a block's free letters.
  std::span<Shape> shapes_;
  std::vector<Row> within_;
  std::array<std::uint32_t, 1 << kTaskLetters> ends_;
  // These have room for every entry of every block.
  std::unique_ptr<Weights[]> weights_;
  std::unique_ptr<std::uint8_t[]> columns_;
};

TransferMatrices::TransferMatrices(const Workload& workload, Deadline& deadline)
    : low_letters_(workload.low_letters()),
      chunks_(workload.task_count()),
      shapes_(std::size_t{1} << workload.block_letters()) {
  const std::uint64_t passes = 2 + workload.groups().size() / 50'000;
  workload.for_each_chunk(deadline, passes, [&](auto instructions, Subcube chunk) {
    using Vector = typename decltype(instructions)::Vector;
    chunks_[chunk.fixed >> low_letters_] = Builder<Vector>(workload, chunk, shapes_).build();
  });
}

}  // namespace wordlace::boxed
