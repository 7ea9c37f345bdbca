// failure_formatter.hpp: turns an attempt's facts into a result that a person can act on.
#pragma once
#include "format/call_sites.hpp"
#include "plan/plan.hpp"
#include "verdict/attempt.hpp"

namespace manx {

class Judge {
 public:
  Judge(const Image& image, DebugInfo& debug_info) : sites_(image, debug_info), debug_info_(debug_info) {}

  void judge(const Job& job, const Attempt& attempt, Result& result);
  // At the call that sent `event` if that is the user's, and else at the test.
  Failure failure_at(const Job& job, const CheckEvent* event, std::string message);
  // Lets a report, however much later, tell whether it may quote the failures' files.
  void add_source_checksums(Result& result);
  // Whether the block that `allocation` tells of is one that the C library keeps for itself.
  bool is_library_state(const CheckEvent& allocation);
  std::string format_note(const CheckEvent& note);
  std::string text_of_question(const CheckEvent& question);

 private:
  Failure failed_check(const Job& job, const Attempt& attempt, const CheckEvent& event);
  void add_unity_message(Failure& failure, std::span<const Value> values, const Test& test);
  static std::string message_of(const CheckEvent& event, const CallSite& site);
  std::vector<Failure> accepted_faults(const Job& job, const Attempt& attempt);
  Failure rerun_failure(const Job& job, const Attempt& attempt);

  CallSites sites_;
  DebugInfo& debug_info_;
};

}  // namespace manx
