// value_set.hpp: the whole numbers for which a branch is taken.
#pragma once
#include <string_view>
#include <utility>
#include <vector>

namespace manx::paths {

__extension__ using Integer = __int128;

class ValueSet {
 public:
  // Wider than any type that is compared.
  static constexpr Integer limit = Integer{1} << 100;

  ValueSet(Integer least = -limit, Integer most = limit);

  // Those for which `value RELATION constant` holds.
  static ValueSet where(std::string_view relation, Integer constant);

  ValueSet operator~() const;
  ValueSet operator&(const ValueSet& other) const;
  ValueSet operator|(const ValueSet& other) const { return ~(~*this & ~other); }

  [[nodiscard]] bool empty() const { return ranges_.empty(); }

  // The set must not be empty.
  [[nodiscard]] Integer nearest_to_zero() const;

 private:
  std::vector<std::pair<Integer, Integer>> ranges_;  // in order, and apart
};

}  // namespace manx::paths
