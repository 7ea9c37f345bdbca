// findings.hpp: adds what the host finds in a test's reports to its result.
#pragma once
#include <cstdint>

#include "format/failure_formatter.hpp"
#include "verdict/verdict.hpp"

namespace manx {

class Findings {
 public:
  Findings(const Job& job, FailureFormatter& formatter, Result& result)
      : job_(job), formatter_(formatter), result_(result) {}

  // At the call that sent `event`, or with none at the test.
  void fail(const CheckEvent* event, FailureData failure);

  // The test cannot be judged, through no fault of its own.
  void doubt(std::string_view reason) { mark_inconclusive(result_, reason); }

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] FailureFormatter& formatter() const { return formatter_; }
  [[nodiscard]] Result& result() const { return result_; }

 private:
  const Job& job_;
  FailureFormatter& formatter_;
  Result& result_;
};

// Empty if the event has no such value.
std::string_view text_at(const CheckEvent& event, size_t index);
uint64_t number_at(const CheckEvent& event, size_t index);

}  // namespace manx
