// Run-time dispatch between AVX-512, AVX2 and portable code, so that one binary runs on every
// processor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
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

// Each instruction set names its widest vector of 32-bit integers, which has the usual operators.
// Pass vectors by reference only: by value, their calling convention depends on the instruction
// set.
template <class Vector>
constexpr std::size_t kWidth = sizeof(Vector) / sizeof(std::uint32_t);

#if defined(__GNUC__) || defined(__clang__)

using Vector128 = std::uint32_t __attribute__((vector_size(16)));

// to[i] = from[kIndexes[i]], or 0 if that index is past the end.
template <std::uint32_t... kIndexes, class Vector>
void shuffle(Vector& to, const Vector& from) {
#ifdef __clang__
  to = __builtin_shufflevector(from, Vector{}, kIndexes...);
#else
  to = __builtin_shuffle(from, Vector{}, Vector{kIndexes...});
#endif
}

#else

struct Vector128 {
  std::uint32_t at[4];

  template <class Operation>
  Vector128 zip(const Vector128& other, Operation operation) const {
    Vector128 result;
    for (int i = 0; i < 4; ++i) result.at[i] = operation(at[i], other.at[i]);
    return result;
  }
  std::uint32_t operator[](std::size_t i) const { return at[i]; }
  Vector128 operator+(const Vector128& other) const { return zip(other, std::plus{}); }
  Vector128 operator-(const Vector128& other) const { return zip(other, std::minus{}); }
  Vector128 operator*(const Vector128& other) const { return zip(other, std::multiplies{}); }
  Vector128 operator|(const Vector128& other) const { return zip(other, std::bit_or{}); }
  Vector128 operator&(std::uint32_t mask) const {
    return zip({mask, mask, mask, mask}, std::bit_and{});
  }
  Vector128 operator>>(const Vector128& bits) const {
    return zip(bits, [](std::uint32_t a, std::uint32_t b) { return a >> b; });
  }
  Vector128 operator>>(int bits) const {
    return {at[0] >> bits, at[1] >> bits, at[2] >> bits, at[3] >> bits};
  }
  Vector128 operator<<(int bits) const {
    return {at[0] << bits, at[1] << bits, at[2] << bits, at[3] << bits};
  }
};

template <std::uint32_t... kIndexes>
void shuffle(Vector128& to, const Vector128& from) {
  to = {(kIndexes < 4 ? from[kIndexes % 4] : 0)...};
}

#endif

struct Portable {
  using Vector = Vector128;
  // Fills a vector with copies of a short one.
  static void repeat(Vector& to, const Vector128& from) { to = from; }
};

#ifdef WORDLACE_HAS_X86_PATHS

struct Avx2 {
  using Vector = std::uint32_t __attribute__((vector_size(32)));
  [[WORDLACE_AVX2]] static void repeat(Vector& to, const Vector128& from) {
    to = reinterpret_cast<Vector>(_mm256_broadcastsi128_si256(reinterpret_cast<__m128i>(from)));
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

#else

inline InstructionSet instruction_set() { return InstructionSet::kPortable; }

template <class Kernel>
void vectorised(Kernel kernel) {
  kernel(Portable{});
}

#endif

}  // namespace wordlace
