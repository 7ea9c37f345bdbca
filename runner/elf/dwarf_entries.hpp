// dwarf_entries.hpp: walks and reads the entries of DWARF's tree.
#pragma once
#include <dwarf.h>
#include <elfutils/libdw.h>

namespace manx::dwarf {

// Deeper than any real program nests its scopes.
constexpr int max_nesting = 64;

// Calls `visit` for each entry below `parent`.
template <class Visit>
void walk(Dwarf_Die parent, const Visit& visit, int depth = 0) {
  Dwarf_Die child;
  if (depth == max_nesting || dwarf_child(&parent, &child) != 0) return;
  do {
    if (visit(child)) walk(child, visit, depth + 1);
  } while (dwarf_siblingof(&child, &child) == 0);
}

inline const char* text_of(Dwarf_Die die, unsigned name) {
  Dwarf_Attribute attribute;
  return dwarf_formstring(dwarf_attr_integrate(&die, name, &attribute));
}

inline Dwarf_Word number_of(Dwarf_Die die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&die, name, &attribute), &number);
  return number;
}

}  // namespace manx::dwarf
