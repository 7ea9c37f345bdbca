#include "tools/clang/function_filter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plan/pattern.hpp"
#include "support/error.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx::clang {

void FunctionFilter::add_options(Command& command) {
  command.options.insert(command.options.end(),
                         {{"--only", "PATTERN", "Keep only the functions that match a name or a glob",
                           [this](const std::string& text) { only_.push_back(text); }},
                          {"--skip", "PATTERN", "Leave out the functions that match",
                           [this](const std::string& text) { skipped_.push_back(text); }}});
}

bool FunctionFilter::keeps(std::string_view name) const {
  const auto fits = [&](const std::string& pattern) { return matches_glob(pattern, name); };
  return std::ranges::none_of(skipped_, fits) && (only_.empty() || std::ranges::any_of(only_, fits));
}

void FunctionFilter::refuse_misspelt(const std::vector<std::string_view>& names) const {
  for (const auto* patterns : {&only_, &skipped_}) {
    for (const std::string& pattern : *patterns) {
      if (std::ranges::any_of(names, [&](std::string_view name) { return matches_glob(pattern, name); }))
        continue;
      Nearest nearest(pattern);
      for (const std::string_view name : names) nearest.consider(name);
      throw InputError({}, fmt::format("no function matches '{}'", abridge(pattern)), nearest.advice(""));
    }
  }
}

}  // namespace manx::clang
