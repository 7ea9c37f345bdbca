// run_settings.hpp: what `manx run` would be told, for a board of a farm.
#pragma once
#include "run/image_run.hpp"
#include "tools/farm/boards/rack_board.hpp"

namespace manx::farm {

// They refer to `rack`.
RunSettings run_settings(const TestSettings& test, const RackBoard& rack, bool is_second_try);

// A heading may name the image's own board, as well as the farm's `platform`. Throws InputError.
Limits limits_for(const Farm& farm, const Image& image, const std::string& platform);

}  // namespace manx::farm
