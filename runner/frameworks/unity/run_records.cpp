#include "frameworks/unity/run_records.hpp"

#include <charconv>
#include <cstddef>

#include "support/text.hpp"

namespace manx::unity {

std::vector<RunRecord> runs_in(std::string_view section) {
  const std::vector<std::string_view> fields = split(section, {"\0", 1});
  const auto number_at = [&](size_t at) {
    uint32_t number = 0;
    std::from_chars(fields[at].begin(), fields[at].end(), number);
    return number;
  };
  std::vector<RunRecord> runs;
  for (size_t at = 0; at + 4 < fields.size(); at += 5) {
    runs.push_back({std::string(fields[at]), std::string(fields[at + 1]), static_cast<int>(number_at(at + 2)),
                    number_at(at + 3) + number_at(at + 4)});
  }
  return runs;
}

}  // namespace manx::unity
