// enum_types.hpp: finds the enum that is the type of a name, in the debug information.
#pragma once
#include <elfutils/libdw.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace manx {

// By name, in decimal.
using Enumerators = std::map<std::string, std::string, std::less<>>;

Enumerators enumerators_in(Dwarf_Die type);

class EnumTypes {
 public:
  // `name` is that of a variable, a member, a function or an enumerator, as `function` would see it, perhaps
  // with scopes before it. For an
  // array or a pointer it is the elements' type that counts. Empty if that is no enum, or could be another
  // type.
  Enumerators find(std::string_view name, Dwarf_Die function);

 private:
  // Nothing for a name that does not always stand for the same enum.
  using Scope = std::map<std::string, std::optional<Dwarf_Die>, std::less<>>;

  const Scope& scope_of(Dwarf_Die parent);

  std::map<Dwarf_Off, Scope> scopes_;
};

}  // namespace manx
