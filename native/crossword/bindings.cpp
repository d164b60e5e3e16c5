// The crossword kernels as Python sees them. _native.pyi documents each name.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <bit>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "crossword/enumerator.hpp"
#include "crossword/improver.hpp"
#include "crossword/prober.hpp"
#include "module.hpp"

namespace wordlace::crossword {
namespace {

namespace nb = nanobind;
using Strings = std::vector<std::string>;

// A filler that speaks in text.
struct TextFiller {
  TextFiller(const Lexicon& words, Problem problem, std::uint64_t seed)
      : lexicon(words), filler(words, std::move(problem), seed) {}

  std::string text(std::span<const Letters> sets) const {
    std::string joined;
    for (const Letters letters : sets) {
      for (Letters rest = letters; rest; rest &= rest - 1)
        joined += lexicon.text(std::countr_zero(rest));
    }
    return joined;
  }

  const Lexicon& lexicon;
  Filler filler;
};

void make_filler(TextFiller* self, const Lexicon& lexicon, const Strings& cells,
                 std::vector<std::vector<CellId>> slots, const Strings& excluded,
                 const Strings& placed, bool allow_repeats, std::size_t max_shared,
                 std::uint64_t seed) {
  const nb::gil_scoped_release unlocked;
  Problem problem{{}, std::move(slots), {}, {}, allow_repeats, max_shared};
  for (const std::string& allowed : cells) {
    Letters letters = allowed.empty() ? lexicon.all_letters() : 0;
    for (const Letters letter : lexicon.spell(allowed)) letters |= letter;
    problem.cells.push_back(letters);
  }
  for (const auto& slot : problem.slots) {
    for (const CellId cell : slot) {
      if (cell < kOutside || cell >= std::ssize(cells)) throw std::invalid_argument("no such cell");
    }
  }
  for (const std::string& word : excluded) problem.excluded.push_back(lexicon.spell(word));
  for (const std::string& word : placed) problem.placed.push_back(lexicon.spell(word));
  new (self) TextFiller(lexicon, std::move(problem), seed);
}

// Whether a search has decided, and its fill if it has one.
using Answer = std::pair<bool, std::optional<std::string>>;

Answer advance(TextFiller& self, std::uint64_t max_failures, Deadline& deadline) {
  const Outcome outcome = self.filler.advance(max_failures, deadline);
  if (outcome != Outcome::kFilled) return {outcome == Outcome::kExhausted, std::nullopt};
  return {true, self.text(self.filler.domains().cells())};
}

Strings words_of(TextFiller& self, SlotId slot) {
  Strings words;
  const Shelf& shelf = *self.filler.domains().slots()[slot].shelf;
  for (const WordId id : self.filler.domains().words(slot)) {
    std::string& word = words.emplace_back();
    for (const Letter letter : shelf.word(id)) word += self.lexicon.text(letter);
  }
  return words;
}

Strings letters_of(const TextFiller& self, std::span<const Letters> sets) {
  Strings cells;
  for (const Letters& letters : sets) cells.push_back(self.text({&letters, 1}));
  return cells;
}

std::vector<Strings> give_up(TextFiller& self) {
  std::vector<Strings> parts;
  for (const auto& part : self.filler.give_up()) parts.push_back(letters_of(self, part));
  return parts;
}

struct TextProber {
  TextProber(TextFiller& fresh, std::uint64_t seed, std::size_t max_bytes, std::uint64_t first_run)
      : source(fresh), prober(fresh.filler.domains(), seed, max_bytes, first_run) {}

  Answer advance(std::uint64_t max_failures, Deadline& deadline) {
    const Outcome outcome = prober.advance(max_failures, deadline);
    if (outcome != Outcome::kFilled) return {outcome == Outcome::kExhausted, std::nullopt};
    return {true, source.text(prober.fill())};
  }

  const TextFiller& source;
  Prober prober;
};

using TextPiece = std::vector<std::pair<CellId, std::string>>;

// An enumerator whose pieces are in text, and so mean the same to any other.
struct TextEnumerator {
  TextEnumerator(TextFiller& source, std::size_t max_bytes)
      : lexicon(source.lexicon), enumerator(source.filler.domains(), max_bytes) {}

  std::vector<TextPiece> split(std::size_t wanted, Deadline& deadline) {
    return in_text(enumerator.split(wanted, deadline));
  }

  std::pair<std::uint64_t, std::vector<TextPiece>> count(const TextPiece& text,
                                                         std::uint64_t max_nodes,
                                                         Deadline& deadline) {
    Piece piece;
    for (const auto& [cell, letter] : text) piece.emplace_back(cell, lexicon.spell(letter).at(0));
    const auto [found, rest] = enumerator.count(piece, max_nodes, deadline);
    return {found, in_text(rest)};
  }

  std::vector<TextPiece> in_text(const std::vector<Piece>& pieces) const {
    std::vector<TextPiece> texts;
    for (const Piece& piece : pieces) {
      TextPiece& text = texts.emplace_back();
      for (const auto& [cell, letter] : piece)
        text.emplace_back(cell, lexicon.text(std::countr_zero(letter)));
    }
    return texts;
  }

  const Lexicon& lexicon;
  Enumerator enumerator;
};

}  // namespace

void bind(nb::module_& module) {
  using namespace nb::literals;
  const nb::call_guard<nb::gil_scoped_release> unlocked;

  module.attr("MAX_ALPHABET") = kMaxAlphabet;

  nb::class_<Lexicon>(module, "Lexicon")
      .def("__init__", [](Lexicon* self, const BufferedTable& table, Score min_score) {
        const nb::gil_scoped_release unlocked_here;
        new (self) Lexicon(table.words, min_score);
      });

  nb::class_<TextFiller>(module, "Filler")
      .def("__init__", make_filler, "lexicon"_a, "cells"_a, "slots"_a, "excluded"_a, "placed"_a,
           "allow_repeats"_a, "max_shared"_a, "seed"_a, nb::keep_alive<1, 2>())
      .def_prop_ro("is_consistent", [](TextFiller& self) { return self.filler.is_consistent(); })
      .def_prop_ro("is_grid_like",
                   [](TextFiller& self) { return Crossings::can_hold(self.filler.domains()); })
      .def("advance", advance, unlocked)
      .def(
          "improve",
          [](TextFiller& self, const std::string& fill, Deadline& deadline) {
            return self.text(improve(self.filler, self.lexicon.spell(fill), deadline));
          },
          unlocked)
      .def("words", words_of)
      .def("give_up", give_up, unlocked)
      .def("letters",
           [](TextFiller& self) { return letters_of(self, self.filler.domains().cells()); })
      .def("weights", [](TextFiller& self) {
        const auto weights = self.filler.slot_weights();
        return std::vector(weights.begin(), weights.end());
      });

  nb::class_<TextProber>(module, "Prober")
      .def(nb::init<TextFiller&, std::uint64_t, std::size_t, std::uint64_t>(),
           nb::keep_alive<1, 2>())
      .def("advance", &TextProber::advance, unlocked)
      .def("weights", [](TextProber& self) { return self.prober.slot_weights(); });

  nb::class_<TextEnumerator>(module, "Enumerator")
      .def(nb::init<TextFiller&, std::size_t>(), nb::keep_alive<1, 2>())
      .def("split", &TextEnumerator::split, unlocked)
      .def("count", &TextEnumerator::count, unlocked);
}

}  // namespace wordlace::crossword
