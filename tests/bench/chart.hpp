// chart.hpp: the ratios as an SVG bar chart.
#pragma once
#include "goals.hpp"

namespace bench {

void write_chart(const std::vector<Ratio>& ratios, const Path& path);

}  // namespace bench
