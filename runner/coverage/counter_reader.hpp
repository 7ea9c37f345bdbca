// counter_reader.hpp: gets an attempt's counts from what the target sent, and from its RAM if it stopped.
#pragma once
#include "coverage/counter_map.hpp"
#include "run/observer.hpp"

namespace manx::coverage {

struct AttemptCounts {
  Counts outside;  // of start-up code, and of whatever else ran before the test began
  Counts own;
  bool is_whole = true;  // false if a reset or a lockup took some with it
};

// Takes a LEB128 number from the front. Empty if it is cut short.
std::optional<uint64_t> take_number(std::string_view& bytes);

void add_counts(Counts& sum, const Counts& more);

// Reads the target's message, which src/features/coverage.cpp describes. It ends at a number out of range.
Counts decode_counts(std::string_view bytes, size_t counter_count);

class CounterReader {
 public:
  explicit CounterReader(const CounterMap& map) : map_(map) {}

  // As AttemptObserver::on_stopped. The next attempt gets these counts.
  void read_stopped_target(const ReadMemory& read, Address load_offset);

  AttemptCounts take(const Attempt& attempt);

 private:
  void drop_overwritten(Counts& counts) const;
  void mend(Counts& counts, std::span<const StackFrame> backtrace) const;

  const CounterMap& map_;
  std::optional<Counts> unsent_;
};

}  // namespace manx::coverage
