#include "frameworks/unity/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "plan/arguments.hpp"
#include "support/text.hpp"

namespace manx::unity {
namespace {

using Values = std::vector<std::string>;

// "[1, 5, 2]" includes its end, and "<1, 5, 2>" does not.
Values values_of_range(std::string_view inside, bool includes_end) {
  std::vector<double> numbers;
  for (const std::string_view text : split_arguments(inside)) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), numbers.emplace_back());
    if (end != text.end() || error != std::errc())
      throw std::invalid_argument(fmt::format("'{}' is not a decimal number", abridge(text)));
  }
  if (numbers.size() != 3 || !((numbers[1] - numbers[0]) / numbers[2] >= 0))
    throw std::invalid_argument("a range is not [start, stop, step]");
  const double steps = (numbers[1] - numbers[0]) / numbers[2];
  if (steps > max_rows_of_test)
    throw std::invalid_argument(fmt::format("it has more than {} rows", max_rows_of_test));
  const auto count =
      static_cast<size_t>(includes_end ? std::floor(steps + 1e-9) + 1 : std::ceil(steps - 1e-9));
  Values values;
  for (size_t index = 0; index < count; ++index)
    values.push_back(fmt::format("{:.15g}", numbers[0] + static_cast<double>(index) * numbers[2]));
  return values;
}

// Where the bracket at the start of `text` closes.
size_t closing_bracket(std::string_view text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' || text[at] == '\'') at = std::min(closing_quote(text, at), text.size() - 1);
    if (text[at] == text[0]) ++depth;
    if (text[at] == (text[0] == '[' ? ']' : '>') && --depth == 0) return at;
  }
  throw std::invalid_argument("a bracket is never closed");
}

}  // namespace

std::vector<std::string> rows_of(std::string_view macro, std::string_view text) {
  if (macro == "TEST_CASE") return {std::string(trim(text))};
  Values rows{""};
  do {
    text = trim(text);
    if (text.find_first_of("[<") != 0) throw std::invalid_argument("each argument must be in brackets");
    const size_t close = closing_bracket(text);
    const std::string_view inside = text.substr(1, close - 1);
    const std::vector<std::string_view> listed = split_arguments(inside);
    const Values values = macro == "TEST_RANGE" ? values_of_range(inside, text[0] == '[')
                                                : Values(listed.begin(), listed.end());
    if (values.empty()) throw std::invalid_argument("it has no rows");
    if (rows.size() * values.size() > max_rows_of_test)
      throw std::invalid_argument(fmt::format("it has more than {} rows", max_rows_of_test));
    Values longer;
    for (const std::string& row : rows) {
      for (const std::string& value : values) longer.push_back(row.empty() ? value : row + ", " + value);
    }
    rows = std::move(longer);
    text = trim(text.substr(close + 1));
    if (text.starts_with(',')) text.remove_prefix(1);
  } while (!text.empty());
  return rows;
}

}  // namespace manx::unity
