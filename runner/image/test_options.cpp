#include <fmt/core.h>

#include "image/test.hpp"
#include "support/text.hpp"

namespace manx {

TestOptions parse_test_options(std::string_view text, Place place) {
  TestOptions options;
  for (std::string_view word : split(text, " \t")) {
    if (word.ends_with(',')) word.remove_suffix(1);
    const std::string_view value = word.substr(word.find('=') + 1);
    if (word.starts_with('@') && word.size() > 1 && word.find_first_of("@,", 1) == std::string_view::npos) {
      options.tags.push_back(word);
    } else if (word.starts_with("timeout=")) {
      options.timeout = parse_duration(value, place);
    } else if (word.starts_with("on=") && !split(value, ",").empty()) {
      std::ranges::copy(split(value, ","), std::back_inserter(options.boards));
    } else {
      throw InputError(place, fmt::format("'{}' is not an option of a test", abridge(word)),
                       "write timeout=2s, on=BOARD,BOARD or @tag, with spaces only between options");
    }
  }
  return options;
}

}  // namespace manx
