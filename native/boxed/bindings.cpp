// Python bindings for the Letter Boxed kernels. _native.pyi documents each name.
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/set.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "boxed/character_search.hpp"
#include "boxed/counting/bridged_counter.hpp"
#include "boxed/counting/counter.hpp"
#include "boxed/enumeration.hpp"
#include "boxed/greedy_search.hpp"
#include "boxed/short_solutions.hpp"
#include "module.hpp"

namespace wordlace::boxed {
namespace {

namespace nb = nanobind;
using Strings = std::vector<std::string>;

// A graph and the pattern database that its searches share. They point into it, so it cannot move.
struct Graph {
  explicit Graph(WordGraph words, TextStore own = {})
      : texts(std::move(own)), graph(std::move(words)), database(graph) {}
  Graph(const Graph&) = delete;

  DepthFirstSearch search(std::size_t length, bool bridges) {
    return {graph, database, length, bridges};
  }

  TextStore texts;  // Its other words are in its table or its parent graph, which it keeps alive.
  WordGraph graph;
  PatternDatabase database;
};

// Collects the graph's words. Opening, required and extra ones may be unlisted or score too low.
std::vector<Word> collect(const WordTable& table, const Board& board, Score min_score,
                          const Strings& excluded, const Constraints& constraints,
                          const Strings& extra, Score unlisted_score, TextStore& texts,
                          Deadline& deadline) {
  std::vector<Word> words = board.playable(table, min_score, deadline);
  const std::set<std::string_view> unwanted(excluded.begin(), excluded.end());
  if (!unwanted.empty()) {
    std::erase_if(words, [&](const Word& word) {
      deadline.spend(kStepsPerWord);
      return unwanted.contains(word.text);
    });
  }
  for (const Strings* given : {&constraints.opening, &constraints.required, &extra}) {
    for (const std::string_view text : *given) {
      const auto position = std::ranges::lower_bound(words, text, {}, &Word::text);
      if (position != words.end() && position->text == text) continue;
      deadline.spend(words.size());
      const Score score = table.score(text).value_or(unlisted_score);
      words.insert(position, board.trace(texts.emplace_front(text), score).value());
    }
  }
  return words;
}

void make_graph(Graph* self, const BufferedTable& table, const Strings& sides, bool doubles,
                int min_length, Score min_score, const Strings& excluded, Strings opening,
                Strings required, const Strings& extra, Score unlisted_score, bool linked,
                bool padding, Deadline& deadline) {
  const nb::gil_scoped_release unlocked;
  const Board board(sides, doubles, min_length);
  Constraints constraints{std::move(opening), std::move(required), linked, padding};
  TextStore texts;
  auto words = collect(table.words, board, min_score, excluded, constraints, extra, unlisted_score,
                       texts, deadline);
  new (self) Graph(WordGraph(board.size(), std::move(words), std::move(constraints), deadline),
                   std::move(texts));
}

Strings words_of(const Graph& self, std::size_t start, std::size_t stop) {
  const std::span<const Word> words = self.graph.words();
  Strings texts;
  for (std::size_t id = start; id < std::min(stop, words.size()); ++id) {
    texts.emplace_back(words[id].text);
  }
  return texts;
}

std::array<LetterSet, 2> letters_of_words(const Graph& self) {
  LetterSet used = 0, first = 0;
  for (const Word& word : self.graph.words()) used |= word.letters, first |= 1u << word.first;
  return {used, first};
}

std::set<Score> scores_of(const Graph& self) {
  std::array<bool, UINT8_MAX + 1> is_used{};
  for (const Word& word : self.graph.words()) is_used[word.score] = true;
  std::set<Score> scores;
  for (std::size_t score = 0; score < is_used.size(); ++score) {
    if (is_used[score]) scores.insert(static_cast<Score>(score));
  }
  return scores;
}

std::optional<Strings> texts_of(const WordGraph& graph,
                                const std::optional<std::vector<WordId>>& chain) {
  if (!chain) return std::nullopt;
  Strings texts;
  for (const WordId id : *chain) texts.emplace_back(graph.words()[id].text);
  return texts;
}

auto any_chain_of(const Graph& self, Deadline& deadline) {
  return texts_of(self.graph, any_chain(self.graph, deadline));
}

void make_character_search(CharacterSearch* self, const Graph& source, Deadline& deadline) {
  const nb::gil_scoped_release unlocked;
  new (self) CharacterSearch(source.graph, deadline);
}

auto find_within(CharacterSearch& self, int characters, Deadline& deadline) {
  return texts_of(self.graph(), self.find(characters, deadline));
}

auto guess_within(const CharacterSearch& self, int characters, Deadline& deadline) {
  return texts_of(self.graph(), self.guess(characters, deadline));
}

auto earliest(CharacterSearch& self, int characters, std::size_t words, Score min_score,
              Deadline& deadline) {
  return texts_of(self.graph(), self.earliest(characters, words, min_score, deadline));
}

auto at_least(const Graph& self, Score score, Deadline& deadline) {
  return std::make_unique<Graph>(self.graph.at_least(score, deadline));
}

auto grouped(const Graph& self, Deadline& deadline) {
  TextStore texts;
  WordGraph graph = self.graph.grouped(texts, deadline);
  return std::make_unique<Graph>(std::move(graph), std::move(texts));
}

auto rank_short(const BufferedTable& table, const Strings& sides, bool doubles, int min_length,
                Score min_score, std::size_t max_lines) {
  return rank_short_solutions(Board(sides, doubles, min_length), table.words, min_score, max_lines);
}

ChainEnumerator stream(Graph& self, std::size_t length, bool bridges) {
  return ChainEnumerator(self.search(length, bridges));
}

auto ranked(Graph& self, std::size_t length, bool bridges, std::size_t max_lines,
            Deadline& deadline) {
  return rank_all(self.search(length, bridges), max_lines, deadline);
}

std::string shortest(Graph& self, std::size_t length, bool bridges, std::size_t count,
                     Score max_score, std::optional<int> max_characters, Deadline& deadline) {
  DepthFirstSearch search = self.search(length, bridges);
  search.limit_characters(std::min(max_characters.value_or(kNoCharacterLimit), kNoCharacterLimit));
  return rank_shortest(std::move(search), count, max_score, deadline);
}

template <class AnyCounter>
void make_counter(AnyCounter* self, const Graph& source, std::size_t threads) {
  const nb::gil_scoped_release unlocked;
  new (self) AnyCounter(source.graph, threads);
}

}  // namespace

void bind(nb::module_& module) {
  using namespace nb::literals;
  const nb::call_guard<nb::gil_scoped_release> unlocked;

  module.attr("MAX_LETTERS") = kMaxLetters;
  module.attr("MAX_COUNTED_LETTERS") = kMaxCountedLetters;
  module.attr("MAX_REQUIRED") = kMaxRequired;

  module.def("rank_short_solutions", rank_short, unlocked);

  nb::class_<Graph>(module, "Graph")
      .def("__init__", make_graph, "table"_a, "sides"_a, "doubles"_a, "min_length"_a, "min_score"_a,
           "excluded"_a, "opening"_a, "required"_a, "extra"_a, "unlisted_score"_a, "linked"_a,
           "padding"_a, "deadline"_a, nb::keep_alive<1, 2>())
      .def("__len__", [](const Graph& self) { return self.graph.words().size(); })
      .def("words", words_of, "start"_a = 0, "stop"_a = SIZE_MAX)
      .def("letters", letters_of_words)
      .def("scores", scores_of)
      .def("at_least", at_least, unlocked, nb::keep_alive<0, 1>())
      .def("grouped", grouped, unlocked, nb::keep_alive<0, 1>())
      .def("any_chain", any_chain_of, unlocked)
      .def("stream", stream, "length"_a, "bridges"_a, nb::keep_alive<0, 1>())
      .def("ranked", ranked, "length"_a, "bridges"_a, "max_lines"_a, "deadline"_a, unlocked)
      .def("shortest", shortest, "length"_a, "bridges"_a, "count"_a, "max_score"_a,
           "max_characters"_a.none(), "deadline"_a, unlocked);

  nb::class_<ChainEnumerator>(module, "Stream").def("read", &ChainEnumerator::read, unlocked);

  nb::class_<CharacterSearch>(module, "CharacterSearch")
      .def("__init__", make_character_search, "graph"_a, "deadline"_a, nb::keep_alive<1, 2>())
      .def_prop_ro("lower_bound", &CharacterSearch::lower_bound)
      .def("find", find_within, unlocked)
      .def("guess", guess_within, unlocked)
      .def("earliest", earliest, unlocked);

  nb::class_<Counter>(module, "Counter")
      .def("__init__", make_counter<Counter>, "graph"_a, "threads"_a)
      .def("next", &Counter::next, unlocked)
      .def_prop_ro("digit_bits", &Counter::digit_bits);

  nb::class_<BridgedCounter>(module, "BridgedCounter")
      .def("__init__", make_counter<BridgedCounter>, "graph"_a, "threads"_a)
      .def("up_to", &BridgedCounter::up_to, unlocked)
      .def_prop_ro("digit_bits", &BridgedCounter::digit_bits);
}

}  // namespace wordlace::boxed
