// probe_site.hpp: a place in a function's text where a probe must go.
#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>

namespace manx::paths {

struct ProbeSite {
  enum class Kind : uint8_t {
    body,
    handler,
    condition,
    kept_condition,  // the a of a ?: b, whose value is used too
    // These stand for a condition that is no expression, as in `if constexpr` or a loop over a range.
    arm,
    missing_else,
    loop,
    loop_break,
    selection,
    label,
    label_of_declaration,
    missing_default,
    computed_goto,
    stop  // a throw, or a call that does not return
  };

  Kind kind = Kind::body;
  // Offsets of bytes. They are exact only outside the use of a macro.
  size_t begin = 0;
  size_t end = 0;
  std::optional<size_t> point;  // of its decision
  size_t number = 0;            // of the decision's outcome, or of the handler
  std::optional<size_t> predicate;
  size_t condition = 0;
  bool is_before_body = false;  // in a member initializer
};

}  // namespace manx::paths
