// faults.hpp: the meaning of a Cortex-M exception. A halt's detail is CFSR, and its extra[2] is IPSR.
#pragma once
#include <string>

#include "processor/processor.hpp"

namespace manx::cortex_m {

std::string describe_exception(const Halt& halt, const FaultClues& clues);

}  // namespace manx::cortex_m
