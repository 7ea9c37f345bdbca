// event_stream.hpp: hands each event to every listener, and keeps the one tally that decides the exit code.
#pragma once
#include <cstdint>
#include <memory>
#include <mutex>

#include "events/events.hpp"

namespace manx {

// Any thread may call it.
class EventStream {
 public:
  // Add the terminal last: it then hears of a report that could not be written before it sums up.
  void add(std::unique_ptr<Listener> listener);

  void start(const RunStart& start);
  void result(const Result& result);
  void problem(const Problem& problem);
  void waiting(std::string_view test);
  void count_wire_bytes(uint64_t count);

  // `empty_is_fine` is for an empty shard of a selection that is not empty.
  ExitCode finish(double seconds, bool interrupted, bool empty_is_fine);

 private:
  template <class Call>
  void tell_all(const Call& call);

  std::recursive_mutex mutex_;
  std::vector<std::unique_ptr<Listener>> listeners_;
  Summary summary_;
  bool rig_failed_ = false;
  bool has_failed_ = false;
};

}  // namespace manx
