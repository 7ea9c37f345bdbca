// text_file.hpp: reads a file that a person wrote or a spreadsheet saved.
#pragma once
#include <string>

namespace manx {

constexpr size_t max_text_file_bytes = size_t{64} << 20;

// What to open for a file that is read, since - is standard input.
inline const char* source_of(const std::string& path) { return path == "-" ? "/dev/stdin" : path.c_str(); }

// The whole file as it is. Throws InputError.
std::string read_file(const std::string& path);

// UTF-8 with LF line ends and no byte-order mark. Throws InputError.
std::string read_text_file(const std::string& path);

// A path that gives again what was read from `path`. What came through a pipe is saved in a temporary file.
std::string lasting_path(const std::string& path);

}  // namespace manx
