// fake_link.hpp: links an image so that it has all its tests, and each fake takes the place of its real
// function.
//
// The linker's --wrap does most of the latter. It misses the calls that the compiler has not left to it,
// silently, so a trial link first shows which files are taken, and lost_calls.hpp then deals with each.
#pragma once
#include <optional>
#include <string>

#include "linker/link_line.hpp"

namespace manx::linking {

// Empty, with nothing run, if the command needs no change. `compile_commands` may name the build's list of
// them. Throws InputError if a call would miss its fake.
std::optional<CapturedRun> link_tests(LinkLine& line, const std::string& compile_commands);

}  // namespace manx::linking
