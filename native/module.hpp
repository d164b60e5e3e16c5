// The types and declarations that the bindings of both games share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstdint>
#include <utility>

#include "word_table.hpp"

namespace wordlace {

using Buffer = nanobind::ndarray<const std::uint8_t, nanobind::ndim<1>, nanobind::c_contig,
                                 nanobind::device::cpu>;

// A WordTable that keeps its underlying Python buffer alive.
struct BufferedTable {
  explicit BufferedTable(Buffer bytes)
      : buffer(std::move(bytes)), words({buffer.data(), buffer.size()}) {}

  Buffer buffer;
  WordTable words;
};

namespace crossword {
void bind(nanobind::module_& module);
void bind_design(nanobind::module_& module);
}  // namespace crossword

namespace boxed {
void bind(nanobind::module_& module);
}

}  // namespace wordlace
