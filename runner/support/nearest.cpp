#include "support/nearest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "support/text.hpp"

namespace manx {
namespace {

// Longer names are compared by their start, which bounds the time.
constexpr size_t max_compared = 100;

// Gives up, with `enough`, as soon as the distance cannot be less.
size_t edit_distance(std::string_view a, std::string_view b, size_t enough) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at < row.size(); ++at) {
      const size_t replaced = diagonal + (letter == b[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
    if (std::ranges::min(row) >= enough) return enough;
  }
  return row.back();
}

}  // namespace

Nearest::Nearest(std::string_view wrong) : wrong_(lower_case(wrong.substr(0, max_compared))) {}

void Nearest::consider(std::string_view candidate) {
  const std::string name = lower_case(candidate.substr(0, max_compared));
  // A test's name without its suite is as good as one slip.
  const size_t distance = name.ends_with("." + wrong_) ? 1 : edit_distance(wrong_, name, best_distance_);
  if (distance >= best_distance_) return;
  best_distance_ = distance;
  best_ = candidate;
}

std::string Nearest::advice(std::string_view otherwise) const {
  return best_.empty() ? std::string(otherwise) : fmt::format("did you mean '{}'?", abridge(best_));
}

}  // namespace manx
