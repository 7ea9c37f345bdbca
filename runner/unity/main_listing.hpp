// main_listing.hpp: learns the tests of a Unity program that has its own main, by running main without them.
#pragma once
#include <functional>

#include "launch/board.hpp"

namespace manx {

// Adds them to the image. If main could not be run to its end, it also adds a test named after main,
// which goes as wrong when it is run, and returns why.
std::optional<std::string> list_tests_of_main(Image& image, const Board& board);

// For a command that has no verdicts to show trouble in. It passes over any other image. Throws RigError.
void require_tests_of_main(Image& image, const std::function<Board()>& board);

}  // namespace manx
