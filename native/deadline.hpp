// Cooperative cancellation: a kernel polls a Deadline for its time limit and for Ctrl-C.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <stdexcept>
#include <utility>

namespace wordlace {

struct OutOfTime : std::runtime_error {
  OutOfTime() : std::runtime_error("out of time") {}
};

// Kernels report their work to a Deadline, which throws to stop them. Each thread writes to its
// own at every node, so it is aligned to avoid false sharing.
class alignas(128) Deadline {
 public:
  // `check_signals` throws if the caller was interrupted. `seconds` may be infinite.
  Deadline(double seconds, std::function<void()> check_signals)
      : seconds_(seconds), check_signals_(std::move(check_signals)) {}

  // One that never passes.
  Deadline() : Deadline(std::numeric_limits<double>::infinity(), [] {}) {}

  // Counts `steps` of about a nanosecond each, and periodically checks the clock.
  void spend(std::uint64_t steps) {
    spent_ += steps;
    if (spent_ >= next_check_) check();
  }

  std::uint64_t spent() const { return spent_; }

  // Makes the deadline expire now. Any thread may call it.
  void cancel() { cancelled_ = true; }

  double seconds_left() const { return cancelled_ ? 0 : std::max(0.0, seconds_ - elapsed()); }

  // Counts a state that a search expanded, for its statistics.
  void count_state() { ++states_; }
  std::uint64_t states() const { return states_; }

  // Whether a kernel has been stopped for lack of time.
  bool missed() const { return missed_; }

 private:
  using Clock = std::chrono::steady_clock;

  // Often enough to stop within milliseconds, seldom enough that the clock costs nothing.
  static constexpr std::uint64_t kStepsPerClockCheck = 1 << 19;
  // Checking signals takes the GIL, which a busy thread releases only every 5 ms.
  static constexpr double kSecondsPerSignalCheck = 0.1;

  double elapsed() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void check() {
    const double now = elapsed();
    missed_ = now >= seconds_ || cancelled_;
    if (missed_) throw OutOfTime();
    next_check_ = spent_ + kStepsPerClockCheck;
    if (now < next_signal_check_) return;
    next_signal_check_ = now + kSecondsPerSignalCheck;
    check_signals_();
  }

  Clock::time_point start_ = Clock::now();
  double seconds_;
  std::function<void()> check_signals_;
  std::uint64_t spent_ = 0;
  std::uint64_t states_ = 0;
  std::uint64_t next_check_ = kStepsPerClockCheck;
  double next_signal_check_ = kSecondsPerSignalCheck;
  bool missed_ = false;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace wordlace
