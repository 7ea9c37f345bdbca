// comparisons.hpp: compares an argument as CMock would, which is with a Unity assertion chosen by its type.
#pragma once
#include "tools/ceedling/mocks/mocked_header.hpp"

namespace manx::ceedling {

struct Rule {
  std::string function;
  std::string size;  // in C: of the value, or of one element
  bool takes_pointer = false;
};

class Comparisons {
 public:
  Comparisons(const MockOptions& options, const MockedHeader& header);

  // The engine's rule, if one has the assertion's verdict. Each of these three throws InputError.
  [[nodiscard]] std::optional<Rule> rule_for(const Argument& argument) const;

  // C statements on manx_e and manx_a, the expected and the actual value, and on manx_depth.
  [[nodiscard]] std::string statements_for(const Argument& argument) const;

  // How many elements those compare if the test does not say. With 0, a string is compared up to its end.
  [[nodiscard]] int usual_depth(const Argument& argument) const;

  [[nodiscard]] bool can_be_written(const Argument& argument) const;

 private:
  struct Assertion {
    std::string kind;    // "HEX8_ARRAY"
    std::string access;  // "*" or "&", before each value
  };
  [[nodiscard]] Assertion assertion_for(const Argument& argument) const;

  const MockOptions& options_;
  std::map<std::string, std::string> kinds_;  // by type, with _ for a space
};

}  // namespace manx::ceedling
