// compiler_command.hpp: reads a command of the user's build, with its launchers and response files.
#pragma once
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace manx {

// As GCC reads a response file: blanks part words, quotes join them, and a backslash escapes anything.
std::vector<std::string> words_of_command(std::string_view text);

// The place of the compiler, after any launcher such as ccache. 0 if no word has a compiler's name.
size_t place_of_compiler(std::span<const std::string> command);

// What follows -o, or "".
std::string output_of_command(std::span<const std::string> command);

// The compiler of a link command, with the options that choose the processor. A link has those, since they
// also choose the libraries.
std::vector<std::string> compiler_of_link(std::span<const std::string> words);

// Puts the words of each @FILE in its place. As in GCC, one that names no file stays. Throws InputError.
std::vector<std::string> with_response_files(std::span<const std::string> words,
                                             const std::filesystem::path& folder);

}  // namespace manx
