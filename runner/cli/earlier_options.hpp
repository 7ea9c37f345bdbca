// earlier_options.hpp: makes --failed run under the options with which its tests failed.
//
// Without an earlier --limits or --timeout, a test that nobody has mended would pass.
#pragma once
#include <span>

#include "cli/run_options.hpp"
#include "report/last_failures.hpp"

namespace manx {

// Those that can decide a verdict.
RecordedOptions options_to_record(const RunOptions& options);

// `earlier` and `present` are by image. If the command line lacks an earlier option, the program starts again
// with it. Throws InputError if that cannot be done.
void restore_earlier_options(std::span<const LastFailures> earlier, std::span<const RecordedOptions> present);

// After what failed has passed by itself, starts the program again with --failed-in-order. Throws RigError.
[[noreturn]] void confirm_in_order(const RunOptions& options);

}  // namespace manx
