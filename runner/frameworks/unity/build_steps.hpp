// build_steps.hpp: `manx collect` runs the commands that build a Unity program, and learns its tests from
// what they make.
//
// Each step returns the status and the messages of the user's command, or throws InputError. A step that
// fails leaves no output behind.
#pragma once
#include <string>
#include <vector>

#include "system/helper_program.hpp"

namespace manx::unity {

using Words = std::vector<std::string>;

// Compiles a source so that its functions can be read from the object, and adds a function for each row.
CapturedRun compile_step(const Words& command);

// Adds the table of tests to the link, and refuses a program that has a test which would not run.
CapturedRun link_step(const Words& command);

}  // namespace manx::unity
