// compiled_file.hpp: the functions that the compiler made of one source, from an object's symbols and debug
// information.
#pragma once
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/unity/run_records.hpp"
#include "linker/object_file.hpp"

namespace manx::unity {

struct CompiledFunction {
  std::string symbol;
  std::string name;  // with its namespaces
  std::string file;
  int line = 0;
  bool is_static = false;
  bool is_member = false;
  bool returns_value = false;
  bool has_parameters = false;
  bool was_inlined = false;
  // The symbols of the functions that it was inlined into. One that is not known is empty.
  std::set<std::string> hosts;
  bool is_included = false;
  // It is part of a module that the test file includes, to reach the module's static functions.
  bool is_under_test = false;
  size_t index = 0;  // among the object's symbols

  [[nodiscard]] bool is_plain() const { return !has_parameters && !returns_value; }

  // Unity's rule: test..., spec... or should....
  [[nodiscard]] bool has_test_name() const;
};

// One call of a test that has parameters.
struct CompiledRow {
  std::string symbol;  // of the function that makes the call
  std::string test_symbol;
  std::string arguments;  // as they were written
};

struct CompiledFile {
  std::string source;  // empty if there is no debug information
  bool is_from_clang = false;
  std::vector<CompiledFunction> functions;
  std::vector<CompiledRow> rows;
  std::vector<RunRecord> runs;
};

// The section of the rows. Each is the three strings of a CompiledRow.
constexpr std::string_view rows_section = ".debug_manx_rows";
std::vector<CompiledRow> rows_in(std::string_view section);

// A symbol that Manx's unity.h defines.
constexpr std::string_view header_mark = "manx_includes_unity";

CompiledFile read_compiled_file(const linking::ObjectFile& object);

// Whether it was compiled with unity.h. Under link-time optimisation, only its calls can show that.
bool includes_unity(const linking::ObjectFile& object);

// Whether it is one of the layer's functions that leave a test if their check fails.
bool is_stopping_check(std::string_view symbol);

// Whether it is one of the layer's functions by which a main runs a test.
bool runs_a_test(std::string_view symbol);

// The size of a symbol that the object defines.
size_t size_of_symbol(const linking::ObjectFile& object, std::string_view name);

// "gpio::test_pin" of "_ZN4gpio8test_pinEv". A part that the optimiser split off has its function's name.
std::string name_of_symbol(std::string_view symbol);

}  // namespace manx::unity
