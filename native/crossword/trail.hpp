// A trail: the earlier values of the integers that a search has changed, so that it can undo them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace wordlace::crossword {

class Trail {
 public:
  struct Entry {
    std::uint64_t* where;
    std::uint64_t was;
  };

  Trail() = default;
  // It points into its owner, so a copy starts empty.
  Trail(const Trail&) {}
  Trail(Trail&&) = default;

  std::size_t size() const { return size_; }

  void set(std::uint64_t& value, std::uint64_t to) {
    *make_room(1) = {&value, value};
    ++size_;
    value = to;
  }

  // For a loop without branches: it writes up to `count` entries from here, and then calls
  // `end_at`.
  Entry* make_room(std::size_t count) {
    if (size_ + count > capacity_) [[unlikely]]
      grow(2 * (size_ + count));
    return entries_.get() + size_;
  }
  void end_at(const Entry* end) { size_ = end - entries_.get(); }

  void undo(std::size_t size) {
    for (std::size_t at = size_; at-- > size;) *entries_[at].where = entries_[at].was;
    size_ = size;
  }
  // Makes the changes so far permanent.
  void clear() { size_ = 0; }

 private:
  // Unlike a vector, this leaves the spare entries unwritten, so that they take no memory.
  void grow(std::size_t capacity) {
    std::unique_ptr<Entry[]> larger(new Entry[capacity]);
    std::copy_n(entries_.get(), size_, larger.get());
    entries_ = std::move(larger);
    capacity_ = capacity;
  }

  std::unique_ptr<Entry[]> entries_;
  std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace wordlace::crossword
