// link_record.hpp: keeps the command that linked an image beside it, so that a tool can link a changed copy.
//
// No build lists its link commands in a common form, but each passes them through `manx link` or
// `manx collect`.
#pragma once
#include <optional>
#include <string>
#include <vector>

#include "linker/compile_database.hpp"

namespace manx {

std::string link_record_path(const std::string& image);

// `words` follow the name of this program, and ran in the working folder. A link that names no output, or
// whose folder cannot be written, gets no record.
void record_link(const std::vector<std::string>& words);

// Its words start with the path of the manx program. Throws InputError if the record is damaged.
std::optional<CompileEntry> read_link_record(const std::string& image);

}  // namespace manx
