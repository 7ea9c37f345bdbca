// builds.hpp: builds projects against the installed package, as a user does.
#pragma once
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"

namespace tests {

struct Build {
  std::string board = "pc";
  std::string flags = "-O0";
  std::string compiler = "gcc";  // or a Clang. With "gcc", a board gets the toolchain that it names.
};

// The words that configure `project` into `folder`.
Words configure_command(const Path& project, const Path& folder, const Build& build);

// Builds `target` of a project in the source tree, and returns the image. Tests may call it side by side.
std::string build_image(const std::string& project, const std::string& target, const Build& build);

// An image of tests/fixtures. With no `back_end`, the board's default.
std::string fixture(const std::string& name, const Build& build = {}, std::string back_end = "");

// The objects of the target library, for a PC image that is linked by hand.
Words target_objects();

Words back_ends(const Build& build);

}  // namespace tests
