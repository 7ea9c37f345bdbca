// mocked_header.hpp: the functions of a header that CMock would mock, with what its rules ask about their
// types.
#pragma once
#include "tools/ceedling/mocks/options.hpp"
#include "tools/ceedling/source/parsed.hpp"

namespace manx::ceedling {

// A mock's source starts with these, and headers lean on them.
constexpr std::string_view library_includes = "#include <string.h>\n#include <stdlib.h>\n";

struct Argument {
  std::string name;
  std::string type;     // may stand before a name
  std::string written;  // without qualifiers, and with a * for an array: "unsigned char*"
  std::string pointee;  // the type that CMock takes it to point to, if it is written as a pointer or an array
  enum class Shape { value, pointer, string, pointer_to_array, address } shape = Shape::value;
  bool is_const = false;  // for a pointer, what it points to
  bool is_struct = false;
  bool is_whole_number = false;         // or a pointer
  long long pointee_bytes = 0;          // not positive for void, and for an incomplete type
  std::optional<size_t> size_argument;  // the one that says how many elements it has

  [[nodiscard]] bool has_elements() const { return shape != Shape::value && shape != Shape::address; }
};

struct MockedFunction {
  std::string name;
  std::string result;  // "void" if it has none
  std::vector<Argument> arguments;
  bool is_variadic = false;

  // "int a0, char* a1", or nothing.
  [[nodiscard]] std::string parameters() const;
  [[nodiscard]] std::string prototype() const;
};

struct MockedHeader {
  std::vector<MockedFunction> functions;
  std::map<std::string, std::string> helper_assertions;  // by type: "point_t", or "point_t*" for an array
  std::string without_inlines;                           // its new text, if inline functions are mocked
  Words inputs;
  std::set<Lookup> lookups;
};

// `flags` are libclang's. Throws InputError.
MockedHeader read_mocked_header(const std::string& path, const Words& flags, const MockOptions& options);

}  // namespace manx::ceedling
