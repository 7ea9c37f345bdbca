#include "tools/paths/graph/value_set.hpp"

#include <algorithm>

namespace manx::paths {

ValueSet::ValueSet(Integer least, Integer most) {
  if (least <= most) ranges_.emplace_back(least, most);
}

ValueSet ValueSet::where(std::string_view relation, Integer constant) {
  if (relation == "!=") return ~ValueSet(constant, constant);
  const Integer step = relation.ends_with('=') ? 0 : 1;
  return {relation.starts_with('<') ? -limit : constant + step,
          relation.starts_with('>') ? limit : constant - step};
}

ValueSet ValueSet::operator~() const {
  ValueSet rest(1, 0);
  Integer next = -limit;
  for (const auto& [least, most] : ranges_) {
    if (next < least) rest.ranges_.emplace_back(next, least - 1);
    next = most + 1;
  }
  if (next <= limit) rest.ranges_.emplace_back(next, limit);
  return rest;
}

ValueSet ValueSet::operator&(const ValueSet& other) const {
  ValueSet common(1, 0);
  auto own = ranges_.begin();
  for (auto theirs = other.ranges_.begin(); own != ranges_.end() && theirs != other.ranges_.end();) {
    const Integer least = std::max(own->first, theirs->first);
    const Integer most = std::min(own->second, theirs->second);
    if (least <= most) common.ranges_.emplace_back(least, most);
    ++(own->second == most ? own : theirs);
  }
  return common;
}

Integer ValueSet::nearest_to_zero() const {
  Integer nearest = limit;
  for (const auto& [least, most] : ranges_) {
    const Integer value = std::clamp<Integer>(0, least, most);
    if (std::max(value, -value) <= std::max(nearest, -nearest)) nearest = value;
  }
  return nearest;
}

}  // namespace manx::paths
