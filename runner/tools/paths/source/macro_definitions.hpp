// macro_definitions.hpp: the macros of a unit, as its compiler defines them and as libclang does.
#pragma once
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace manx::paths {

// By name, all that follows it in each of its definitions. Those of the system's headers and of Manx's are
// left out, since their branches are not the user's.
using MacroDefinitions = std::map<std::string, std::set<std::string>, std::less<>>;

bool is_own_header(std::string_view path);

// From what a compiler prints for -E -dD.
MacroDefinitions read_definitions(std::string_view output);

// Those that differ in more than blanks, and those that use them.
std::set<std::string, std::less<>> differing_macros(const MacroDefinitions& of_compiler,
                                                    const MacroDefinitions& of_libclang);

}  // namespace manx::paths
