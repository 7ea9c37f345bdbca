// probe_reader.hpp: hands a tool what its probes have sent, as an instrumented image runs.
#pragma once
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "run/observer.hpp"

namespace manx::instrument {

// Of one run of a job. Each string is one call of probes_send.
struct ProbeData {
  std::vector<std::string> before;  // gathered since the target's start, or since the last test
  std::vector<std::string> during;  // in the test, its SETUP and its TEARDOWN
  // After a crash or a hang, the variable manx_probe_data, which has what was not yet sent.
  std::optional<std::string> left_in_memory;
  bool is_whole = true;  // false if some was lost, as in a reset
};

// `result` is null for a run that met an expected fault, after which the same job runs again.
using TakeProbeData =
    std::function<void(const Image&, const Job&, const Attempt&, const Result* result, ProbeData)>;

// For RunSettings::observers. RunSettings::instruct_probes must be set too.
MakeObserver read_probes(TakeProbeData take);

}  // namespace manx::instrument
