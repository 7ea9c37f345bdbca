// framework.cpp: tests that are written with <manx/test.h>.
#include "image/framework.hpp"

#include "image/symbol_names.hpp"

namespace manx {
namespace {

class ManxFramework : public Framework {
 public:
  [[nodiscard]] std::string function_of(const Test& test) const override {
    // A debugger spells the type of a typed test in its own way.
    if (test.name.ends_with('>')) return "";
    return symbol_of(
        {test.suite->name, test.base_name.substr(test.suite->name.size() + 1), test.parameters != nullptr});
  }
};

}  // namespace

const Framework& manx_framework() {
  static const ManxFramework framework;
  return framework;
}

}  // namespace manx
