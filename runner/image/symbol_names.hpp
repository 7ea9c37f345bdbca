// symbol_names.hpp: the names of the functions that Manx's macros define, as <manx/detail/records.h> lays
// down.
#pragma once
#include <optional>
#include <string>
#include <string_view>

namespace manx {

struct TestSymbol {
  std::string_view suite;
  std::string_view name;
  bool is_body = false;  // of a test with parameters, which its entry calls
};

// `function` may be demangled, and may have a suffix that the optimiser added.
std::optional<TestSymbol> parse_test_symbol(std::string_view function);

std::string symbol_of(const TestSymbol& test);

// "suite.name", "SETUP(suite)" or "TEARDOWN(suite)", if a macro of Manx's defined the function.
std::optional<std::string> written_name(std::string_view function);

// Whether it is that of a test or a fixture, or marks a file of steps.
bool is_table_symbol(std::string_view symbol);

}  // namespace manx
