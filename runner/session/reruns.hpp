// reruns.hpp: joins the runs of a test that expects faults into one attempt.
//
// After an expected fault the target is restarted, and the test runs again with the statements so far passed
// over. Up to the last of them it is a replay: what it says then has been heard, and is only compared.
#pragma once
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "verdict/attempt.hpp"

namespace manx {

class Reruns {
 public:
  // What tells the target which statements the present run is to pass over. Empty in a first run.
  [[nodiscard]] std::string pass_over_arguments() const;
  [[nodiscard]] bool is_replaying() const { return is_replaying_; }
  [[nodiscard]] bool has_failed() const { return earlier_.failure_count != 0; }

  // The target has been restarted.
  void begin_run();

  // A statement that is to fault begins.
  void enter_statement(const CheckEvent& expectation);

  // Takes any other event, unless it comes from within such a statement.
  void follow(const CheckEvent& event);

  // For the question that was followed last. Replays get the answer that it got before.
  void keep_answer(const Reply& reply);
  Reply repeat_answer();

  // The replay is over. `run` drops what it has repeated, and takes on the earlier runs' failures and
  // answers.
  void catch_up(Attempt& run, const CheckEvent& passed_over);

  // Takes a run that crashed as expected. Returns false, and leaves `run` to be completed, if the test cannot
  // go on.
  bool take_crashed(Attempt& run);

  // What the earlier runs printed, and then `run`.
  [[nodiscard]] Capture whole_output(const Attempt& run) const;

  // Makes the last run the whole attempt. If the job `is_continued` by the next, that one's replays include
  // it.
  void complete(Attempt& run, bool is_continued);

 private:
  // The way that a run took, as far as it bears on the verdict.
  struct Course {
    uint32_t statements = 0;
    uint32_t places_crc = 0;
    uint32_t events_crc = 0;
    std::vector<std::pair<uint32_t, Reply>> answers;  // each with the events_crc of its question
  };

  void end_replay(Attempt& run);

  Course present_;
  Course wanted_;  // up to the last expected fault
  Attempt earlier_;
  bool is_replaying_ = false;
};

}  // namespace manx
