// interfaces.hpp: the virtual methods of a C++ class, its inherited ones too.
#pragma once
#include <string>
#include <vector>

#include "tools/clang/cursors.hpp"

namespace manx::fake {

struct VirtualMethods {
  std::vector<CXCursor> methods;  // the last overrider of each, unless it is final
  std::string unread_base;        // a template, of whose methods libclang tells nothing
};

// None for a class that cannot be derived from.
VirtualMethods virtual_methods_of(CXCursor type);

// What an override must repeat after its parameters, such as "const noexcept".
std::string qualifiers_of(CXCursor method);

}  // namespace manx::fake
