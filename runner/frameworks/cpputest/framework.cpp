// framework.cpp: tests that are written for CppUTest.
#include <fmt/format.h>

#include "frameworks/adapters/adapted_framework.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

class CppUTestFramework : public AdaptedFramework {
 public:
  [[nodiscard]] std::string_view library() const override { return "CppUTest"; }

  [[nodiscard]] std::string function_of(const Test& test) const override {
    const std::string_view name = test.name.substr(test.suite->name.size() + 1);
    return fmt::format("TEST_{}_{}_Test::testBody", test.suite->name, name.substr(0, name.find('#')));
  }

  [[nodiscard]] bool calls_tests(std::string_view function) const override {
    return contains(function, "helperDoTest") || contains(function, "PlatformSpecificSetJmp");
  }
};

}  // namespace

const Framework& cpputest_framework() {
  static const CppUTestFramework framework;
  return framework;
}

}  // namespace manx
