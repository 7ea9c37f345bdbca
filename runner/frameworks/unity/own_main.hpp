// own_main.hpp: lists and runs the tests of a Unity program that has its own main.
//
// The list comes from running main with no test's body. A real run may then take another course, so each
// test says who it is, and after the last one main is followed to its end.
#pragma once
#include <functional>

#include "run/image_run.hpp"

namespace manx {

// Adds the tests to the image. Returns why, if main went wrong before it had ended a group of them.
std::optional<std::string> list_tests_of_main(Image& image, const Board& board);

// For a command that has no verdicts to show trouble in. It passes over any other image. Throws RigError.
void require_tests_of_main(Image& image, const std::function<Board()>& board);

// In the place of run_image. `wants_all_of_main` says that the user left no test out, though the plan may be
// one shard or one test of CTest's. The plan with the last test then also answers for the rest of main.
void run_tests_of_main(const ImageRun& run, Image& image, const RunSettings& settings, EventStream& events,
                       bool wants_all_of_main = false);

}  // namespace manx
