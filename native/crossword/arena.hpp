// One growing block of memory, whose contents refer to each other by 32-bit offsets.
//
// A search reads tens of megabytes at random, and so misses the TLB at almost every step. Where the
// system lets a program ask for huge pages, the arena does.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace wordlace::crossword {

class Arena {
 public:
  using Offset = std::uint32_t;            // in units, and never 0
  static constexpr std::size_t kUnit = 4;  // bytes

  // It reserves little more than `budget` bytes, unless it is filled past that.
  explicit Arena(std::size_t budget) : budget_(budget + budget / 8) {}

  template <class T>
  T* at(Offset offset) const {
    return reinterpret_cast<T*>(memory_.get() + std::size_t{offset} * kUnit);
  }

  // Returns zeroed memory, of a multiple of `alignment` bytes. Pointers into the arena are then
  // stale.
  Offset allocate(std::size_t bytes, std::size_t alignment = kUnit) {
    const std::size_t start = (used_ + alignment - 1) & ~(alignment - 1);
    if (start + bytes + kMargin > capacity_) grow(start + bytes + kMargin);
    std::memset(memory_.get() + start, 0, bytes + kLookAhead);
    used_ = start + bytes;
    return static_cast<Offset>(start / kUnit);
  }

  // Forgets the contents, and keeps the memory.
  void clear() { used_ = kMargin; }
  std::size_t bytes() const { return used_; }

 private:
  // Past the end of any allocation, so much may be read, and so much pointed to.
  static constexpr std::size_t kLookAhead = 64, kMargin = 256;
  static constexpr std::size_t kHugePage = 1 << 21;
  static constexpr std::uint64_t kMaxBytes = std::uint64_t{kUnit} << 32;

  struct Free {
    void operator()(std::byte* memory) const { ::operator delete(memory, alignment); }
    std::align_val_t alignment;
  };

  // Growing sixteenfold keeps copying rare. Pages take no memory until they are written.
  void grow(std::size_t needed) {
    if (needed > kMaxBytes) throw std::bad_alloc();
    const std::size_t wanted =
        std::max(std::min(16 * capacity_, budget_), capacity_ + capacity_ / 2);
    const std::size_t capacity = std::max({needed, wanted, std::size_t{1} << 18});
    const Free free{std::align_val_t{capacity >= kHugePage ? kHugePage : kMargin}};
    decltype(memory_) larger(static_cast<std::byte*>(::operator new(capacity, free.alignment)),
                             free);
#ifdef MADV_HUGEPAGE
    if (capacity >= kHugePage) madvise(larger.get(), capacity, MADV_HUGEPAGE);
#endif
    if (memory_) std::memcpy(larger.get(), memory_.get(), used_);
    memory_ = std::move(larger);
    capacity_ = capacity;
  }

  std::unique_ptr<std::byte, Free> memory_{nullptr, Free{}};
  std::size_t budget_;
  std::size_t capacity_ = 0;
  std::size_t used_ = kMargin;
};

}  // namespace wordlace::crossword
