// The crossword kernels as Python sees them: letters and fills are text. _native.pyi documents
// each name.
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <bit>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "crossword/arc_consistency_search.hpp"
#include "crossword/backjumping_search.hpp"
#include "crossword/beliefs.hpp"
#include "crossword/enumerator.hpp"
#include "crossword/long_words.hpp"
#include "crossword/neighbourhood_search.hpp"
#include "crossword/slot_layout.hpp"
#include "module.hpp"

namespace wordlace::crossword {
namespace {

namespace nb = nanobind;
using Strings = std::vector<std::string>;
using CellLetters = std::vector<std::pair<CellId, std::string>>;
// Whether a search has decided, and its fill if it has one.
using Answer = std::pair<bool, std::optional<std::string>>;

std::string text_of(const Lexicon& lexicon, std::span<const LetterSet> sets) {
  std::string joined;
  for (const LetterSet letters : sets) {
    for (LetterSet rest = letters; rest; rest &= rest - 1)
      joined += lexicon.text(std::countr_zero(rest));
  }
  return joined;
}

Strings texts_of(const Lexicon& lexicon, std::span<const LetterSet> sets) {
  Strings cells;
  for (const LetterSet& letters : sets) cells.push_back(text_of(lexicon, {&letters, 1}));
  return cells;
}

LetterSet letter_set(const Lexicon& lexicon, const std::string& allowed) {
  LetterSet letters = allowed.empty() ? lexicon.all_letters() : 0;
  for (const LetterSet letter : lexicon.spell(allowed)) letters |= letter;
  return letters;
}

Subproblem parse_cells(const Domains& domains, const CellLetters& cells) {
  Subproblem parsed;
  for (const auto& [cell, letters] : cells) {
    if (cell < 0 || cell >= std::ssize(domains.cells())) throw std::out_of_range("no such cell");
    parsed.emplace_back(cell, letter_set(domains.lexicon(), letters));
  }
  return parsed;
}

Fill parse_fill(const Domains& domains, const std::string& text) {
  Fill fill = domains.lexicon().spell(text);
  if (fill.size() != domains.cells().size()) throw std::invalid_argument("no fill of these cells");
  return fill;
}

void make_domains(Domains* self, const Lexicon& lexicon, const Strings& cells,
                  std::vector<std::vector<CellId>> slots, const Strings& excluded,
                  const Strings& placed, bool allow_repeats, std::size_t max_shared,
                  bool allow_related, RootFinder find_roots, Deadline& deadline) {
  const nb::gil_scoped_release unlocked;
  Problem problem;
  problem.slots = std::move(slots);
  problem.allow_repeats = allow_repeats;
  problem.max_shared = max_shared;
  problem.allow_related = allow_related;
  problem.find_roots = std::move(find_roots);
  for (const std::string& allowed : cells) problem.cells.push_back(letter_set(lexicon, allowed));
  for (const auto& slot : problem.slots) {
    for (const CellId cell : slot) {
      if (cell < kOutside || cell >= std::ssize(cells)) throw std::out_of_range("no such cell");
    }
  }
  for (const std::string& word : excluded) problem.excluded.push_back(lexicon.spell(word));
  for (const std::string& word : placed) {
    problem.placed.push_back(lexicon.spell(word));
    if (problem.find_roots) problem.placed_families.emplace_back(word, problem.find_roots(word));
  }
  new (self) Domains(lexicon, std::move(problem), deadline);
}

Strings words_of(const Domains& domains, SlotId slot) {
  Strings words;
  const LengthBucket& bucket = *domains.slots()[slot].bucket;
  for (const WordId id : domains.words(slot))
    words.push_back(domains.lexicon().text(bucket.word(id)));
  return words;
}

template <class Search>
Answer advance(Search& search, std::uint64_t max_failures, Deadline& deadline) {
  const Outcome outcome = search.advance(max_failures, deadline);
  if (outcome != Outcome::kFilled) return {outcome == Outcome::kExhausted, std::nullopt};
  return {true, text_of(search.domains().lexicon(), search.fill())};
}

std::vector<Strings> split_remainder(ArcConsistencySearch& search) {
  std::vector<Strings> subproblems;
  for (const auto& cells : search.split_remainder())
    subproblems.push_back(texts_of(search.domains().lexicon(), cells));
  return subproblems;
}

std::vector<CellLetters> in_text(const Enumerator& self, const std::vector<Subproblem>& parts) {
  std::vector<CellLetters> texts;
  for (const Subproblem& subproblem : parts) {
    CellLetters& text = texts.emplace_back();
    for (const auto& [cell, letter] : subproblem)
      text.emplace_back(cell, text_of(self.domains().lexicon(), {&letter, 1}));
  }
  return texts;
}

auto split(Enumerator& self, std::size_t wanted, Deadline& deadline) {
  return in_text(self, self.split(wanted, deadline));
}

auto count(Enumerator& self, const CellLetters& cells, std::uint64_t max_nodes, Deadline& limit) {
  const auto slice = self.count(parse_cells(self.domains(), cells), max_nodes, limit);
  return std::tuple(slice.fills, in_text(self, slice.rest), slice.nodes);
}

}  // namespace

void bind(nb::module_& module) {
  using namespace nb::literals;
  const nb::call_guard<nb::gil_scoped_release> unlocked;
  const nb::keep_alive<1, 2> keeps_argument;

  module.attr("MAX_ALPHABET") = kMaxAlphabet;

  nb::class_<Lexicon>(module, "Lexicon")
      .def(
          "__init__",
          [](Lexicon* self, const BufferedTable& table, Score min_score, const Buffer& penalties) {
            if (penalties.size() && penalties.size() != table.words.size())
              throw std::out_of_range("penalties");
            const nb::gil_scoped_release unlocked_here;
            new (self) Lexicon(table.words, min_score, {penalties.data(), penalties.size()});
          },
          keeps_argument);

  nb::class_<Domains>(module, "Domains")
      .def("__init__", make_domains, "lexicon"_a, "cells"_a, "slots"_a, "excluded"_a, "placed"_a,
           "allow_repeats"_a, "max_shared"_a, "allow_related"_a, "find_roots"_a.none(),
           "deadline"_a, keeps_argument)
      .def(
          "assuming",
          [](const Domains& self, const CellLetters& cells) {
            return self.assuming(parse_cells(self, cells));
          },
          nb::keep_alive<0, 1>(), unlocked)
      .def("at_least", &Domains::at_least, nb::keep_alive<0, 1>(), unlocked)
      .def_prop_ro("is_consistent", &Domains::is_consistent)
      .def_prop_ro("is_grid_like", SlotLayout::is_applicable)
      .def_prop_ro("word_count", &Domains::word_count)
      .def("words", words_of)
      .def("floors_above",
           [](const Domains& self, const std::string& fill) {
             return self.floors_above(parse_fill(self, fill));
           })
      .def("room", &Domains::room)
      .def("letters", [](const Domains& self) { return texts_of(self.lexicon(), self.cells()); });

  nb::class_<Beliefs>(module, "Beliefs")
      .def(nb::init<const Domains&, Deadline&>(), keeps_argument, unlocked)
      .def("likely_words", &Beliefs::likely_words, nb::keep_alive<0, 1>(), unlocked);

  nb::class_<ArcConsistencySearch>(module, "ArcConsistencySearch")
      .def(nb::init<const Domains&, std::uint64_t>(), keeps_argument, unlocked)
      .def("advance", advance<ArcConsistencySearch>, unlocked)
      .def("retreat", &ArcConsistencySearch::retreat, unlocked)
      .def("split_remainder", split_remainder, unlocked)
      .def("weights", &ArcConsistencySearch::slot_weights);

  nb::class_<BackjumpingSearch>(module, "BackjumpingSearch")
      .def_static("make", &BackjumpingSearch::make, nb::keep_alive<0, 1>(), unlocked)
      .def("advance", advance<BackjumpingSearch>, unlocked)
      .def("weights", &BackjumpingSearch::slot_weights);

  nb::class_<Enumerator>(module, "Enumerator")
      .def_static("make", &Enumerator::make, nb::keep_alive<0, 1>(), unlocked)
      .def("split", split, unlocked)
      .def("count", count, unlocked);

  module.def(
      "improve",
      [](const Domains& root, const std::string& fill, std::uint64_t seed, std::uint64_t max_steps,
         Deadline& deadline) {
        if (!root.problem().find_roots) throw std::invalid_argument("the domains have no roots");
        const auto best = improve(root, parse_fill(root, fill), seed, max_steps, deadline);
        return std::tuple(best.related_pairs, best.cost, text_of(root.lexicon(), best.fill));
      },
      unlocked);

  module.def("long_word_penalties", [](const BufferedTable& entries,
                                       const BufferedTable& dictionary, std::size_t min_length,
                                       const Strings& endings, Score word, Score padded) {
    const auto penalties =
        long_word_penalties(entries.words, dictionary.words, min_length, endings, word, padded);
    return nb::bytes(penalties.data(), penalties.size());
  });
}

}  // namespace wordlace::crossword
