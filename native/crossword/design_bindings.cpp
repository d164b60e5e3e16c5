// The pattern search as Python sees it: a pattern is text. _native.pyi documents each name.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>
#include <string>
#include <tuple>

#include "crossword/pattern_annealing.hpp"
#include "module.hpp"

namespace wordlace::crossword {
namespace {

namespace nb = nanobind;
using Strings = std::vector<std::string>;

void make_frame(Frame* self, const Lexicon& lexicon, int width, const Strings& letters,
                const Strings& placed, std::vector<float> block_costs,
                std::vector<float> handicaps) {
  const int cells = static_cast<int>(letters.size()), height = width > 0 ? cells / width : 0;
  if (height < 1 || std::max(height, width) > kMaxDesignSide || height * width != cells ||
      block_costs.size() != letters.size() || handicaps.size() != letters.size())
    throw std::invalid_argument("no frame of this size");
  Frame frame{height, width, {}, {}, std::move(block_costs), std::move(handicaps)};
  for (const std::string& text : letters)
    frame.letters.push_back(text.empty() ? std::vector{lexicon.all_letters()}
                                         : lexicon.spell(text));
  for (const std::string& entry : placed) frame.placed.push_back(lexicon.spell(entry));
  new (self) Frame(std::move(frame));
}

Bitboard cells_marked(const Frame& frame, const std::string& marks, std::string_view wanted) {
  Bitboard cells(frame.height);
  for (int cell = 0; cell < std::ssize(frame.letters); ++cell)
    cells.set(cell / frame.width, cell % frame.width, wanted.find(marks.at(cell)) != wanted.npos);
  return cells;
}

std::optional<std::tuple<std::string, float, float>> anneal_text(
    SlotEstimates& estimates, const Frame& frame, const std::string& marks,
    std::pair<bool, bool> flips, const Taste& taste, const Schedule& schedule, Deadline& deadline) {
  const Sketch sketch{cells_marked(frame, marks, ".o"), cells_marked(frame, marks, "o"),
                      cells_marked(frame, marks, ".o+"), flips.first, flips.second};
  PatternJudge judge(frame, taste, estimates, deadline);
  const auto best = anneal(frame, sketch, judge, schedule);
  if (!best) return {};
  std::string pattern;
  for (int cell = 0; cell < std::ssize(frame.letters); ++cell)
    pattern += best->open.has(cell / frame.width, cell % frame.width) ? '.' : '#';
  return std::tuple(pattern, best->cost.shape, best->cost.difficulty);
}

}  // namespace

void bind_design(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> unlocked;
  module.attr("MAX_DESIGN_SIDE") = kMaxDesignSide;
  nb::class_<SlotEstimates>(module, "SlotEstimates")
      .def(nb::init<const Lexicon&>(), nb::keep_alive<1, 2>(), unlocked);
  nb::class_<Frame>(module, "Frame").def("__init__", make_frame);
  nb::class_<Taste>(module, "Taste")
      .def(nb::init<int, int, int, int, float, float, float, float, float, float, float>());
  nb::class_<Schedule>(module, "Schedule").def(nb::init<int, float, float, std::uint64_t>());
  module.def("anneal", anneal_text, unlocked);
}

}  // namespace wordlace::crossword
