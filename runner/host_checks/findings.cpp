#include "host_checks/findings.hpp"
#include <utility>

namespace manx {

void Findings::fail(const CheckEvent* event, FailureData failure) {
  add_failure(result_, formatter_.place(job_, event, std::move(failure)), event != nullptr ? event->step : 0);
}

std::string_view text_at(const CheckEvent& event, size_t index) {
  return index < event.values.size() ? std::string_view(event.values[index].bytes) : "";
}

uint64_t number_at(const CheckEvent& event, size_t index) { return load<uint64_t>(text_at(event, index)); }

}  // namespace manx
