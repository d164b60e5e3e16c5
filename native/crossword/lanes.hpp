// The forward checker's vector operations, each on the letter sets of eight positions of a slot.
//
// A lane holds a set of letters in its low bits and, in its top six, the logarithm of what it costs
// to branch there. A pattern's lane has one slot's letters and cost. A cell's has the letters that
// both its slots allow, and the sum of their costs. An alphabet of up to 26 letters fits in 32
// bits, so most slots are one vector.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "simd.hpp"

namespace wordlace::crossword {

constexpr std::uint32_t kLanesPerVector = 8;
// A cost's logarithm is to base 2, with one bit after the point.
constexpr int kLogCostBits = 6, kLogCostFractionBits = 1;
constexpr int kMaxSlotLogCost = (1 << (kLogCostBits - 1)) - 1;

template <class Lane>
constexpr int kLetterBits = 8 * sizeof(Lane) - kLogCostBits;
template <class Lane>
constexpr Lane kLetterMask = (Lane{1} << kLetterBits<Lane>)-1;

using LaneId = std::uint32_t;

// A position in a slot, packed so that a vector can hold it and no table is needed to unpack it.
struct Site {
  static constexpr std::uint32_t kPositions = 64;

  Site() = default;
  Site(LaneId first, std::uint32_t at) : bits(first / kLanesPerVector * kPositions + at) {}

  std::size_t position() const { return bits % kPositions; }
  std::size_t vector() const { return bits / kPositions; }  // the slot's first
  std::size_t lane() const { return vector() * kLanesPerVector + position(); }

  std::uint32_t bits;
};

// How one vector of a slot joins the rest of the grid.
struct alignas(64) Wiring {
  // Its own eight sites, and then those of the same cells in their other slots.
  std::array<Site, 2 * kLanesPerVector> sites;
  // The lanes of the latter. Where there is none, it is a spare lane that is written and never
  // read.
  std::array<LaneId, kLanesPerVector> crossing;
  std::uint16_t used = 0;  // the sites that are a cell's
  std::uint8_t cells = 0;  // the first eight bits of that; padding and the outside have no letters
  bool is_last = true;     // of its slot
};

// A candidate for branching is one integer, so that the best is a plain minimum: the top 12 bits of
// its cost as a float, and then its lane.
constexpr int kLaneIndexBits = 20;
constexpr std::uint32_t kLaneIndexMask = (1u << kLaneIndexBits) - 1;
constexpr std::uint32_t kNoCandidate = ~kLaneIndexMask;
// Adding a logarithm here, to a float's bits, multiplies the float by about its power of two.
constexpr int kLogCostShift = 23 - kLogCostFractionBits;

template <class LaneType>
struct PortableLanes {
  using Lane = LaneType;

  template <class Kernel>
  static void run(Kernel kernel) {
    vectorised([&](auto) { kernel(); });
  }

  // The lanes in which the two have no letter in common.
  static std::uint32_t disjoint(const Lane* one, const Lane* other) {
    std::uint32_t lanes = 0;
    for (std::uint32_t at = 0; at < kLanesPerVector; ++at)
      lanes |= std::uint32_t{!(one[at] & other[at] & kLetterMask<Lane>)} << at;
    return lanes;
  }

  // How often a value occurs. `size` is a multiple of 16.
  static std::size_t count(const Lane* values, std::size_t size, Lane value) {
    return std::count(values, values + size, value);
  }

  // Updates a vector of cells for its slot's change of pattern, and returns the lanes that have no
  // letter left. For each cell that has just come down to one or none, it appends to the queue the
  // sites whose slots allow more. It may write 16 sites past the queue's end.
  static std::uint32_t narrow(Lane* own, const Wiring& wiring, const Lane* before,
                              const Lane* after, Site*& queue_end) {
    constexpr Lane kLetters = kLetterMask<Lane>;
    std::uint32_t emptied = 0, forced = 0;
    for (std::uint32_t at = 0; at < kLanesPerVector; ++at) {
      const Lane was = own[at] & kLetters, is = was & after[at];
      const std::uint32_t is_new = std::uint32_t{(is & (is - 1)) == 0} & std::uint32_t{is != was};
      emptied |= std::uint32_t{is == 0} << at;
      forced |= ((is_new & std::uint32_t{is != (after[at] & kLetters)}) | is_new << kLanesPerVector)
                << at;
      own[at] = is | ((own[at] & ~kLetters) - (before[at] & ~kLetters) + (after[at] & ~kLetters));
    }
    for (forced &= wiring.used; forced; forced &= forced - 1)
      *queue_end++ = wiring.sites[std::countr_zero(forced)];
    return emptied & wiring.cells;
  }

  // The candidate with the least cost, of those with n > 1 letters: (n - 1) n^2, which favours few
  // branches, times its lane's cost and its factor. `count` is a multiple of 16.
  static std::uint32_t cheapest(const Lane* cells, const float* factors, std::uint32_t count) {
    std::uint32_t best = ~0u;
    for (std::uint32_t at = 0; at < count; ++at) {
      const auto n = static_cast<float>(std::popcount(cells[at] & kLetterMask<Lane>));
      const auto log_cost = static_cast<std::uint32_t>(cells[at] >> kLetterBits<Lane>);
      const auto scale = std::bit_cast<std::uint32_t>(factors[at]) + (log_cost << kLogCostShift);
      const auto cost = std::bit_cast<std::uint32_t>((n * n - n) * n * std::bit_cast<float>(scale));
      best = std::min(best, ((2 * cost - 1) & kNoCandidate) | at);  // A cost of 0 wraps round.
    }
    return best;
  }
};

#ifdef WORDLACE_HAS_X86_PATHS

struct Avx2Lanes {
  using Lane = std::uint32_t;

  template <class Kernel>
  static void run(Kernel kernel) {
    run_with_avx2([&](auto) { kernel(); });
  }

  [[WORDLACE_AVX2]] static std::uint32_t disjoint(const Lane* one, const Lane* other) {
    return zeros(load(one) & load(other) & kLetterMask<Lane>);
  }

  [[WORDLACE_AVX2]] static std::size_t count(const Lane* values, std::size_t size, Lane value) {
    std::size_t found = 0;
    for (std::size_t at = 0; at < size; at += kLanesPerVector)
      found += std::popcount(zeros(load(values + at) ^ value));
    return found;
  }

  [[WORDLACE_AVX2]] static std::uint32_t narrow(Lane* own, const Wiring& wiring, const Lane* before,
                                                const Lane* after, Site*& queue_end) {
    const auto [was, is, allowed] = update(own, before, after);
    const std::uint32_t is_new = zeros(is & (is - 1)) & ~zeros(is ^ was);
    const std::uint32_t emptied = zeros(is) & wiring.cells, used = wiring.used;
    append(queue_end, &wiring.sites[0], is_new & ~zeros(is ^ allowed) & used);
    append(queue_end, &wiring.sites[kLanesPerVector], is_new & used >> kLanesPerVector);
    return emptied;
  }

  [[WORDLACE_AVX2]] static std::uint32_t cheapest(const Lane* cells, const float* factors,
                                                  std::uint32_t count) {
    Vector best = ~Vector{}, lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    for (std::uint32_t at = 0; at < count; at += kLanesPerVector, lanes += kLanesPerVector) {
      const Vector cell = load(cells + at);
      const __m256 n = _mm256_cvtepi32_ps(popcounts(cell & kLetterMask<Lane>));
      const Vector log_cost = cell >> kLetterBits<Lane>;
      const auto scale = reinterpret_cast<__m256>(load(factors + at) + (log_cost << kLogCostShift));
      const auto cost = reinterpret_cast<Vector>((n * n - n) * n * scale);
      best = least(best, ((2 * cost - 1) & kNoCandidate) | lanes);
    }
    return minimum(best);
  }

 protected:
  using Vector [[gnu::vector_size(32)]] = Lane;

  [[WORDLACE_AVX2]] static Vector load(const void* lanes) {
    return reinterpret_cast<Vector>(_mm256_loadu_si256(static_cast<const __m256i*>(lanes)));
  }
  struct Letters {
    Vector was, is, allowed;  // the cells' before and after, and the new pattern's
  };
  [[WORDLACE_AVX2]] static Letters update(Lane* own, const Lane* before, const Lane* after) {
    constexpr Lane kLetters = kLetterMask<Lane>;
    const Vector cell = load(own), pattern = load(after), is = cell & pattern & kLetters;
    const Vector cost = (cell - (load(before) & ~kLetters) + (pattern & ~kLetters)) & ~kLetters;
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(own), reinterpret_cast<__m256i>(is | cost));
    return {cell & kLetters, is, pattern & kLetters};
  }
  // For each byte, the positions of its set bits, a byte each.
  static constexpr auto kSetBits = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::uint32_t bits = 1; bits < table.size(); ++bits)
      table[bits] = table[bits & (bits - 1)] << 8 | std::countr_zero(bits);
    return table;
  }();
  [[WORDLACE_AVX2]] static void append(Site*& end, const Site* sites, std::uint32_t chosen) {
    const auto order =
        _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(&kSetBits[chosen])));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(end),
                        _mm256_permutevar8x32_epi32(reinterpret_cast<__m256i>(load(sites)), order));
    end += std::popcount(chosen);
  }
  // A bit for each lane that is zero.
  [[WORDLACE_AVX2]] static std::uint32_t zeros(Vector lanes) {
    return _mm256_movemask_ps(reinterpret_cast<__m256>(lanes == 0));
  }
  [[WORDLACE_AVX2]] static Vector least(Vector one, Vector other) {
    return one < other ? one : other;
  }
  [[WORDLACE_AVX2]] static std::uint32_t minimum(Vector lanes) {
    Vector swapped;
    shuffle<4, 5, 6, 7, 0, 1, 2, 3>(swapped, lanes);
    lanes = least(lanes, swapped);
    shuffle<2, 3, 0, 1, 6, 7, 4, 5>(swapped, lanes);
    lanes = least(lanes, swapped);
    shuffle<1, 0, 3, 2, 5, 4, 7, 6>(swapped, lanes);
    return least(lanes, swapped)[0];
  }
  // Looks up each half of each byte in a table, and adds up the four bytes of each lane.
  [[WORDLACE_AVX2]] static __m256i popcounts(Vector lanes) {
    const auto table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const auto low = _mm256_shuffle_epi8(table, reinterpret_cast<__m256i>(lanes & 0x0F0F0F0F));
    const auto high =
        _mm256_shuffle_epi8(table, reinterpret_cast<__m256i>(lanes >> 4 & 0x0F0F0F0F));
    const auto pairs = _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
  }
};

struct Avx512Lanes : Avx2Lanes {
  template <class Kernel>
  static void run(Kernel kernel) {
    run_with_avx512([&](auto) { kernel(); });
  }

  [[WORDLACE_AVX512]] static std::uint32_t narrow(Lane* own, const Wiring& wiring,
                                                  const Lane* before, const Lane* after,
                                                  Site*& queue_end) {
    const auto [was, is, allowed] = update(own, before, after);
    const auto letters = reinterpret_cast<__m256i>(is);
    const __mmask8 is_new =
        differ(_mm256_testn_epi32_mask(letters, reinterpret_cast<__m256i>(is - 1)), is, was);
    const auto forced =
        static_cast<__mmask16>(_mm512_kunpackb(is_new, differ(is_new, is, allowed)) & wiring.used);
    const std::uint32_t emptied = _mm256_testn_epi32_mask(letters, letters) & wiring.cells;
    _mm512_storeu_si512(queue_end,
                        _mm512_maskz_compress_epi32(forced, _mm512_load_si512(&wiring.sites)));
    queue_end += std::popcount(forced);
    return emptied;
  }

  [[WORDLACE_AVX512]] static std::uint32_t cheapest(const Lane* cells, const float* factors,
                                                    std::uint32_t count) {
    Wide best = ~Wide{}, lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (std::uint32_t at = 0; at < count; at += 16, lanes += 16) {
      const Wide cell = load(cells + at);
      const auto letters = reinterpret_cast<__m512i>(cell & kLetterMask<Lane>);
      const auto n =
          __builtin_convertvector(reinterpret_cast<Wide>(_mm512_popcnt_epi32(letters)), __m512);
      const Wide log_cost = cell >> kLetterBits<Lane>;
      const auto scale = reinterpret_cast<__m512>(load(factors + at) + (log_cost << kLogCostShift));
      const auto cost = reinterpret_cast<Wide>((n * n - n) * n * scale);
      const Wide candidates = ((2 * cost - 1) & kNoCandidate) | lanes;
      best = best < candidates ? best : candidates;
    }
    Vector halves[2];
    std::memcpy(halves, &best, sizeof best);
    return minimum(least(halves[0], halves[1]));
  }

 private:
  using Wide [[gnu::vector_size(64)]] = Lane;

  [[WORDLACE_AVX512]] static __mmask8 differ(__mmask8 among, Vector one, Vector other) {
    return _mm256_mask_cmpneq_epi32_mask(among, reinterpret_cast<__m256i>(one),
                                         reinterpret_cast<__m256i>(other));
  }
  [[WORDLACE_AVX512]] static Wide load(const void* lanes) {
    return reinterpret_cast<Wide>(_mm512_loadu_si512(lanes));
  }
};

#endif

// Returns `make(lanes)`, for the quickest lanes that this processor has for so many letters.
template <class Make>
auto with_lanes(std::size_t alphabet_size, Make make) {
  if (alphabet_size > kLetterBits<std::uint32_t>) return make(PortableLanes<std::uint64_t>{});
#ifdef WORDLACE_HAS_X86_PATHS
  if (instruction_set() == InstructionSet::kAvx512) return make(Avx512Lanes{});
  if (instruction_set() == InstructionSet::kAvx2) return make(Avx2Lanes{});
#endif
  return make(PortableLanes<std::uint32_t>{});
}

}  // namespace wordlace::crossword
