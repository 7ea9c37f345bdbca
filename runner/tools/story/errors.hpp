// errors.hpp: several errors at once, so that a person need not fix them one run at a time.
#pragma once
#include <vector>

#include "support/error.hpp"
#include "system/notices.hpp"

namespace manx::story {

constexpr size_t max_errors_shown = 100;

// Does nothing if there are none. Otherwise prints the first hundred, and throws the last.
inline void throw_all(const std::vector<InputError>& errors) {
  for (size_t index = 0; index + 1 < errors.size() && index < max_errors_shown; ++index)
    notify(std::string(errors[index].what()) + '\n');
  if (!errors.empty()) throw InputError(errors.back());
}

}  // namespace manx::story
