// dialects.hpp: how each framework spells one and the same suite.
#pragma once
#include <array>
#include <string_view>

namespace bench {

enum class Check { integer, hex, is_true, is_false, string, memory, less };

// Each text is a format. In `checks`, {a} is the actual value and {e} the expected one.
struct Dialect {
  std::string_view name;
  std::string_view suffix;
  std::string_view head;
  std::string_view test;
  std::array<std::string_view, 7> checks;  // by Check
  std::string_view declaration;
  std::string_view entry;
  std::string_view main;
  std::string_view cmake;  // makes the program `tests` from ${sources}
};

extern const Dialect manx_c, manx_cpp, manx_semihosting, unity_layer, unity_text, cmocka, doctest, cpputest;
extern const Dialect googletest, googletest_adapted;

}  // namespace bench
