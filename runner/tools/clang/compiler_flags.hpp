// compiler_flags.hpp: makes libclang read code as the user's own compiler would.
#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace manx::clang {

using Words = std::vector<std::string>;

// Those of `flags` that change how code is read and that Clang knows. Outputs, warnings, plug-ins and inputs
// are dropped. A flag's value is always a word of its own.
Words reading_flags(const Words& flags);

// The reading flags, and the target, system headers and integer types of a compiler such as
// arm-none-eabi-gcc, which is run to learn them. Only one thread may call it. Throws InputError.
Words flags_like_compiler(const std::string& compiler, const Words& flags, bool is_cpp);

// The __GNUC__ of the compiler that these flags are like.
int gcc_release_in(const Words& flags);

bool names_header_folder(std::string_view flag);

// Where these reading flags look for headers.
Words header_folders(const Words& flags);

}  // namespace manx::clang
