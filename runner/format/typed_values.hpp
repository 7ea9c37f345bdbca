// typed_values.hpp: shows the bytes of a value by its type in the debug information.
#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "elf/mock_types.hpp"

namespace manx {

// A struct by its fields, an enum by its name. Inside a struct, or if `is_brief`, a number has no hex form.
std::string show_typed(const ValueType& type, std::string_view bytes, bool is_brief = false);

// The bytes of one field of a struct. A bit-field is widened to its type.
std::string bytes_of_field(const ValueField& field, std::string_view record);

struct Difference {
  std::string path;  // ".pins[1].port"; empty if the values have no parts
  std::string actual;
  std::string expected;
};

// The first part that differs. None if only padding does.
std::optional<Difference> first_difference(const ValueType& type, std::string_view actual,
                                           std::string_view expected);

}  // namespace manx
