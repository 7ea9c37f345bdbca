// functions.hpp: the functions that a header declares, each as a line of FAKE needs it.
#pragma once
#include <string>
#include <vector>

#include "tools/clang/unit.hpp"

namespace manx::fake {

struct Parameter {
  std::string type;
  std::string name;
};

struct Function {
  std::string scope;  // "outer::inner", or empty
  std::string name;
  std::string form;
  std::string result;
  std::vector<Parameter> parameters;
  std::string obstacle;  // why it cannot be faked, if it cannot

  // For a virtual method: its class within the scope, its qualifiers, and the name of its fake.
  std::string owner;
  std::string qualifiers;
  std::string alias;

  CXCursor cursor = clang_getNullCursor();  // of a function that is no method, while its unit lives

  // As --only and --skip take it.
  [[nodiscard]] std::string full_name() const { return owner.empty() ? name : owner + "::" + name; }
};

// In order, each once. With `is_nested`, also those of the headers that `header` includes, but not the
// system's.
std::vector<Function> functions_of(const clang::Unit& unit, const std::string& header, bool is_nested);

}  // namespace manx::fake
