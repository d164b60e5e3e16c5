// Run-time dispatch between AVX-512, AVX2 and portable code, so that one binary runs on every
// processor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <vector>

// Windows takes the portable path: MSVC has no target attribute, and MinGW misaligns AVX spills.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define WORDLACE_HAS_X86_PATHS
// What Ice Lake and Zen 4 have. Earlier processors with AVX-512 slow their clock to run it.
#define WORDLACE_AVX512                                                                \
  gnu::target(                                                                         \
      "avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi,avx512vbmi2,avx512vpopcntdq,bmi," \
      "bmi2")
#define WORDLACE_AVX2 gnu::target("avx2,bmi,bmi2")
#include <immintrin.h>
#endif

namespace wordlace {

enum class InstructionSet { kPortable, kAvx2, kAvx512 };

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

#ifdef WORDLACE_HAS_X86_PATHS

struct Avx2 {
  [[WORDLACE_AVX2]] static void multiply_add(std::uint64_t* to, const std::uint64_t* from,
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

struct Avx512 : Avx2 {};

// WORDLACE_PORTABLE or WORDLACE_NO_AVX512 in the environment selects a narrower path, so that tests
// reach all three.
inline InstructionSet instruction_set() {
  static const InstructionSet chosen = [] {
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2");
    const bool has_avx512 =
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq");
    if (!has_avx2 || std::getenv("WORDLACE_PORTABLE")) return InstructionSet::kPortable;
    if (!has_avx512 || std::getenv("WORDLACE_NO_AVX512")) return InstructionSet::kAvx2;
    return InstructionSet::kAvx512;
  }();
  return chosen;
}

template <class Kernel>
[[WORDLACE_AVX2, gnu::flatten]] void run_with_avx2(Kernel kernel) {
  kernel(Avx2{});
}

template <class Kernel>
[[WORDLACE_AVX512, gnu::flatten]] void run_with_avx512(Kernel kernel) {
  kernel(Avx512{});
}

// Runs `kernel(instructions)`, which is compiled twice: with AVX2 and without.
template <class Kernel>
void vectorised(Kernel kernel) {
  instruction_set() == InstructionSet::kPortable ? kernel(Portable{}) : run_with_avx2(kernel);
}

// The same with a third copy, for the kernels where AVX-512 pays.
template <class Kernel>
void widely_vectorised(Kernel kernel) {
  instruction_set() == InstructionSet::kAvx512 ? run_with_avx512(kernel) : vectorised(kernel);
}

#else

inline InstructionSet instruction_set() { return InstructionSet::kPortable; }

template <class Kernel>
void vectorised(Kernel kernel) {
  kernel(Portable{});
}

template <class Kernel>
void widely_vectorised(Kernel kernel) {
  kernel(Portable{});
}

#endif

}  // namespace wordlace
