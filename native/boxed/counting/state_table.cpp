#include "boxed/counting/state_table.hpp"

namespace wordlace::boxed {

StateTable::StateTable(int block_letters, int largest) : blocks_(std::size_t{1} << block_letters) {
  std::array<Row*, kMaxCountedLetters> unused{};  // by size
  std::size_t blocks = 1;                         // a binomial coefficient
  for (int size = 0; size <= std::min(largest, block_letters); ++size) {
    by_size_.push_back(std::unique_ptr<Row[]>(new Row[blocks * (kLaneLetters + size)]));
    unused[size] = by_size_.back().get();
    blocks = blocks * (block_letters - size) / (size + 1);
  }
  for (Block block = 0; block < blocks_.size(); ++block) {
    Row*& next = unused[std::popcount(block)];
    if (next) blocks_[block] = std::exchange(next, next + row_count(block));
  }
}

void StateTable::trim(int largest) {
  if (largest + 1 >= std::ssize(by_size_)) return;
  by_size_.resize(std::max(largest + 1, 0));
  for (Block block = 0; block < blocks_.size(); ++block) {
    if (std::popcount(block) > largest) blocks_[block] = nullptr;
  }
}

}  // namespace wordlace::boxed
