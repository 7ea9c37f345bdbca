// dashboard.hpp: the iterations side by side, as a page and as text.
#pragma once
#include "tools/story/know/iteration.hpp"

namespace manx::story {

// `caveat` may be empty.
std::string dashboard_page(const std::vector<Iteration>& iterations, const std::string& caveat);
std::string dashboard_text(const std::vector<Iteration>& iterations);

}  // namespace manx::story
