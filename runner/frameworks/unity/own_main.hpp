// own_main.hpp: lists and runs the tests of a Unity program that has its own main.
//
// The list comes from running main with no test's body. A real run may then take another course, so each
// test says who it is, and after the last one main is followed to its end.
#pragma once

#include "run/image_run.hpp"

namespace manx {

// It has trouble if main went wrong before it had ended a group of tests.
Listing list_tests_of_main(const Image& image, const Board& board);

// If all tests are wanted, the plan that has the last one also answers for the rest of main.
void run_tests_of_main(const ImageRun& run, const RunSettings& settings, EventStream& events);

}  // namespace manx
