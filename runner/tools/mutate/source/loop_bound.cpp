#include "tools/mutate/source/loop_bound.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "support/text.hpp"

namespace manx::mutate {
namespace {

// A higher bound only guards against an overflow.
constexpr long long max_loop_bound = 1 << 28;

bool steps_by_one(const Node& node) {
  if (node.kind() != CXCursor_UnaryOperator || node.children.size() != 1) return false;
  const CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(node.cursor);
  return kind >= CXUnaryOperator_PostInc && kind <= CXUnaryOperator_PreDec;
}

std::string counter_name(const Node& node) {
  const Node& inner = bare(node);
  return clang::spelling((steps_by_one(inner) ? bare(inner.children[0]) : inner).cursor);
}

void find_counters(const Node& node, std::set<std::string>& names) {
  if (steps_by_one(node)) names.insert(counter_name(node));
  for (const Node& child : node.children) find_counters(child, names);
}

long long highest_bound_in(const Node& node, const std::set<std::string>& counters) {
  long long highest = 0;
  const auto consider = [&](const Node& counter, const Node& bound) {
    const long long value = counters.contains(counter_name(counter)) ? constant_value(bound).value_or(0) : 0;
    if (value <= max_loop_bound) highest = std::max(highest, value);
  };
  if (node.kind() == CXCursor_VarDecl && !node.children.empty()) consider(node, node.children.back());
  if (node.children.size() == 2 && contains(" < <= > >= == != = ", ' ' + binary_operator(node) + ' ')) {
    consider(node.children[0], node.children[1]);
    consider(node.children[1], node.children[0]);
  }
  for (const Node& child : node.children) highest = std::max(highest, highest_bound_in(child, counters));
  return highest;
}

}  // namespace

uint32_t highest_loop_bound(const Node& function) {
  std::set<std::string> counters;
  find_counters(function, counters);
  counters.erase("");
  return counters.empty() ? 0 : static_cast<uint32_t>(highest_bound_in(function, counters));
}

}  // namespace manx::mutate
