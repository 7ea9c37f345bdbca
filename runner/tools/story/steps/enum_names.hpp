// enum_names.hpp: an enum's values as a story words them. "low power" is MODE_LOW_POWER, or kLowPower.
#pragma once
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "elf/enum_types.hpp"

namespace manx::story {

class EnumNames {
 public:
  explicit EnumNames(const Enumerators& enumerators);

  // Matches each name, with or without the prefix that they share. It has no group.
  [[nodiscard]] std::string regex() const;

  // The text itself, unless it names exactly one value.
  [[nodiscard]] std::string enumerator_for(const std::string& text) const;

 private:
  // By their letters and digits in lower case: the number and the name of each enumerator.
  std::map<std::string, std::map<std::string, std::string>> by_letters_;
  std::set<std::string> patterns_;
};

}  // namespace manx::story
