// result_text.hpp: a result as plain text, for every report that shows one.
#pragma once
#include "events/events.hpp"

namespace manx {

// "file:line: error: test: message", its details, and the backtrace. `label` follows the test's name.
std::string failure_text(const Result& result, std::string_view label = "",
                         std::string_view error_word = "error:");

// One line that says why the verdict is not a pass.
std::string headline(const Result& result);

// For each image, its board if that tells it from the others, or else its path.
std::vector<std::string> image_labels(const std::vector<ImageInfo>& images);

}  // namespace manx
