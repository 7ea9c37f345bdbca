#include "support/json_depth.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace manx {

void refuse_deep_json(std::string_view text, Place place) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') at = std::min(closing_quote(text, at), text.size());
    if (c == ']' || c == '}') --depth;
    if ((c != '[' && c != '{') || ++depth <= max_json_depth) continue;
    const auto line_ends = static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
    throw InputError({place.file, std::max(place.line, 1) + line_ends},
                     fmt::format("the JSON is nested over the limit of {} levels", max_json_depth),
                     "check that this is the right file");
  }
}

}  // namespace manx
