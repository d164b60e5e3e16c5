// Finds the dull long entries of a word list, by a merge join with a sorted dictionary.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "word_table.hpp"

namespace wordlace::crossword {

// For each of `entries`: 0 if it is short or no word of `dictionary`, and so a phrase or a name;
// `padded_penalty` if it is a word with one of the `endings`; and otherwise `word_penalty`.
inline std::vector<Score> long_word_penalties(const WordTable& entries, const WordTable& dictionary,
                                              std::size_t min_length,
                                              const std::vector<std::string>& endings,
                                              Score word_penalty, Score padded_penalty) {
  std::vector<Score> penalties(entries.size());
  for (std::uint32_t index = 0, next = 0; index < entries.size(); ++index) {
    const std::string_view entry = entries.word(index);
    if (entry.size() < min_length) continue;
    while (next < dictionary.size() && dictionary.word(next) < entry) ++next;
    if (next == dictionary.size() || dictionary.word(next) != entry) continue;
    const auto ends_with = [&](const std::string& ending) { return entry.ends_with(ending); };
    penalties[index] = std::ranges::any_of(endings, ends_with) ? padded_penalty : word_penalty;
  }
  return penalties;
}

}  // namespace wordlace::crossword
