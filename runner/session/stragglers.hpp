// stragglers.hpp: decides whose failure it is when a thread or child of an earlier test fails, on the PC.
//
// It may be a leftover that the running test has nothing to do with, or a worker that serves it. So the
// failure is held back, and that test runs again in a fresh process. If the same happens there, it is that
// test's. If not, it is reported by itself.
#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "session/schedule.hpp"

namespace manx {

class Stragglers {
 public:
  explicit Stragglers(Schedule& schedule) : schedule_(schedule) {}

  void on_new_process();
  void on_call_ended(std::string_view job);
  // The calls so far are earlier tests' from now on.
  void on_concluded();

  enum class Claim : uint8_t {
    none,   // it is the running test's
    taken,  // it has been dealt with
    held    // it is a straggler's, and the running test must start again
  };
  Claim claim_event(uint8_t frame_type, const CheckEvent& event, Attempt& running);
  Claim claim_crash(Crash& crash, const Attempt& running);

  void report_held();

 private:
  // The sender of the next event or halt.
  struct Origin {
    size_t call = 0;  // that started it, from 1
    bool is_child = false;
  };

  struct Held {
    std::string name;  // that it will be reported by
    Attempt attempt;
    std::optional<Address> expected_site;  // of a statement that was to fault just then
  };

  Claim hold(Attempt attempt, const Attempt& running);

  Schedule& schedule_;
  std::string jobs_;                     // the names of the calls that have ended in this process, joined
  std::vector<size_t> ends_of_jobs_{0};  // in that
  size_t concluded_calls_ = 0;           // the rest belong to the present job
  std::optional<Origin> origin_;
  std::optional<Held> held_;
};

}  // namespace manx
