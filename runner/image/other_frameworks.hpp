// other_frameworks.hpp: refuses an image that has another test framework's assertions, mocks or tests.
//
// Those count a failure, or register a test, for a runner of their own that never starts.
#pragma once
#include <string>
#include <string_view>

#include "elf/elf_file.hpp"

namespace manx {

// An adapter drives the library `driven`, so that one may stay.
// Also looks into the shared libraries that the image loads, but not the system's. Throws InputError.
void refuse_other_frameworks(const ElfFile& image, const std::string& path, std::string_view driven);

}  // namespace manx
