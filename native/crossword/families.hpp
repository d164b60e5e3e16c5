// Tells whether two entries are related, as SEE and SEES are, or PURE and IMPURE.
//
// Python knows the morphology, and gives an entry's roots. A search meets few of a list's words,
// so it asks for them lazily and remembers the answers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "crossword/lexicon.hpp"

namespace wordlace::crossword {

// An entry's major roots, and its minor ones: the little words of a phrase.
using Roots = std::pair<std::vector<std::string>, std::vector<std::string>>;
using RootFinder = std::function<Roots(const std::string&)>;

class Family {
 public:
  Family(std::string entry, Roots roots) : entry_(std::move(entry)), roots_(std::move(roots)) {
    for (const auto* some : {&roots_.first, &roots_.second}) {
      for (const std::string& root : *some)
        bloom_filter_ |= std::uint64_t{1} << std::hash<std::string>()(root) % 64;
    }
  }

  // Whether a major root of one is any root of the other. An entry is not its own relative.
  bool is_related_to(const Family& other) const {
    return (bloom_filter_ & other.bloom_filter_) && entry_ != other.entry_ &&
           (shares(roots_.first, other.roots_.first) || shares(roots_.first, other.roots_.second) ||
            shares(roots_.second, other.roots_.first));
  }

 private:
  static bool shares(const std::vector<std::string>& one, const std::vector<std::string>& other) {
    return std::ranges::find_first_of(one, other) != one.end();
  }

  std::string entry_;
  Roots roots_;
  std::uint64_t bloom_filter_ = 0;
};

// A cache of the families of a lexicon's words. It serves one thread.
class Families {
 public:
  // Both must outlive it.
  Families(const Lexicon& lexicon, const RootFinder& find_roots)
      : lexicon_(&lexicon), find_roots_(&find_roots) {}

  // The reference stays valid as long as the cache.
  const Family& of(const LengthBucket& bucket, WordId id) {
    const std::uint64_t key = std::uint64_t{bucket.length} << 32 | id;
    if (const auto known = families_.find(key); known != families_.end()) return known->second;
    const std::string entry = lexicon_->text(bucket.word(id));
    return families_.try_emplace(key, entry, (*find_roots_)(entry)).first->second;
  }

 private:
  const Lexicon* lexicon_;
  const RootFinder* find_roots_;
  std::unordered_map<std::uint64_t, Family> families_;
};

}  // namespace wordlace::crossword
