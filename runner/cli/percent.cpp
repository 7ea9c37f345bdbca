#include "cli/percent.hpp"

#include <fmt/format.h>

#include <charconv>

#include "support/error.hpp"
#include "support/text.hpp"

namespace manx {

double read_percent(std::string_view text, std::string_view option) {
  const std::string_view digits = text.ends_with('%') ? text.substr(0, text.size() - 1) : text;
  double percent = -1;
  if (std::from_chars(digits.begin(), digits.end(), percent).ptr == digits.end() && percent >= 0 &&
      percent <= 100 && (percent == 0 || percent > 1 || digits != text))
    return percent;
  throw InputError({}, fmt::format("{} cannot be '{}'", option, abridge(text)),
                   "give a percentage from 0 to 100, like 90 or 0.5%");
}

}  // namespace manx
