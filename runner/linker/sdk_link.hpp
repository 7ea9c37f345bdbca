// sdk_link.hpp: what an executable that an SDK made needs at its link, to hold tests.
#pragma once
#include <string>

#include "linker/link_line.hpp"

namespace manx::linking {

// The compiler and its arguments, with any edited copies.
Words words_without_output(const LinkLine& line);

// If both HEAP and the SDK wrap malloc, gives a command in which HEAP's wrapper calls the SDK's.
Words join_allocators(const Words& command, const std::string& objcopy);

// The options that put Manx in the place of each fault handler of `image` that never leads to it.
Words take_fault_handlers(const std::string& image);

}  // namespace manx::linking
