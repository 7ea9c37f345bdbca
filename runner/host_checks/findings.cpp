#include "host_checks/findings.hpp"

#include "support/text.hpp"

namespace manx {

void Findings::fail(const CheckEvent* event, std::string_view message) {
  if (!blames_test(result_.verdict)) {
    result_.verdict = Verdict::fail;
    result_.reason.clear();
    result_.step = event != nullptr ? event->step : 0;
  }
  if (result_.failures.size() >= Attempt::max_failures) return;
  // A crash stays the last of them.
  const bool has_crashed = result_.verdict != Verdict::fail;
  result_.failures.insert(result_.failures.end() - (has_crashed ? 1 : 0),
                          judge_.failure_at(job_, event, printable(message)));
}

void Findings::doubt(std::string_view reason) {
  if (result_.verdict != Verdict::pass) return;
  result_.verdict = Verdict::error;
  result_.reason = printable(reason);
}

std::string_view text_at(const CheckEvent& event, size_t index) {
  return index < event.values.size() ? std::string_view(event.values[index].bytes) : "";
}

uint64_t number_at(const CheckEvent& event, size_t index) { return load<uint64_t>(text_at(event, index)); }

}  // namespace manx
