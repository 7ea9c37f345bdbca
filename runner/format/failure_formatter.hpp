// failure_formatter.hpp: puts the facts of an attempt that has been judged into words.
#pragma once
#include "format/call_sites.hpp"
#include "format/mock_text.hpp"
#include "plan/plan.hpp"
#include "verdict/attempt.hpp"

namespace manx {

class FailureFormatter {
 public:
  FailureFormatter(const Image& image, DebugInfo& debug_info)
      : image_(image),
        sites_(image, debug_info),
        debug_info_(debug_info),
        mocks_(image.elf(), debug_info, sites_) {}

  // Adds the failures, the backtrace, the output and the reason.
  void describe(const Job& job, const Attempt& attempt, Result& result);
  // At the call that sent `event` if that is the user's, and else at the test.
  Failure place(const Job& job, const CheckEvent* event, FailureData failure);
  // Lets a report, however much later, tell whether it may quote the failures' files.
  void add_source_checksums(Result& result);
  // Whether the block that `allocation` tells of is one that the C library keeps for itself.
  bool is_library_state(const CheckEvent& allocation);
  // "parse (a.c:12), from a.b (t.c:5)": what called the function that allocated the block, if that is known.
  std::string callers_of_allocation(const CheckEvent& allocation);
  std::string format_note(const CheckEvent& note);
  std::string text_of_question(const CheckEvent& question);

 private:
  Failure failed_check(const Job& job, const Attempt& attempt, const CheckEvent& event);
  static std::string message_of(const CheckEvent& event, const CallSite& site);
  std::vector<Failure> accepted_faults(const Job& job, const Attempt& attempt);
  Failure rerun_failure(const Job& job, const Attempt& attempt);

  const Image& image_;
  CallSites sites_;
  DebugInfo& debug_info_;
  MockText mocks_;
};

}  // namespace manx
