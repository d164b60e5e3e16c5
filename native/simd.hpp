// Run-time dispatch between AVX2 and portable code, so that one binary runs on every processor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <vector>

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
#define WORDLACE_HAS_AVX2_PATH
#include <immintrin.h>
#endif

namespace wordlace {

constexpr std::size_t kLanes = 4;

// Allocates on a cache-line boundary, so that no vector straddles two.
template <class T>
struct CacheAlignedAllocator {
  using value_type = T;
  static constexpr std::align_val_t kCacheLine{64};

  CacheAlignedAllocator() = default;
  template <class Other>
  CacheAlignedAllocator(const CacheAlignedAllocator<Other>&) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), kCacheLine));
  }
  void deallocate(T* memory, std::size_t) { ::operator delete(memory, kCacheLine); }
  bool operator==(const CacheAlignedAllocator&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, CacheAlignedAllocator<T>>;

inline void prefetch([[maybe_unused]] const void* memory) {
#ifdef __GNUC__
  __builtin_prefetch(memory);
#endif
}

// The operations that compilers do not vectorise well from plain loops.
struct Portable {
  // to[i] += from[i] * by[i] in each lane, modulo 2^64.
  static void multiply_add(std::uint64_t* to, const std::uint64_t* from, const std::uint32_t* by) {
    for (std::size_t i = 0; i < kLanes; ++i) to[i] += from[i] * by[i];
  }
};

#ifdef WORDLACE_HAS_AVX2_PATH

struct Avx2 {
  [[gnu::target("avx2")]] static void multiply_add(std::uint64_t* to, const std::uint64_t* from,
                                                   const std::uint32_t* by) {
    const auto wide = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
    const auto narrow =
        _mm256_cvtepu32_epi64(_mm_loadu_si128(reinterpret_cast<const __m128i*>(by)));
    const auto high = _mm256_slli_epi64(_mm256_mul_epu32(_mm256_srli_epi64(wide, 32), narrow), 32);
    const auto product = _mm256_add_epi64(_mm256_mul_epu32(wide, narrow), high);
    auto* sum = reinterpret_cast<__m256i*>(to);
    _mm256_storeu_si256(sum, _mm256_add_epi64(_mm256_loadu_si256(sum), product));
  }
};

// WORDLACE_PORTABLE in the environment selects the portable path, so that tests reach both.
inline bool uses_avx2() {
  static const bool chosen = __builtin_cpu_supports("avx2") && !std::getenv("WORDLACE_PORTABLE");
  return chosen;
}

template <class Kernel>
[[gnu::target("avx2"), gnu::flatten]] void run_with_avx2(Kernel kernel) {
  kernel(Avx2{});
}

// Runs `kernel(instructions)`, which is compiled twice: with AVX2 and without.
template <class Kernel>
void vectorised(Kernel kernel) {
  uses_avx2() ? run_with_avx2(kernel) : kernel(Portable{});
}

#else

inline bool uses_avx2() { return false; }

template <class Kernel>
void vectorised(Kernel kernel) {
  kernel(Portable{});
}

#endif

}  // namespace wordlace
