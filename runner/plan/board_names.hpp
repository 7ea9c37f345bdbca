// board_names.hpp: finds a misspelt name in a test's on=, which would skip the test on every board.
//
// A name that is not known may be a board of the user's own. It is refused if it resembles a known board, or
// if the image declares its own boards with elsewhere=. Any other gets a warning.
#pragma once
#include <string>
#include <vector>

#include "image/image.hpp"

namespace manx {

// What the board that an image is built for is called. `on=` and a limit's heading may name it.
std::string own_board(const Image& image);

// `platforms` are those of the run. Throws InputError.
void check_board_names(const Image& image, std::vector<std::string> platforms);

}  // namespace manx
