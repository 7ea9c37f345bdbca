// tag_expression.hpp: Cucumber's tag expressions, like "@dimming and not (@slow or @manual)".
#pragma once
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace manx::story {

class TagExpression {
 public:
  // An empty one holds for any tags. Throws InputError.
  explicit TagExpression(std::string_view text);

  [[nodiscard]] bool holds(const std::function<bool(const std::string& tag)>& has) const;

  // Each tag, and whether it stands under an odd number of `not`s.
  [[nodiscard]] std::vector<std::pair<std::string, bool>> tags() const;

  // Operators are in the order of their binding strength.
  enum class Kind : uint8_t { open, either, both, negation, close, tag };
  struct Token {
    Kind kind;
    std::string tag;
  };

  [[nodiscard]] const std::vector<Token>& postfix() const { return postfix_; }

 private:
  std::vector<Token> postfix_;
};

}  // namespace manx::story
