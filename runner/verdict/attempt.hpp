// attempt.hpp: the facts of one try at one job.
#pragma once
#include <cstdint>

#include "events/events.hpp"
#include "support/duration.hpp"
#include "verdict/capture.hpp"
#include "wire/messages.hpp"

namespace manx {

// Why and where the target stopped.
struct Crash {
  enum class Kind : uint8_t {
    fault,
    overwritten,  // a fault, but never the one that CHECK_FAULTS waits for
    reset,
    cannot_leave,  // a REQUIRE, FAIL or SKIP with no safe way out
    orderly_exit   // a PC process ended with status 0
  };

  Kind kind = Kind::fault;
  std::string cause;
  std::vector<StackFrame> backtrace;
  std::string unsent_output;  // found in stdout's buffer
  std::optional<int> exit_status;
  bool is_assertion = false;  // the firmware itself called assert, abort or manx_assert_failed
  int signal = 0;             // that would have ended a process in its place, if one is known
};

// For a target that stopped before any test: its backtrace and what it printed, each line after a newline.
std::string describe_early_stop(const Crash& crash, const Capture& output);

// A test that asked a question, and was told to leave.
struct OperatorAbort {
  enum class Kind : uint8_t { skip, not_run, repeat, stop };

  Kind kind = Kind::not_run;
  std::string reason;
};

// What a person, or a file in a person's place, said to a question.
struct Reply {
  bool is_yes = true;
  double number = 0;
  std::optional<OperatorAbort> operator_abort;
  std::vector<Exchange> dialogue;
};

// A statement of CHECK_FAULTS, CHECK_ASSERTS or CHECK_RESETS, and how it stopped the target.
struct ExpectedFault {
  CheckEvent check;
  Crash crash;
  std::string last_words;  // for a death test, whose pattern and text are the annotation of its check
  uint32_t statement = 0;  // its number among those of the test, from 1

  // Of a death test: whether the target judges that MANX_DEATH_ part, and whether a status of 0 fails it.
  [[nodiscard]] bool leaves_to_target(unsigned part) const;
  [[nodiscard]] bool has_only_exited() const;
  [[nodiscard]] bool satisfies_check() const;
};

struct Attempt {
  static constexpr size_t max_failures = 100;
  static constexpr size_t max_report_bytes = 64 << 20;
  static constexpr size_t max_expected_faults = 4096;

  enum class Ending : uint8_t {
    proved,  // its end frame arrived, in order
    crashed,
    timed_out,
    unknown  // the link or the rig failed first
  };

  // Why the test could not be run to its end after an expected fault.
  enum class RerunTrouble : uint8_t { none, diverged, too_many, in_child };

  Ending ending = Ending::unknown;
  RerunTrouble rerun_trouble = RerunTrouble::none;
  std::vector<CheckEvent> failures;  // the first few
  size_t failure_count = 0;
  size_t message_frames = 0;  // values and events

  bool has_skipped_clean_up = false;  // so the target must be restarted
  std::optional<CheckEvent> skip;
  std::optional<CheckEvent> expectation;  // while a statement runs that is to fault or reset
  size_t output_before_statement = 0;     // of a death test, in bytes of its text
  std::vector<ExpectedFault> expected_faults;
  size_t step = 0;  // as in CheckEvent
  std::vector<CheckEvent> announcements;
  std::vector<CheckEvent> reports;  // for the host to check
  size_t report_bytes = 0;          // past the limit, the rest were dropped
  std::vector<Exchange> dialogue;
  std::optional<OperatorAbort> operator_abort;
  Capture output;
  Crash crash;
  Duration limit{};
  Duration time{};
  std::string trouble;  // for an unknown ending

  void add_failure(CheckEvent failure);
  [[nodiscard]] bool crashed_as_expected() const;
};

}  // namespace manx
