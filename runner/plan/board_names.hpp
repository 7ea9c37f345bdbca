// board_names.hpp: what the names in a test's on= option match, and the check that each of them is known.
//
// A misspelt name would skip its test on every board. So a project's own boards must be declared: the build
// records them in the image, and a test's elsewhere= option or --own-boards can add more.
#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "image/image.hpp"

namespace manx {

// The name of the board that an image is built for. `on=` and a limit's heading may use it.
std::string own_board(const Image& image);

// The project's own boards, as far as the image declares them.
std::vector<std::string> declared_boards(const Image& image);

// Whether the test has no on= option, or one that names this board or the image's processor.
bool runs_on(const Test& test, std::string_view board);

// `platforms` are those of the run, and any that its command line declares. Throws InputError.
void check_board_names(const Image& image, std::vector<std::string> platforms);

}  // namespace manx
