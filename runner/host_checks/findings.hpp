// findings.hpp: adds what the host finds in a test's reports to its result.
#pragma once
#include <cstdint>

#include "format/failure_formatter.hpp"

namespace manx {

class Findings {
 public:
  Findings(const Job& job, Judge& judge, Result& result) : job_(job), judge_(judge), result_(result) {}

  // At the call that sent `event`, or with none at the test. Lines after the first are indented details.
  void fail(const CheckEvent* event, std::string_view message);

  // The test cannot be judged, through no fault of its own.
  void doubt(std::string_view reason);

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] Judge& judge() const { return judge_; }
  [[nodiscard]] Result& result() const { return result_; }

 private:
  const Job& job_;
  Judge& judge_;
  Result& result_;
};

// Empty if the event has no such value.
std::string_view text_at(const CheckEvent& event, size_t index);
uint64_t number_at(const CheckEvent& event, size_t index);

}  // namespace manx
