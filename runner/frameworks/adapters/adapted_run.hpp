// adapted_run.hpp: runs a plan so that suites are torn down, and the program ends, as under the library
// alone.
//
// The program's end is a job of its own, "(exit)", which is reported only if it goes wrong. It judges what
// the tests have left behind, and a restart forgets that. So after a restart that no crash caused, the
// library's tests run once more in one program, with their death tests passed over.
#pragma once
#include <cstdint>
#include <string>

#include "run/image_run.hpp"

namespace manx {

// The arguments of a call to the dispatcher. adapter_requests.h has the bits.
std::string adapter_request(uint64_t bits);

void run_adapted_tests(const ImageRun& run, const RunSettings& settings, EventStream& events);

}  // namespace manx
