// The Letter Boxed kernels as Python sees them. _native.pyi documents each name.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/set.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "boxed/any_chain.hpp"
#include "boxed/counter.hpp"
#include "boxed/spelling.hpp"
#include "module.hpp"

namespace wordlace::boxed {
namespace {

namespace nb = nanobind;
using Strings = std::vector<std::string>;

// A graph with the database that its walks share. It stays in place, since they point into it.
struct Graph {
  explicit Graph(WordGraph words) : graph(std::move(words)), coverage(graph) {}
  Graph(const Graph&) = delete;

  Walk walk(std::size_t length, bool bridges) { return {graph, coverage, length, bridges}; }

  WordGraph graph;
  Coverage coverage;
};

// A pinned or extra word stands even if the table lacks it or it scores too little.
std::vector<Word> gather(const WordTable& table, const Board& board, Score min_score,
                         const Strings& excluded, const Pins& pins, const Strings& extra,
                         Score unlisted_score) {
  std::vector<Word> words = board.playable(table, min_score);
  const std::set<std::string> unwanted(excluded.begin(), excluded.end());
  std::erase_if(words, [&](const Word& word) { return unwanted.contains(word.text); });
  for (const Strings* pinned : {&pins.opening, &pins.required, &extra}) {
    for (const std::string& text : *pinned) {
      const auto place = std::ranges::lower_bound(words, text, {}, &Word::text);
      if (place != words.end() && place->text == text) continue;
      words.insert(place, board.trace(text, table.score(text).value_or(unlisted_score)).value());
    }
  }
  return words;
}

void make_graph(Graph* self, const BufferedTable& table, const Strings& sides, bool doubles,
                int min_length, Score min_score, const Strings& excluded, Strings opening,
                Strings required, const Strings& extra, Score unlisted_score, bool linked,
                bool padding) {
  const nb::gil_scoped_release unlocked;
  const Board board(sides, doubles, min_length);
  Pins pins{std::move(opening), std::move(required), linked, padding};
  auto words = gather(table.words, board, min_score, excluded, pins, extra, unlisted_score);
  new (self) Graph(WordGraph(board.size(), std::move(words), std::move(pins)));
}

Strings words_of(const Graph& self) {
  Strings texts;
  for (const Word& word : self.graph.words()) texts.push_back(word.text);
  return texts;
}

std::set<Score> scores_of(const Graph& self) {
  std::set<Score> scores;
  for (const Word& word : self.graph.words()) scores.insert(word.score);
  return scores;
}

std::optional<Strings> any_chain_of(const Graph& self, Deadline& deadline) {
  const auto chain = any_chain(self.graph, deadline);
  if (!chain) return std::nullopt;
  Strings texts;
  for (const WordId id : *chain) texts.push_back(self.graph.words()[id].text);
  return texts;
}

std::string shortest_of(Graph& self, std::size_t length, bool bridges, std::size_t count,
                        Score max_score, std::optional<int> max_characters, Deadline& deadline) {
  Walk walk = self.walk(length, bridges);
  walk.limit_characters(std::min(max_characters.value_or(kAnyCharacters), kAnyCharacters));
  return rank_shortest(std::move(walk), count, max_score, deadline);
}

}  // namespace

void bind(nb::module_& module) {
  using namespace nb::literals;
  const nb::call_guard<nb::gil_scoped_release> unlocked;

  module.attr("MAX_LETTERS") = kMaxLetters;
  module.attr("MAX_COUNTED_LETTERS") = kMaxCountedLetters;
  module.attr("MAX_REQUIRED") = kMaxRequired;

  nb::class_<Graph>(module, "Graph")
      .def("__init__", make_graph, "table"_a, "sides"_a, "doubles"_a, "min_length"_a, "min_score"_a,
           "excluded"_a, "opening"_a, "required"_a, "extra"_a, "unlisted_score"_a, "linked"_a,
           "padding"_a)
      .def("__len__", [](const Graph& self) { return self.graph.words().size(); })
      .def("words", words_of)
      .def("scores", scores_of)
      .def(
          "at_least",
          [](const Graph& self, Score score) {
            return std::make_unique<Graph>(self.graph.at_least(score));
          },
          unlocked)
      .def(
          "grouped",
          [](const Graph& self) { return std::make_unique<Graph>(self.graph.grouped()); }, unlocked)
      .def("any_chain", any_chain_of, unlocked)
      .def(
          "stream",
          [](Graph& self, std::size_t length, bool bridges) {
            return Speller(self.walk(length, bridges));
          },
          "length"_a, "bridges"_a, nb::keep_alive<0, 1>())
      .def(
          "ranked",
          [](Graph& self, std::size_t length, bool bridges, std::size_t max_lines,
             Deadline& deadline) {
            return rank_all(self.walk(length, bridges), max_lines, deadline);
          },
          "length"_a, "bridges"_a, "max_lines"_a, "deadline"_a, unlocked)
      .def("shortest", shortest_of, "length"_a, "bridges"_a, "count"_a, "max_score"_a,
           "max_characters"_a.none(), "deadline"_a, unlocked);

  nb::class_<Speller>(module, "Stream").def("read", &Speller::read, unlocked);

  nb::class_<Counter>(module, "Counter")
      .def(
          "__init__",
          [](Counter* self, const Graph& source, bool bridges) {
            const nb::gil_scoped_release unlocked_here;
            new (self) Counter(source.graph, bridges);
          },
          "graph"_a, "bridges"_a)
      .def("next", &Counter::next, unlocked)
      .def_prop_ro("digit_bits", &Counter::digit_bits);
}

}  // namespace wordlace::boxed
