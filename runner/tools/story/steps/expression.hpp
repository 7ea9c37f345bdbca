// expression.hpp: a step's sentence: a Cucumber expression or, if it starts with ^, a regular expression.
#pragma once
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace re2 {
class RE2;
}

namespace manx::story {

// The regular expression for a {name} that is not built in, as the value of this index. Empty if there is
// none.
using OwnTypes = std::function<std::string(std::string_view name, size_t index)>;

class Expression {
 public:
  Expression(std::string_view source, Place place, const OwnTypes& own_types = {});  // throws InputError

  [[nodiscard]] size_t value_count() const { return is_quoted_.size(); }

  // The values in `text`, if all of it matches. A {string} loses its quotes, and a group that took no part
  // is empty.
  [[nodiscard]] std::optional<std::vector<std::string>> match(const std::string& text) const;

 private:
  std::shared_ptr<const re2::RE2> regex_;
  std::vector<bool> is_quoted_;
};

}  // namespace manx::story
