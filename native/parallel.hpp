// A parallel loop with dynamic scheduling, for kernels whose tasks are short and independent.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <future>
#include <vector>

#include "deadline.hpp"

namespace wordlace {

// Calls task(i) for each i below `count`, on up to `threads` threads. The calling thread is one of
// them, and alone reports to the deadline: `steps` for each task that it runs.
template <class Task>
void parallel_for(std::size_t count, std::size_t threads, Deadline& deadline, std::uint64_t steps,
                  Task task) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> helpers;  // Destroying them waits for their threads.
  try {
    while (helpers.size() + 1 < threads) {
      // If the system has no thread to spare, this launch policy leaves the work to the caller.
      helpers.push_back(std::async([&] {
        for (std::size_t i = next++; i < count; i = next++) task(i);
      }));
    }
    for (std::size_t i = next++; i < count; i = next++) {
      deadline.spend(steps);
      task(i);
    }
  } catch (...) {
    next = count;
    throw;
  }
  for (auto& helper : helpers) helper.get();
}

}  // namespace wordlace
