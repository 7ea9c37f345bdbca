// framework.cpp: tests that are written for CppUTest.
#include "frameworks/adapters/adapted_framework.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

class CppUTestFramework : public AdaptedFramework {
 public:
  [[nodiscard]] std::string_view library() const override { return "CppUTest"; }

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
