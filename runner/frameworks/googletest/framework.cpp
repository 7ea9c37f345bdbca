// framework.cpp: tests that are written for GoogleTest.
#include "frameworks/adapters/adapted_framework.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

class GoogleTestFramework : public AdaptedFramework {
 public:
  [[nodiscard]] std::string_view library() const override { return "GoogleTest"; }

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
