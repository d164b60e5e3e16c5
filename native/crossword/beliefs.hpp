// Estimates each word's share of a problem's fills, by loopy belief propagation (sum-product).
//
// In a hard grid a few words, whose letters suit their crossings, are in nearly all the fills. A
// search among only those (a streamlined one; Gomes and Sellmann, 2004) loses few fills and most of
// its dead ends. It proves nothing if it finds none.
#pragma once

#include <vector>

#include "crossword/domains.hpp"
#include "deadline.hpp"

namespace wordlace::crossword {

class Beliefs {
 public:
  // The domains must be consistent, and outlive it.
  Beliefs(const Domains& domains, Deadline& deadline);

  // The domains without the words whose share is below their slot's ratio times its mean. Each slot
  // keeps its likeliest word, though propagation may then leave it none.
  Domains likely_words(const std::vector<double>& ratios, Deadline& deadline) const;

 private:
  // By position and then by letter.
  using Messages = std::vector<double>;

  Messages incoming(SlotId slot) const;
  void update(SlotId slot, Deadline& deadline);

  const Domains& domains_;
  std::size_t alphabet_size_;
  std::vector<Messages> outgoing_;  // by slot
};

}  // namespace wordlace::crossword
