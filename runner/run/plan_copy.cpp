#include "run/plan_copy.hpp"

#include <cstddef>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace manx {

RunSettings with_lasting_names(RunSettings settings, const Plan& copy, const Plan& original) {
  if (&copy == &original) return settings;
  std::unordered_map<const char*, std::string_view> lasting;
  for (size_t index = 0; index != original.size(); ++index) {
    if (!copy[index].own_name.empty()) lasting.emplace(copy[index].own_name.data(), original[index].own_name);
  }
  settings.amend = [names = std::move(lasting), amend = std::move(settings.amend)](Result& result) {
    if (const auto name = names.find(result.test.data()); name != names.end()) result.test = name->second;
    return !amend || amend(result);
  };
  return settings;
}

}  // namespace manx
