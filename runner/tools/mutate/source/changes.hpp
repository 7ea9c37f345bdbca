// changes.hpp: the mutants of one node, each with its text and its switch.
//
// A switch leaves the type and the order of evaluation as they were. Most are `(on ? changed : original)`.
// Only one mutant is on at a time, so the changed side is plain text, with no switches of its own.
#pragma once
#include <string>
#include <vector>

#include "tools/mutate/source/mutant.hpp"
#include "tools/mutate/source/syntax.hpp"

namespace manx::mutate {

// What the code around an expression does with it.
struct Use {
  bool is_discarded = false;
  bool is_forced = false;   // to be true and to be false, which is stricter than to negate it
  bool is_operand = false;  // of an operator that is_loose, with no parentheses
};

class Changes {
 public:
  Changes(const SourceMap& source, bool is_cpp, std::vector<Mutant>& found)
      : source_(source), is_cpp_(is_cpp), found_(found) {}

  void remove(const Node& statement);
  // These three return whether the node is dealt with.
  bool clear(const Node& assignment);
  bool force(const Node& condition, bool both_ways);
  bool change_constant(const Node& node);
  void change_result(const Node& value);
  void change_binary(const Node& node, Use use);
  void change_unary(const Node& node, Use use);

 private:
  void add(Range range, std::string replacement, Mutator mutator, std::optional<Switch> toggle);
  void add_alternative(const Node& node, const std::string& text, Mutator mutator, Use use);
  bool change_enumerator(const Node& node);
  [[nodiscard]] std::optional<std::string> with_operator(const Node& node, Range token,
                                                         std::string_view other, Use use) const;

  const SourceMap& source_;
  bool is_cpp_;
  std::vector<Mutant>& found_;
};

}  // namespace manx::mutate
