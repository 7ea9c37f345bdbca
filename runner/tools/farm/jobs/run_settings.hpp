// run_settings.hpp: what `manx run` would be told, for a board of a farm.
#pragma once
#include "run/image_run.hpp"
#include "tools/farm/boards/rack_board.hpp"

namespace manx::farm {

constexpr const char* unexplained_reset =
    "the board reset, from a dip in its power or from a rare fault of the test";
constexpr const char* unexplained_silence = "the board went silent";
constexpr const char* silence_beyond_reach =
    "the board went silent, and with no reset or power_off command a hang cannot be told from a dead board";

// They refer to `rack`.
RunSettings run_settings(const TestSettings& test, const RackBoard& rack, bool is_second_try);

// A heading may name the image's own board, as well as the farm's `platform`. Throws InputError.
Limits limits_for(const Farm& farm, const Image& image, const std::string& platform);

}  // namespace manx::farm
