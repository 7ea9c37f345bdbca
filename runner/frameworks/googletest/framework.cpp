// framework.cpp: tests that are written for GoogleTest.
#include <fmt/format.h>

#include "frameworks/adapters/adapted_framework.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

class GoogleTestFramework : public AdaptedFramework {
 public:
  [[nodiscard]] std::string_view library() const override { return "GoogleTest"; }

  // The forms are "Suite.name", "Prefix/Suite.name/value", "Suite/type.name" and "Prefix/Suite/type.name".
  [[nodiscard]] std::string function_of(const Test& test) const override {
    const std::vector<std::string_view> suite = split(test.suite->name, "/");
    const std::vector<std::string_view> name = split(test.name.substr(test.suite->name.size() + 1), "/#");
    if (suite.empty() || name.empty()) return "";
    if (suite.size() > 2) return fmt::format("gtest_suite_{}_::{}::TestBody", suite[1], name[0]);
    return fmt::format("{}_{}_Test::TestBody",
                       contains(test.name.substr(test.suite->name.size()), "/") ? suite.back() : suite[0],
                       name[0]);
  }

  [[nodiscard]] bool calls_tests(std::string_view function) const override {
    return contains(function, "testing::Test::Run") || contains(function, "HandleSehExceptionsInMethod") ||
           contains(function, "HandleExceptionsInMethod") || contains(function, "call_catching");
  }
};

}  // namespace

const Framework& googletest_framework() {
  static const GoogleTestFramework framework;
  return framework;
}

}  // namespace manx
